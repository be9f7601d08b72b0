"""The widgets of the Bootstrap page."""

from typing import Any

import pandas as pd

from dscore.errors import InputError
from dscore.stats.repeated_ids import repeated_id
from dscore.stats.resampling.estimates import DEFAULT_RESAMPLES
from dscore.stats.resampling.question import TWO_COLUMNS
from dscore.table.columns import Level
from dscore.ui.form import Form
from dscore.ui.pickers import columns_of, groupings, identifiers, measures
from dscore.views.resampling.estimates import STATISTIC_NAMES

Options = dict[str, Any]

ONE, TWO, PAIRED, REGRESSION = "One statistic", "Two groups", "Paired data", "Regression line"
STATISTIC_SECTIONS = (ONE, TWO, PAIRED)

_LARGE_TABLE, _FEWER_RESAMPLES = 200_000, 2_000
_DRAWS_PER_SECOND = 3e9
_ROWS_SEARCHED = 10_000


def restored_section(form: Form) -> str:
    """Where a link to a bootstrapped statistic belongs."""
    if form.saved("columns") or form.saved("subject"):
        return PAIRED
    return ONE if form.saved("by") is None else TWO


def what_to_estimate(form: Form, section: str) -> Options:
    if section == REGRESSION:
        return _line(form)
    options = _statistic(form, section)
    if section == PAIRED:
        options |= _pairs(form, options["statistic"])
    else:
        options |= _columns(form, options["statistic"])
    if options["statistic"] == "proportion":
        choices = form.levels_of(options.get("value") or options["columns"][0])
        options["positive"] = form.optional("positive", "Count", choices, none="Yes, or the rarest")
    if section == TWO:
        options |= _groups(form, "Groups", options)
    if section != ONE:
        ways = {"difference": "Difference", "ratio": "Ratio"}
        options["comparison"] = form.choice("comparison", "Compare by", ways)
    return options


def test(form: Form, section: str, options: Options) -> Options:
    tests_anyway = section != ONE or options["statistic"] == "correlation"
    null_value = form.optional_number(
        "null_value",
        "Test against",
        float,
        placeholder="No effect" if tests_anyway else "No test",
        help="Any value: 2 asks whether the result differs from 2. For 2%, enter 0.02.",
    )
    if null_value is None and not tests_anyway:
        return {}
    sides = {"two_sided": "Different", "greater": "More", "less": "Less"}
    chosen: Options = {"alternative": form.choice("alternative", "Ask whether it is", sides)}
    return chosen if null_value is None else chosen | {"null_value": null_value}


def how_to_resample(form: Form, section: str, options: Options) -> Options:
    workspace, used, chosen = form.workspace, _used(options), {}
    if section != PAIRED:
        ids = [name for name in identifiers(workspace) if name not in used]
        chosen["cluster"] = form.optional(
            "cluster",
            "Cluster ID",
            ids,
            _repeated_id(form, used),
            help="Rows that share an ID, such as one person's visits, are drawn together.",
        )
        chosen["strata"] = form.optional(
            "strata",
            "Resample within",
            [name for name in groupings(workspace) if name not in (*used, chosen["cluster"])],
            help="For a study that took a fixed number of rows from each level.",
        )
    sizes = (
        {"keep_sizes": form.flag("keep_sizes", "Keep the group sizes", True)}
        if section == TWO
        else {}
    )
    large = len(workspace.data) > _LARGE_TABLE
    return {
        **chosen,
        **sizes,
        "method": form.choice("method", "Interval", {"bca": "BCa", "percentile": "Percentile"}),
        "confidence": form.confidence(),
        "resamples": form.resamples(_FEWER_RESAMPLES if large else DEFAULT_RESAMPLES),
        "seed": form.seed(),
    }


def is_slow(rows: int, options: Options) -> bool:
    plain = not (options.get("cluster") or options.get("strata")) and options.get(
        "keep_sizes", True
    )
    if plain and options.get("statistic") in ("median", "quantile"):
        rows = min(rows, 1_000)  # a quantile is drawn directly, whatever the table's size
    return bool(rows * options["resamples"] > _DRAWS_PER_SECOND / (1 if plain else 3))


