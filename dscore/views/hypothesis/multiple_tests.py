"""Views of many tests at once: a repeated test, and a drift check."""

from collections.abc import Callable

import pandas as pd
import plotly.graph_objects as go

from dscore import Drift, RepeatedTests
from dscore.stats.summaries import CdfDistance
from dscore.views import formats
from dscore.views.bars import add_bars, bar_figure
from dscore.views.figures import cdf_distance_figure
from dscore.views.formats import number, significance
from dscore.views.hypothesis.evidence_figures import MOST_IN_FOREST, forest_figure
from dscore.views.hypothesis.explanations import EXPLANATIONS
from dscore.views.hypothesis.methods import METHODS
from dscore.views.table_html import end_headings
from dscore.views.theme import DATA, REFERENCE, colour, new_figure, plain, ticks
from dscore.views.view import Table, View
from dscore.views.wording import adjustment_name, condition, group_name, joined, level_name, quoted

ADJUSTING = (
    "The more tests you run, the more pass by luck. The Holm adjustment keeps the chance of even "
    "one false finding at your significance level. The Benjamini-Hochberg adjustment is gentler: "
    "it keeps the expected share of false findings among those that pass at that level."
)

_DRIFT_TESTS = {
    "ks": "Kolmogorov-Smirnov",
    "chi_squared": "Chi-squared",
    "fisher": "Fisher (simulated)",
}
_MOST_BARS = 15


def repeated_view(result: RepeatedTests) -> View:
    table, method = result.table, METHODS[result.method]
    names = row_names(result)
    notes = [
        f"{method.title}, with {adjustment_name(result.adjustment)} "
        f"at {significance(result.confidence)}.",
        "Each interval holds singly: only the p-values are adjusted.",
        formats.rows_used(result.n_used, result.n_excluded),
        *(f"Not tested: '{name}'. {why}" for name, why in list(result.skipped.items())[:3]),
    ]
    if len(result.skipped) > 3:
        notes.append(f"{len(result.skipped) - 3:,} more could not be tested.")
    if result.subgroups:
        notes.append("Passing in one subgroup and not in another does not show that they differ.")
    return View(
        headline=_repeated_headline(result, row_names(result, quoted)),
        figures=[_forest(result, table.assign(name=names))],
        tables=[_repeated_table(result, names)],
        notes=notes,
        cautions=result.cautions,
        method=f"{method.title}. {EXPLANATIONS[result.method]}\n\n{ADJUSTING}",
    )


def row_names(result: RepeatedTests, name: Callable[[object], str] = str) -> list[str]:
    """`name` writes a column's name."""
    table = result.table
    names = list(map(name, table["outcome"]))
    if "positive" in table:
        names = [
            bare if level_name(level).lower() in ("yes", "1") else condition(outcome, level)
            for bare, outcome, level in zip(names, table["outcome"], table["positive"], strict=True)
        ]
    if result.subgroups is None:
        return names
    parts = [group_name(result.subgroups, level) for level in table["subgroup"].tolist()]
    return [f"{outcome} in {part}" for outcome, part in zip(names, parts, strict=True)]


def _repeated_headline(result: RepeatedTests, names: list[str]) -> str:
    table = result.table
    passed, tests = int(table["survives"].sum()), formats.counted(len(table), "test")
    place = int(table["p_value"].argmin())
    best = table.iloc[place]
    direction = ""
    if "estimate" in table and best["effect_size"]:
        higher, shares = best["effect_size"] > 0, result.method == "two_proportions"
        if result.labels:
            first, second = (group_name(result.by, label) for label in result.labels)
            direction = f"{'higher' if higher else 'lower'} for {first} than for {second}: "
        elif result.by:
            direction = f"which {'rises' if higher else 'falls'} with '{result.by}': "
        else:
            direction = f"{'above' if higher else 'below'} {number(result.null_value)}: "
        span = None if pd.isna(best["low"]) else (best["low"], best["high"])
        style = formats.points if shares else formats.alike
        size, within = formats.estimated(
            best["estimate"], span, result.confidence, result.alternative, style
        )
    else:
        size, within = f"{METHODS[result.method].effect.label} = {number(best['effect_size'])}", ""
    evidence = "; ".join(filter(None, [within, f"adjusted {formats.p_value(best['p_adjusted'])}"]))
    verb = "are" if passed > 1 else "is"
    lead = f"{f'{passed:,}' if passed else 'None'} of {tests} {verb} significant"
    if len(table) == 1:
        lead = f"The one test is {'' if passed else 'not '}significant"
    opening = "The clearest" if passed else "Effects may still exist; the nearest"
    return (
        f"{lead} with {adjustment_name(result.adjustment)}. {opening} is {names[place]}, "
        f"{direction}{size} ({evidence})."
    )


def _forest(result: RepeatedTests, table: pd.DataFrame) -> go.Figure:
    method = METHODS[result.method]
    title = f"Estimates with {formats.level(result.confidence)} intervals"
    if len(table) > MOST_IN_FOREST:
        table = table.nsmallest(MOST_IN_FOREST, "p_value")
        title = f"The {MOST_IN_FOREST} smallest p-values"
    groups = list(map(level_name, result.labels)) if "estimate" in table else []
    order, over = (f", {sign.join(groups)}" if groups else "" for sign in (" − ", " / "))
    shares, names = result.method == "two_proportions", table["name"].tolist()
    if "ratio" in table and not shares and table["ratio"].between(1e-100, 1e100).all():
        rows = table[["ratio", "ratio_low", "ratio_high", "survives"]]
        return forest_figure(rows, names, title, f"Fold change{over}", 1, ratios=True)
    # Outcomes in different units can share an axis only as effect sizes.
    if method.estimate and (shares or table["outcome"].nunique() == 1):
        rows = table[["estimate", "low", "high", "survives"]] * [*[100 if shares else 1] * 3, 1]
        axis = "Percentage points" if shares else method.estimate.label
        return forest_figure(rows, names, title, axis + order, result.null_value)
    rows = table[["effect_size", "effect_low", "effect_high", "survives"]]
    return forest_figure(rows, names, title, method.effect.label + order, 0)


