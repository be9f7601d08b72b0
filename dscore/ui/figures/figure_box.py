"""The box in which a figure is edited and exported. A change in it reruns only the box."""

import secrets
from dataclasses import dataclass, field, replace
from typing import get_args

import streamlit as st
from plotly.graph_objects import Figure

from dscore.core.errors import InputError
from dscore.recipe.recipe import Recipe
from dscore.store.figure_edits import remembering, with_edits
from dscore.ui.drawing import slug
from dscore.ui.exports import recipe_leaving
from dscore.ui.figures.edit_form import EditForm
from dscore.ui.figures.images import preview_with_downloads
from dscore.ui.keeping import current_keeper
from dscore.ui.text import literal
from dscore.ui.workspace import Workspace
from dscore.views.chart_spec import copied_spec
from dscore.views.editing.printing import PRESETS, SLIDE, Background, ImageSize, image_job
from dscore.views.figure_edits import FigureEdits, figure_ids
from dscore.views.parts import figure_title
from dscore.views.theme import FONT_SIZE


@dataclass
class _Editing:
    workspace: Workspace
    recipe: Recipe  # with the edits so far
    position: int  # of the figure
    figure_id: str
    key: str = field(default_factory=secrets.token_hex)  # a new one empties the widgets
    fault: str = ""

    @property
    def edits(self) -> FigureEdits:
        own = (each for each in self.recipe.figure_edits if each.figure == self.figure_id)
        return next(own, FigureEdits(self.figure_id))

    def save(self, edits: FigureEdits) -> None:
        """On its page and in the report alike, wherever the figure looked as it does here."""
        old, new, work = self.recipe, with_edits(self.recipe, edits), self.workspace.work
        pins = [
            replace(pin, figure_edits=new.figure_edits) if pin.unpinned == old.unpinned else pin
            for pin in work.pins
        ]
        is_as_on_page = remembering(work.figure_edits, old) == work.figure_edits
        on_pages = remembering(work.figure_edits, new) if is_as_on_page else work.figure_edits
        try:
            self.workspace.change("Edit a figure", figure_edits=on_pages, pins=pins)
        except InputError as error:
            self.fault = str(error)
        else:
            self.recipe, self.fault = new, ""
            current_keeper().save()

    def reset(self) -> None:
        self.save(FigureEdits(self.figure_id))
        self.key = secrets.token_hex()


def open_figure_box(workspace: Workspace, recipe: Recipe, position: int) -> None:
    drawn = workspace.runner.view(replace(recipe, figure_edits=()))
    _box(_Editing(workspace, recipe, position, figure_ids(drawn)[position]))


@st.dialog("Edit or export the figure", width="large", on_dismiss="rerun")
def _box(editing: _Editing) -> None:
    try:
        controls, image = st.columns([2, 3], gap="medium")
        with controls:
            _edit(editing)
        with image:
            if (figure := _figure_leaving(editing)) is not None:
                _export(figure, editing.edits.font_size)
    except InputError as error:
        st.error(literal(error))


def _edit(editing: _Editing) -> None:
    drawn = editing.workspace.runner.view(replace(editing.recipe, figure_edits=()))
    spec = copied_spec(drawn.figures[editing.position])
    form = EditForm(spec, editing.edits, editing.save, f"edit:{editing.key}")
    parts = {"Text and axes": form.text_and_axes, "Style": form.style, "Legend": form.legend}
    for tab, draw in zip(st.tabs(list(parts)), parts.values(), strict=True):
        with tab:
            draw()
    is_edited = editing.edits != FigureEdits(editing.figure_id)
    st.button("Reset this figure", on_click=editing.reset, disabled=not is_edited)
    if editing.fault:
        st.error(literal(editing.fault))


def _figure_leaving(editing: _Editing) -> Figure | None:
    runner = editing.workspace.runner
    leaving = recipe_leaving(editing.workspace, editing.recipe, "figure box")
    if leaving == editing.recipe:
        return runner.view(leaving).figures[editing.position]
    ids = figure_ids(runner.view(replace(leaving, figure_edits=()))) if leaving else []
    if leaving is None or editing.figure_id not in ids:
        st.caption("This figure needs what your steps removed, so it does not download.")
        return None
    st.caption("The image leaves out what your steps removed.")
    return runner.view(leaving).figures[ids.index(editing.figure_id)]


def _export(figure: Figure, font_size: int) -> None:
    preview = st.container()
    left, right = st.columns(2)
    name = left.selectbox("Size", list(PRESETS), key="image:preset", persist_state="session")
    background = right.selectbox("Background", get_args(Background), format_func=str.capitalize)
    preset = PRESETS[name] if PRESETS[name] == SLIDE else PRESETS[name].fitting(figure)
    size = _size(preset)
    across, up = size.pixels
    points = size.text_points * font_size / FONT_SIZE
    st.caption(f"The PNG has {across:,} by {up:,} pixels. Labels print at {points:.3g} pt.")
    job = image_job(figure, size, background)
    with preview:
        preview_with_downloads(job, slug(figure_title(figure), "figure"), "figure-preview")


def _size(preset: ImageSize) -> ImageSize:
    """The preset is in the keys, so that choosing another refills the boxes."""
    first, second, third = st.columns(3)

    def millimetres(label: str, usual: float) -> float:
        key = f"image:{label}:{preset}"
        return st.number_input(f"{label} (mm)", 40.0, 2000.0, float(usual), 5.0, "%g", key)

    with first:
        width = millimetres("Width", preset.width_mm)
    with second:
        height = millimetres("Height", preset.height_mm)
    dpi = third.number_input("Resolution (dpi)", 72, 2400, preset.dpi, 50, key=f"image:{preset}")
    return replace(preset, width_mm=width, height_mm=height, dpi=dpi)