def _statistic(form: Form, section: str) -> Options:
    names = {
        name: words.capitalize()
        for name, words in STATISTIC_NAMES.items()
        if section != PAIRED or name not in TWO_COLUMNS
    }
    default = "mean" if measures(form.workspace) else "proportion"
    options: Options = {"statistic": form.choice("statistic", "Statistic", names, default)}
    if options["statistic"] == "quantile":
        options["quantile"] = form.number("quantile", "Quantile, from 0 to 1", 0.9, 0.0, 1.0, 0.05)
    if options["statistic"] == "trimmed_mean":
        options["trim"] = form.number("trim", "Share cut from each end", 0.2, 0.0, 0.499, 0.05)
    return options


def _fitting(form: Form, statistic: str) -> list[str]:
    if statistic == "proportion":
        names = columns_of(form.workspace, "yes_no") + groupings(form.workspace)
    else:
        names = measures(form.workspace, yes_no=True)
    if not names:
        wanted = "categories" if statistic == "proportion" else "numbers"
        raise InputError(f"This statistic needs a column of {wanted}, and the table has none.")
    return list(dict.fromkeys(names))


def _columns(form: Form, statistic: str) -> Options:
    names = _fitting(form, statistic)
    value = form.choice("value", "Column", names)
    if statistic not in TWO_COLUMNS:
        return {"value": value}
    label = "Divided by" if statistic == "ratio" else "With"
    return {"value": value, "other": form.choice("other", label, _others(names, value))}


def _line(form: Form) -> Options:
    names = _fitting(form, "mean")
    x = form.choice("x", "Predictor (x)", names)
    return {"x": x, "y": form.choice("y", "Outcome (y)", _others(names, x))}


def _others(names: list[str], taken: str) -> list[str]:
    if len(names) < 2:
        raise InputError("This needs two columns of numbers, and the table has one.")
    return [name for name in names if name != taken]


def _groups(form: Form, label: str, options: Options) -> Options:
    workspace = form.workspace
    names = [name for name in groupings(workspace) if name not in _used(options)]
    if not names:
        raise InputError("This needs a column that divides the rows into groups.")
    by = form.choice("by", label, names, _likeliest_grouping(form, names, options))
    offered = form.levels_of(by)
    return {"by": by, "groups": _two(form, "groups", "First and second", offered)}


def _likeliest_grouping(form: Form, names: list[str], options: Options) -> str:
    if "subject" in options:
        return form.workspace.derive(_most_changing, options["subject"], names[:20])
    return next((name for name in names if form.workspace.columns[name].distinct == 2), names[0])


def _most_changing(data: pd.DataFrame, subject: str, names: list[str]) -> str:
    """The column that best tells a subject's rows apart."""
    early = data.head(_ROWS_SEARCHED)
    return min(names, key=lambda name: early.duplicated([subject, name]).sum())


def _repeated_id(form: Form, used: list[str]) -> str | None:
    found = form.workspace.derive(repeated_id, used)
    return found and found[0]


def _pairs(form: Form, statistic: str) -> Options:
    repeated = _repeated_id(form, [])
    layouts = {"wide": "Two columns", "long": "Two rows with one ID"}
    long = form.saved("subject") or (repeated and not form.saved("columns"))
    if form.choice("layout", "A pair is", layouts, "long" if long else "wide") == "wide":
        names = _fitting(form, statistic)
        _others(names, "")
        return {"columns": _two(form, "columns", "First and second column", names)}
    options = _columns(form, statistic)
    ids = [name for name in identifiers(form.workspace) if name != options["value"]]
    options["subject"] = form.choice("subject", "Subject ID", ids, repeated)
    return options | _groups(form, "Conditions", options)


def _two(form: Form, name: str, label: str, choices: list[Any]) -> list[Level]:
    picked = form.several(name, label, choices, choices[:2], most=2)
    if len(picked) < 2:
        raise InputError("Pick two to compare. The first is measured against the second.")
    return picked


def _used(options: Options) -> list[str]:
    return [
        options[name] for name in ("value", "other", "by", "subject", "x", "y") if name in options
    ]
