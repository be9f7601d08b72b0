"""A figure laid out for an image of a given size."""

from dataclasses import dataclass, replace
from typing import Literal

from plotly.graph_objects import Figure

from dscore.core.errors import InputError
from dscore.views.chart_spec import Spec, chart_spec
from dscore.views.editing.axes import axes_of, title_of
from dscore.views.theme import FONT_SIZE, unwrapped, wrapped

Background = Literal["white", "transparent", "dark"]

MM_PER_INCH = 25.4
_MOST_PIXELS, _LONGEST_SIDE = 60_000_000, 16_000  # past these, browsers give a blank canvas
_USUAL_HEIGHT = 440  # a figure is taller only to make room for its rows
_PAPERS = {"white": "#FFFFFF", "transparent": "rgba(0,0,0,0)", "dark": "#171614"}
# The page's own font would be missing wherever the image is opened.
_FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif"


@dataclass(frozen=True)
class ImageSize:
    width_mm: float
    height_mm: float
    dpi: int
    text_points: float  # how large text of the usual font size prints

    @property
    def pixels(self) -> tuple[int, int]:
        per_mm = self.dpi / MM_PER_INCH
        return round(self.width_mm * per_mm), round(self.height_mm * per_mm)

    @property
    def mm_per_unit(self) -> float:
        """The length in print of one of the pixels in which the figure is laid out."""
        return self.text_points / 72 * MM_PER_INCH / FONT_SIZE

    def fitting(self, figure: Figure) -> "ImageSize":
        """Tall enough for a figure of many rows."""
        if (height := figure.layout.height or 0) <= _USUAL_HEIGHT:
            return self
        return replace(self, height_mm=max(self.height_mm, round(height * self.mm_per_unit)))


SLIDE = ImageSize(338.7, 190.5, 144, 16)  # 1920 by 1080 pixels
PAGE_WIDTH = ImageSize(160, 100, 300, 9)
PRESETS = {
    "Journal column": ImageSize(85, 70, 600, 7),
    "Page width": PAGE_WIDTH,
    "Slide": SLIDE,
}


def image_job(figure: Figure, size: ImageSize, background: Background = "white") -> Spec:
    """All that `images.js` needs to draw the figure."""
    across, up = size.pixels
    if across * up > _MOST_PIXELS or max(across, up) > _LONGEST_SIDE:
        raise InputError(
            f"{across:,} by {up:,} pixels is more than a browser can draw. "
            "Choose a smaller size or resolution."
        )
    spec = chart_spec(figure)
    layout = spec["layout"]
    width, height = (round(mm / size.mm_per_unit) for mm in (size.width_mm, size.height_mm))
    layout |= {"width": width, "height": height, "paper_bgcolor": _PAPERS[background]}
    layout["font"] |= {"family": _FONT} | ({"color": "#FAFAFA"} if background == "dark" else {})
    _place_title(layout)
    for name, axis in axes_of(spec).items():
        for part in axis.parts:
            _wrap_title(part, 0.75 * (width if name == "x" else height))
    millimetres = [size.width_mm, size.height_mm]
    return {"figure": spec, "millimetres": millimetres, "pixels": size.pixels, "dpi": size.dpi}


def _place_title(layout: Spec) -> None:
    """The margin holds the title, in as many lines as it needs, and any notes above the plot."""
    title = layout["title"]
    line = 1.3 * title["font"]["size"]
    before = max(1, _lines(title_of(layout)))
    _wrap_title(layout, 0.9 * layout["width"])
    lines = _lines(title_of(layout))
    title |= {"x": 8 / layout["width"], "yref": "container", "yanchor": "top"}
    title["y"] = 1 - (line if lines > 1 else 8) / layout["height"]
    layout["margin"]["t"] = round(layout["margin"]["t"] + (lines - before) * line)


def _wrap_title(part: Spec, room: float) -> None:
    if text := title_of(part):
        letter = 0.52 * part["title"].get("font", {}).get("size", FONT_SIZE)
        part["title"]["text"] = wrapped(unwrapped(text), room / letter)


def _lines(text: str) -> int:
    return text.count("<br>") + 1 if text else 0
