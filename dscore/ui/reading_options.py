"""What was detected in the file, with an override for each."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from dscore import Reading
from dscore.core.errors import InputError
from dscore.recipe.recipe import digest_of
from dscore.table.reading.report import Question
from dscore.table.reading.workbooks import sheet_names
from dscore.ui.page import stamp_of
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace
from dscore.views.reading import (
    CONVENTIONS,
    DATE_ORDERS,
    DECIMALS,
    ENCODINGS,
    SEPARATORS,
    detected,
    set_aside,
)

_MOST_WARNINGS = 3
_ROWS = {
    "header_row": ("Row with the names", 0, "0 if the file has no names."),
    "first_row": ("First row of data", 1, "Brings back a row that was set aside above the data."),
    "last_row": ("Last row of data", 1, "Brings back a total or a note that was set aside."),
}


def show_reading(workspace: Workspace) -> None:
    if workspace.refused:
        _retry(workspace, *workspace.refused[:2])
    reading = workspace.reading
    if reading is None:
        return
    source = workspace.source
    place = stamp_of(source)[:16]

    def reread(**changes: Any) -> None:
        try:
            # Rows and marks chosen for one sheet say nothing about another.
            workspace.reread(**(changes if "sheet" in changes else source.options | changes))
        except InputError as error:
            steps = " The preparation steps must fit too." * bool(workspace.work.steps)
            st.error(literal(f"The file cannot be read that way. {error}{steps}"))
        else:
            st.rerun()

    st.caption(literal(f"{detected(reading)} {set_aside(reading)}"))
    for notice in reading.notices:
        st.info(literal(notice))
    if reading.format not in ("text", "workbook"):
        return
    if reading.format == "workbook":
        content = workspace.files[str(source.digest)]
        sheets = workspace.runner.remember(source, (), "sheets", lambda: sheet_names(content))
        if len(sheets) > 1:
            index = sheets.index(str(reading.sheet))
            sheet = st.selectbox("Sheet", sheets, index, key=f"sheet {place}", width=320)
            if sheet != reading.sheet:
                reread(sheet=sheet)
    for option in dict.fromkeys(question.option for question in reading.questions):
        _ask([question for question in reading.questions if question.option == option], reread)
    _warn(reading)
    with st.expander("Change how the file is read"):
        if (chosen := _overrides(place, source.options, reading)) is not None:
            reread(**chosen)


def _ask(questions: list[Question], reread: Callable[..., None]) -> None:
    """One answer settles all the columns that share the doubt."""
    first = questions[0]
    others = f" and {len(questions) - 1} more" if len(questions) > 1 else ""
    st.warning(
        literal(
            f"What does {first.example} mean in '{first.column}'{others}? Nothing in the file "
            "settles it, so it stays text until you choose."
        )
    )
    with st.container(horizontal=True):
        pressed = [
            choice
            for choice, meaning in first.choices.items()
            if st.button(literal(f"{meaning} ({CONVENTIONS[choice]})"))
        ]
    if pressed:
        reread(**{first.option: pressed[0]})


def _warn(reading: Reading) -> None:
    if reading.unreadable:
        rest = reading.unreadable[_MOST_WARNINGS:]
        more = f"So do {len(rest)} more columns, with {sum(c.count for c in rest):,} such cells."
        sentences = [*map(str, reading.unreadable[:_MOST_WARNINGS]), *[more] * bool(rest)]
        st.warning(literal(" ".join(sentences) + " If they are values, correct them in the file."))
    for rows in reading.set_aside:
        if rows.reason == "another table":
            st.warning(
                f"Another table starts in row {rows.row:,}, and was left out. To use it, set the "
                "row with the names below."
            )


def _retry(workspace: Workspace, name: str, content: bytes) -> None:
    with st.expander(f"Read {literal(name)} another way", expanded=True):
        try:
            sheets = sheet_names(content)
        except InputError:
            sheets = []
        place = f"refused {digest_of(content[:100_000])[:16]}"
        if (chosen := _overrides(place, {}, None, sheets)) is not None:
            workspace.load_file(name, content, **chosen)
            st.rerun()


def _overrides(
    place: str, given: Mapping[str, Any], reading: Reading | None, sheets: list[str] | None = None
) -> dict[str, Any] | None:
    """Every option, with None for those left to detection, once the button is pressed."""
    is_text = reading.format == "text" if reading else not sheets
    lists: dict[str, tuple[str, Mapping[Any, str]]] = {}
    if sheets:
        lists["sheet"] = "Sheet to read", {None: "Automatic"} | {name: name for name in sheets}
    if is_text:
        lists |= {"encoding": ("Encoding", ENCODINGS), "separator": ("Separator", SEPARATORS)}
    lists |= {"decimal": ("Decimal mark", DECIMALS), "date_order": ("Dates", DATE_ORDERS)}
    chosen = {}
    with st.form(f"read {place}", border=False):
        for cell, (option, (label, words)) in zip(
            st.columns(len(lists)), lists.items(), strict=True
        ):
            wordings = {given.get(option): str(given.get(option))} | dict(words)
            texts = list(dict.fromkeys([*words.values(), *wordings.values()]))
            index = texts.index(wordings[given.get(option)])
            text = cell.selectbox(label, texts, index, key=f"{option} {place}")
            chosen[option] = next(value for value, shown in wordings.items() if shown == text)
        for cell, (option, (label, low, tip)) in zip(st.columns(3), _ROWS.items(), strict=True):
            found = f": {getattr(reading, option):,}" if reading else ""
            chosen[option] = cell.number_input(
                label,
                low,
                value=given.get(option),
                step=1,
                help=tip,
                placeholder=f"Automatic{found}",
                key=f"{option} {place}",
            )
        return chosen if st.form_submit_button("Read again") else None