def _repeated_table(result: RepeatedTests, names: list[str]) -> Table:
    table, method, shares = result.table, METHODS[result.method], result.method == "two_proportions"
    centre = "Share" if shares else "Mean" if method.compares == "means" else "Median"
    groups = [f"{centre}, {level_name(label)}" for label in result.labels]
    headings = {"count": "Rows", **dict(zip(("first", "second"), groups, strict=False))}
    if method.estimate:
        headings |= {
            "estimate": "Difference (points)" if shares else method.estimate.label,
            **end_headings(result.confidence),
        }
        headings["ratio"] = "Ratio"
        if not shares:
            ends = end_headings(result.confidence, "Ratio")
            headings |= {f"ratio_{end}": text for end, text in ends.items()}
        headings["effect_size"] = method.effect.label
    else:
        headings["effect_size"] = method.effect.label
        headings |= {f"effect_{end}": text for end, text in end_headings(result.confidence).items()}
    headings |= {"p_value": "p", "p_adjusted": "Adjusted p"}
    if shares:
        table = table.assign(**{name: 100 * table[name] for name in ("estimate", "low", "high")})
    rows = table[[name for name in headings if name in table]].rename(columns=headings)
    rows.insert(0, "Outcome", names)
    if shares:
        return Table(
            "Tests", rows, p_values=["p", "Adjusted p"], shares=groups, confidence=result.confidence
        )
    units = "" if table["outcome"].nunique() == 1 else "Outcome"
    together = [groups, [method.estimate.label] if method.estimate else []]
    return Table(
        "Tests",
        rows,
        p_values=["p", "Adjusted p"],
        together=together,
        units=units,
        confidence=result.confidence,
    )


def drift_view(result: Drift) -> View:
    table, (first, second) = result.table, [group_name(result.by, x) for x in result.labels]
    changed = list(map(quoted, table.index[table["differs"]]))
    total = formats.counted(len(table), "column")
    largest, top = str(table.index[0]), table.iloc[0]
    size = f"distance {number(top['distance'])}, adjusted {formats.p_value(top['p_adjusted'])}"
    if changed:
        verb = "differs" if len(changed) == 1 else "differ"
        headline = (
            f"{len(changed):,} of {total} {verb} between {first} and {second}: "
            f"{joined(changed)}. The largest change is in '{largest}' ({size})."
        )
    else:
        headline = (
            f"None of {total} differs between {first} and {second} by more than chance could "
            f"explain. The largest gap is in '{largest}' ({size})."
        )
    blanks = [f"Blank in {first}", f"Blank in {second}"]
    headings = {
        "test": "Test",
        "distance": "Distance",
        "p_value": "p",
        "p_adjusted": "Adjusted p",
        "differs": "Differs",
        "first_missing_share": blanks[0],
        "second_missing_share": blanks[1],
    }
    rows = table.assign(test=table["test"].map(_DRIFT_TESTS))[list(headings)].rename(
        columns=headings
    )
    rows = rows if rows[blanks].to_numpy().any() else rows.drop(columns=blanks)
    skipped = [f"'{name}' ({why})" for name, why in result.skipped.items()]
    return View(
        headline=headline,
        figures=[_distances(table), _largest_change(result.picture, largest, [first, second])],
        side_by_side=True,
        tables=[Table("Columns", rows.reset_index(names="Column"), ["p", "Adjusted p"], blanks)],
        notes=[
            f"With {adjustment_name(result.adjustment)} at {significance(result.confidence)}.",
            formats.rows_used(result.n_used, result.n_excluded),
            *([f"Not compared: {joined(skipped)}."] if skipped else []),
        ],
        cautions=result.cautions,
        method="Numbers and dates get the Kolmogorov-Smirnov test, and their distance is the "
        "largest gap between the two cumulative curves. Categories get the chi-squared test, with "
        "rare levels merged, and their distance is the share of rows that would have to change "
        "level. On large tables even a trivial change is significant, so judge by the distance."
        f"\n\n{ADJUSTING}",
    )


def _distances(table: pd.DataFrame) -> go.Figure:
    rows = table.head(_MOST_BARS)[["distance", "differs"]]
    figure = bar_figure("Largest changes", "Distance, from 0 to 1", "", list(rows.index))
    add_bars(figure, rows, "distance", rows["differs"], "Differs", DATA)
    add_bars(figure, rows, "distance", ~rows["differs"], "Could be chance", REFERENCE)
    return figure.update_layout(height=max(380, figure.layout.height))


def _largest_change(picture: CdfDistance | pd.DataFrame, name: str, labels: list[str]) -> go.Figure:
    if isinstance(picture, CdfDistance):
        return cdf_distance_figure(picture, labels, name)
    shares, figure = picture.head(_MOST_BARS), new_figure("Shares of each level", name, "Share")
    for place, label in enumerate(labels):
        figure.add_bar(
            y=shares[place], name=plain(label), marker_color=colour(place), hoverinfo="y"
        )
    return figure.update_xaxes(ticks(shares.index)).update_yaxes(tickformat=".0%")
