"""The Copy menu of a table. Nothing is formatted or sent until it is opened."""

import streamlit as st

from dscore.ui.figures.images import BUTTON_STYLE
from dscore.views.table_formats import as_latex, as_markdown, as_rich_text, as_tabbed_text
from dscore.views.table_text import text_columns
from dscore.views.view import Table

_MOST_CELLS = 20_000

_BUTTONS = """
<div class="buttons" style="flex-direction: column">
  <button value="table">For Word, Docs or Excel</button>
  <button value="latex">As LaTeX</button>
  <button value="markdown">As Markdown</button>
</div>
<p role="status"></p>
"""
# The newer navigator.clipboard is missing on a host without HTTPS, and rewrites HTML.
_SCRIPT = """
export default function ({ data, parentElement }) {
  const status = parentElement.querySelector("[role=status]");
  for (const button of parentElement.querySelectorAll("button")) {
    button.onclick = () => {
      const fill = event => {
        event.preventDefault();
        event.stopImmediatePropagation();
        for (const [type, text] of Object.entries(data[button.value])) {
          event.clipboardData.setData(type, text);
        }
      };
      window.addEventListener("copy", fill, true);
      getSelection().selectAllChildren(button); // Safari copies only if something is selected
      const isCopied = document.execCommand("copy");
      getSelection().removeAllRanges();
      window.removeEventListener("copy", fill, true);
      status.textContent = isCopied ? "Copied." : "This browser did not allow copying.";
    };
  }
}
"""


def copy_menu(table: Table, key: str) -> None:
    icon = ":material/content_copy:"
    menu = st.popover("Copy", type="tertiary", icon=icon, key=f"{key}:copy", on_change="rerun")
    if not menu.open:
        return
    if table.rows.size > _MOST_CELLS:
        menu.caption(f"Up to {_MOST_CELLS:,} cells can be copied. Download this table instead.")
        return
    columns = text_columns(table)
    formats = {
        "table": {"text/html": as_rich_text(columns), "text/plain": as_tabbed_text(columns)},
        "latex": {"text/plain": as_latex(columns)},
        "markdown": {"text/plain": as_markdown(columns)},
    }
    mount = st.components.v2.component("dscore_copy", html=_BUTTONS, css=BUTTON_STYLE, js=_SCRIPT)
    with menu:
        mount(data=formats, key="copy-buttons-" + key.replace("_", "-"))
