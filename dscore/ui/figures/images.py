"""Images of figures. The visitor's browser draws them, so a server needs none of its own."""

from importlib.resources import files

import streamlit as st
from plotly.io.json import to_json_plotly

from dscore.views.chart_spec import Spec

# Defines `drawSvg(job)`, `drawPng(job)`, `dataUrl(blob)` and `saveFile(blob, name)`.
IMAGE_SCRIPT = files("dscore.ui.figures").joinpath("images.js").read_text(encoding="utf-8")
BUTTON_STYLE = files("dscore.ui.figures").joinpath("buttons.css").read_text(encoding="utf-8")

_PREVIEW = """
<img alt="The figure as it will download">
<div class="buttons">
  <button value="png">Download PNG</button>
  <button value="svg">Download SVG</button>
</div>
<p role="status"></p>
"""
_PREVIEW_SCRIPT = """
// The click that leaves a box also sends what was typed there, and the file must include that.
async function settled() {
  const app = document.querySelector("[data-testid=stApp]");
  for (let quiet = 0, tries = 0; quiet < 4 && tries < 100; tries++) {
    await new Promise(resolve => setTimeout(resolve, 100));
    quiet = app.dataset.testScriptState === "notRunning" ? quiet + 1 : 0;
  }
}

export default function ({ data, parentElement }) {
  const job = JSON.parse(data.job), image = parentElement.querySelector("img");
  const status = parentElement.querySelector("[role=status]");
  const complain = error => status.textContent = `The figure could not be drawn. ${error.message}`;
  status.textContent = "";
  image.job = job;
  drawSvg(job).then(dataUrl).then(url => { if (image.job === job) image.src = url; }, complain);
  for (const button of parentElement.querySelectorAll("button")) {
    const draw = button.value === "png" ? drawPng : drawSvg;
    const save = file => saveFile(file, `${data.name}.${button.value}`);
    const download = () => settled().then(() => draw(image.job)).then(save, complain);
    button.onclick = event => event.detail > 1 || download();
  }
}
"""


def preview_with_downloads(job: Spec, name: str, key: str) -> None:
    mount = st.components.v2.component(
        "dscore_image", html=_PREVIEW, css=BUTTON_STYLE, js=IMAGE_SCRIPT + _PREVIEW_SCRIPT
    )
    mount(key=key, data={"job": to_json_plotly(job), "name": name})
