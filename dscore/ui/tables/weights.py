"""The widget for the option `weights`."""

from collections.abc import Collection

from dscore.stats.weights import WeightsOption
from dscore.table.inference.weight import marked_weight
from dscore.ui.page import Page
from dscore.ui.pickers import columns_of

_HELP = (
    "Survey weights: how many people each row stands for. To make them the default, give the "
    "column the role of weight in the Columns editor."
)


def ask_weights(page: Page, used: Collection[str | None] = ()) -> WeightsOption:
    """The marked weight is the default, and is returned by name so that a script shows it."""
    workspace, form = page.workspace, page.form
    marked = workspace.derive(marked_weight)
    numbers = sorted(
        columns_of(workspace, "number"), key=lambda x: workspace.columns[x].role != "weight"
    )
    names = [name for name in dict.fromkeys([marked, *numbers]) if name is not None]
    saved = form.saved("weights")
    choices: dict[str | bool, str] = {False: "(none)"}
    choices |= {name: name for name in names if name not in used or name == saved}
    if len(choices) == 1 and not marked:
        return False if saved is False else None
    chosen = form.choice("weights", "Weight", choices, marked or False, help=_HELP)
    # Until "(none)" is chosen, a column that is only named like a weight still gets its caution.
    return chosen if chosen or marked or saved is False else None
