"""The button "Download Word". The visitor's browser draws the figures: the server has no Chrome.

A click has them drawn. Once they are back, the file is made and handed to the browser to save.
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

_ICON = ":material/download:"

# Streamlit may call it more than once for a request.
_SCRIPT = """
export default function ({ data, setStateValue }) {
  if (window.dscoreWordRequest === data.request) return;
  window.dscoreWordRequest = data.request;
  if (data.file) {
    const bytes = Uint8Array.from(atob(data.file), letter => letter.charCodeAt(0));
    const type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
    return void saveFile(new Blob([bytes], { type }), data.name);
  }
  (async () => {
    const images = [];
    for (const job of data.jobs) images.push(await dataUrl(await drawPng(JSON.parse(job))));
    return images.map(url => url.split(",")[1]);
  })().catch(() => []).then(images => setStateValue("images", images));
}
"""


def word_button(document: Document, stamp: str) -> None:
    """`stamp` is a digest of all that the document holds."""
    state = st.session_state
    request = f"word-{state['word asked']}-{stamp}" if "word asked" in state else None
    images = state.get(request, {}).get("images") if request and document.figures else []
    if request and images is None:
        st.button("Drawing the figures…", icon=_ICON, disabled=True)
        jobs = [to_json_plotly(word_image_job(figure)) for figure in document.figures]
        _tell_browser(request, jobs=jobs)
        return
    st.button("Download Word", icon=_ICON, on_click=_ask)
    if request:
        try:
            file = base64.b64encode(report_docx(document, list(map(base64.b64decode, images))))
        except InputError as error:
            st.error(literal(error))
        else:
            name = file_name(document.title, stamp, "docx")
            _tell_browser(f"{request}-save", file=file.decode(), name=name)
        del state["word asked"]


def _ask() -> None:
    st.session_state["word asked"] = secrets.token_hex(8)


def _tell_browser(request: str, **data: Any) -> None:
    mount = st.components.v2.component("dscore_word", js=IMAGE_SCRIPT + _SCRIPT)
    data["request"] = request
    mount(key=request, data=data, width="content", on_images_change=lambda: None)
