"""Whether dscore runs on its user's own computer or on a host, and what that means for keeping."""

import os
from urllib.parse import urlsplit

import streamlit as st

from dscore.store.projects import days_kept
from dscore.ui.command_line import LOOPBACK
from dscore.views.formats import counted

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


def is_set_up_as_host() -> bool:
    """A server on loopback is a host too, if it answers to a public name behind a proxy."""
    names = [st.get_option("server.address"), *(st.get_option("server.allowedHosts") or ())]
    return "DSCORE_KEEP_DAYS" in os.environ or any(name not in (*LOOPBACK, None) for name in names)


def on_own_computer() -> bool:
    """For this visitor. A browser can claim any address, so the connection must bear it out."""
    headers = st.context.headers
    names = [urlsplit(url).hostname for url in (st.context.url or "", f"//{headers.get('Host')}")]
    is_remote = st.context.ip_address or any(header in headers for header in _PROXY_HEADERS)
    return not is_set_up_as_host() and not is_remote and all(name in LOOPBACK for name in names)


def keeping_time() -> str:
    if on_own_computer():
        return "A project stays on this computer until you delete it."
    return f"This server deletes a project {counted(days_kept(), 'day')} after you last use it."
