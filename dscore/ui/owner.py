"""The random key by which a browser owns its working copy and links. It is never in a URL."""

import re

import streamlit as st

_SCRIPT = """
export default function ({ setStateValue }) {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  let key = Array.from(bytes, byte => byte.toString(16).padStart(2, "0")).join("");
  try {
    key = localStorage.getItem("dscore-owner") ?? key;
    localStorage.setItem("dscore-owner", key);
  } catch {
    // With storage blocked, the key lasts as long as this tab.
  }
  setStateValue("key", key);
}
"""


def owner_key() -> str | None:
    """None until the browser has answered."""
    key: str | None = st.session_state.get("owner")
    return key


def ask_for_owner_key() -> None:
    if owner_key() is None:
        mount = st.components.v2.component("dscore_owner", js=_SCRIPT)
        mount(key="owner-key", on_key_change=_accept)


def _accept() -> None:
    key = st.session_state["owner-key"].get("key")
    if isinstance(key, str) and re.fullmatch("[0-9a-f]{64}", key):
        st.session_state["owner"] = key
