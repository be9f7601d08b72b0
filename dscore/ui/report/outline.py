"""Changes to a report's outline: its title, its passages and its pins. Undo covers each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from dscore.core.limits import check_limit
from dscore.recipe.recipe import Recipe
from dscore.recipe.report_text import Passage, ReportText
from dscore.ui.workspace import Workspace

Item = Recipe | Passage


def outline_of(workspace: Workspace) -> list[Item]:
    return workspace.work.report.outline(workspace.work.pins)


def set_outline(workspace: Workspace, action: str, outline: Sequence[Item], **text: str) -> None:
    pins = [item for item in outline if isinstance(item, Recipe)]
    report = replace(workspace.work.report.following(outline), **text)  # type: ignore[arg-type]
    workspace.change(action, pins=pins, report=report)


def add_passage(workspace: Workspace, position: int) -> None:
    outline = outline_of(workspace)
    outline.insert(position, Passage())
    set_outline(workspace, "Add text to the report", outline)


def add_report(workspace: Workspace, recipes: Sequence[Recipe], text: ReportText) -> None:
    """Append another report, less the results and passages that this one has."""
    work = workspace.work
    written = {replace(passage, after=0) for passage in work.report.passages}

    def is_new(item: Item) -> bool:
        if isinstance(item, Passage):
            return replace(item, after=0) not in written
        return not workspace.is_pinned(item)

    check_limit("pins", len(work.pins) + sum(map(is_new, recipes)))
    outline = [*outline_of(workspace), *filter(is_new, text.outline(recipes))]
    set_outline(workspace, "Run a saved recipe", outline, title=work.report.title or text.title)


@dataclass(frozen=True)
class Place:
    """An item of the outline, where the page drew it."""

    workspace: Workspace
    position: int
    item: Item

    @property
    def name(self) -> str:
        return self.item.title if isinstance(self.item, Recipe) else "text"

    def move(self, by: int) -> None:
        at = self.position
        self._edit(f"Move {self.name}", lambda items: items.insert(at + by, items.pop(at)))

    def remove(self) -> None:
        self._edit(f"Remove {self.name} from the report", lambda items: items.pop(self.position))

    def change(self, action: str, **fields: Any) -> None:
        def put(items: list[Item]) -> None:
            items[self.position] = replace(items[self.position], **fields)

        self._edit(action, put)

    def _edit(self, action: str, change: Callable[[list[Item]], object]) -> None:
        """Text that was typed just before a click arrives with it, so start from the present."""
        items = outline_of(self.workspace)
        if items[self.position :] and _identity(items[self.position]) == _identity(self.item):
            change(items)
            set_outline(self.workspace, action, items)


def _identity(item: Item) -> Recipe | None:
    return item.unpinned if isinstance(item, Recipe) else None
