"""The button "Download Word". The visitor's browser draws the figures: the server has no Chrome.

The first click has them drawn. The real download button then takes its place, and is clicked.
"""

import base64
import secrets
from typing import Any

import streamlit as st
from plotly.io.json import to_json_plotly

from dscore.core.errors import InputError
from dscore.recipe.report.document import Document
from dscore.recipe.report.word import report_docx, word_image_job
from dscore.ui.drawing import file_name
from dscore.ui.figures.images import IMAGE_SCRIPT
from dscore.ui.text import literal

_LABEL, _ICON = "Download Word", ":material/download:"
_MIME = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_DRAW = """
export default function ({ data, parentElement, setStateValue }) {
  if (parentElement.drawing === data.request) return;
  parentElement.drawing = data.request;
  (async () => {
    const images = [];
    for (const job of data.jobs) images.push(await dataUrl(await drawPng(JSON.parse(job))));
    return images.map(url => url.split(",")[1]);
  })().catch(() => []).then(images => setStateValue("images", images));
}
"""
_CLICK = """
export default function ({ data }) {
  if (window.dscoreWordClicked === data.request) return;
  window.dscoreWordClicked = data.request;
  const click = tries => {
    const button = document.querySelector(".st-key-word-file button");
    if (button) button.click();
    else if (tries) setTimeout(click, 100, tries - 1);
  };
  click(100);
}
"""


def word_button(document: Document, stamp: str) -> None:
    """`stamp` is a digest of all that the document holds."""
    state = st.session_state
    if not document.figures:
        _download(lambda: report_docx(document, []), stamp)
    elif state.get("word:file", ("", b""))[0] == stamp:
        _download(state["word:file"][1], stamp)
        if request := state.pop("word:asked", None):
            _mount("dscore_click", _CLICK, "word-click", {"request": request})
    elif state.get("word:asked"):
        st.button("Drawing the figures…", icon=_ICON, disabled=True)
        _draw(document, stamp)
    else:
        st.button(_LABEL, icon=_ICON, on_click=_ask)
        if fault := state.pop("word:fault", None):
            st.error(literal(fault))


def _ask() -> None:
    st.session_state["word:asked"] = secrets.token_hex(8)


def _draw(document: Document, stamp: str) -> None:
    state = st.session_state
    key = f"word-draw-{stamp}-{state['word:asked']}"

    def build() -> None:
        try:
            images = [base64.b64decode(image) for image in state[key]["images"]]
            state["word:file"] = stamp, report_docx(document, images)
        except InputError as error:
            state["word:fault"], state["word:asked"] = str(error), None

    jobs = [to_json_plotly(word_image_job(figure)) for figure in document.figures]
    data = {"request": key, "jobs": jobs}
    _mount("dscore_word_images", IMAGE_SCRIPT + _DRAW, key, data, on_images_change=build)


def _mount(name: str, script: str, key: str, data: dict[str, Any], **callbacks: Any) -> None:
    st.components.v2.component(name, js=script)(key=key, data=data, width="content", **callbacks)


def _download(content: Any, stamp: str) -> None:
    name = file_name("report", stamp, "docx")
    st.download_button(_LABEL, content, name, _MIME, "word-file", on_click="ignore", icon=_ICON)
