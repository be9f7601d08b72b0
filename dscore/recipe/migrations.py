"""Upgrades what an earlier release stored, on loading, to calls that mean what they meant.

A default is free to change: give its old value here, under the format that had it. Each format has
fixtures in tests/stored, with the numbers that its release gave.
"""

import inspect
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import dscore
from dscore.core.errors import InputError

if TYPE_CHECKING:
    from dscore.recipe.call import Call
    from dscore.recipe.recipe import Recipe, Source

FORMAT = 2

Options = dict[str, Any]

# By function: the options that format 1 lacked or whose default has changed, as they were then.
_FORMAT_1_OPTIONS: dict[str, Options] = {
    "bootstrap": {"method": "bca", "serial": False},
    "bootstrap_regression": {"method": "bca", "serial": False},
    "describe": {"serial": False},
    "fit_line": {"serial": False},
    "correlations": {"equal_var": True, "serial": False},
    "roc": {"method": "delong"},
    "correlation_test": {"equal_var": True, "serial": False},
    "repeat_test": {"equal_var": True, "serial": False},
    "two_proportions": {"serial": False},
    "read_table": {"infer": False, "censored": "blank"},
}
_SELECTING = "rank_features", "ablation", "backward_elimination", "selection_curve", "bucket_curve"
_FORMAT_1_OPTIONS |= {function: {"independent": True} for function in _SELECTING}
for _function in ("ablation", "backward_elimination", "selection_curve"):
    _FORMAT_1_OPTIONS[_function]["leave_out"] = None
_FORMAT_1_OPTIONS |= {
    name: {"reasons": 0} for name in ("ranked_rows", "action_list", "predict_rows")
}
_FORMAT_1_WIDGETS: dict[str, Options] = {
    "selection": {"independent": True, "reserve": False},
    "trees": {"independent": True, "tuning": "validation"},
}
# Likewise for the keys of the option `settings`, in every analysis that fits a model.
_FORMAT_1_MODEL_SETTINGS: Options = {
    "independent": True,
    "selected_with": None,
    "features_per_split": None,
    "tuning": "validation",
}
# A chosen test is stored under the name of the one that was recommended beside it.
_FORMAT_1_TEST_CHOICES = {
    f"test beside {old}": f"test beside {new}"
    for old, new in {
        "One-sample t-test": "Compare the mean",
        "Paired t-test": "Compare pairs",
        "Welch's ANOVA": "Compare means",
        "Welch's t-test": "Compare means",
    }.items()
}
_FORMAT_1_PAGES = {"correction": "distributions"}


def check_format(version: int) -> None:
    if not 1 <= version <= FORMAT:
        raise InputError(
            f"This was stored in format {version}, and this dscore reads formats 1 to {FORMAT}. "
            "Open it with a newer dscore."
        )


def upgraded_recipe(recipe: "Recipe") -> "Recipe":
    version = recipe.version
    check_format(version)
    return replace(
        recipe,
        version=FORMAT,
        sources=tuple(upgraded_source(source, version) for source in recipe.sources),
        steps=tuple(upgraded_call(step, version) for step in recipe.steps),
        second_steps=tuple(upgraded_call(step, version) for step in recipe.second_steps),
        call=upgraded_call(recipe.call, version),
        parts="all" if version == 1 else recipe.parts,  # its reports left nothing out
    )


def upgraded_call(call: "Call", version: int) -> "Call":
    """An analysis or a step, as stored in format `version`."""
    return replace(call, options=_upgraded_options(call.function, call.options, version))


def upgraded_source(source: "Source", version: int) -> "Source":
    return replace(source, options=_upgraded_options("read_table", source.options, version))


def upgraded_settings(settings: dict[str, Options], version: int) -> dict[str, Options]:
    """The values of each page's widgets."""
    pages = _FORMAT_1_PAGES if version == 1 else {}
    for page in _FORMAT_1_WIDGETS.keys() & settings.keys() if version == 1 else ():
        settings = settings | {page: _FORMAT_1_WIDGETS[page] | settings[page]}
    if version == 1 and "hypothesis" in settings:
        chosen = settings["hypothesis"]
        tests = {new: chosen[old] for old, new in _FORMAT_1_TEST_CHOICES.items() if old in chosen}
        settings = settings | {"hypothesis": chosen | tests}
    return {pages.get(page, page): chosen for page, chosen in settings.items()}


def _upgraded_options(function: str, options: Options, version: int) -> Options:
    if version == 1 and _fits_a_model(function, options):
        settings = options.get("settings") or {}
        if isinstance(settings, dict):
            options = options | {"settings": _FORMAT_1_MODEL_SETTINGS | settings}
    if version == 1 and function == "evaluate_model":  # there was no boosting to compare with
        options = options | {
            "compare": ["tree", "forest"] if options.get("compare", True) else False
        }
    implied = _FORMAT_1_OPTIONS.get(function, {}) if version == 1 else {}
    return options | {name: value for name, value in implied.items() if name not in options}


def _fits_a_model(function: str, options: Options) -> bool:
    """The curves take `settings` too, but fit nothing when they judge score columns alone."""
    analysis = getattr(dscore, function, None)
    if not inspect.isfunction(analysis) or "settings" not in inspect.signature(analysis).parameters:
        return False
    return options.get("score") is None or bool(options.get("models"))
