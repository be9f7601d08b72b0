"""The tables under a test."""

import pandas as pd

from dscore.stats.hypothesis.result import Crosstab, HypothesisTest
from dscore.views.hypothesis.methods import METHODS
from dscore.views.hypothesis.phrases import dof_text, unlogged
from dscore.views.tables import end_headings
from dscore.views.view import Table
from dscore.views.wording import level_name

_SUMMARY = {
    "count": "Count",
    "total": "Out of",
    "share": "Share",
    "mean": "Mean",
    "sd": "SD",
    "median": "Median",
    "mean_rank": "Mean rank",
    "expected": "Expected",
    "residual": "Residual",
}


def result_tables(result: HypothesisTest) -> list[Table]:
    if isinstance(result.picture, Crosstab):
        return _crosstabs(result, result.picture)
    tables = [] if result.terms is None else [_terms(result, result.terms)]
    if result.follow_ups is not None:
        families = result.follow_ups.groupby("family", sort=False)
        tables += [_follow_ups(result, str(family), rows) for family, rows in families]
    return [*tables, _summary(result)]


def pair_names(result: HypothesisTest, pairs: pd.DataFrame) -> list[str]:
    return [
        f"{within and f'{within}: '}{unlogged(result, first)} vs {unlogged(result, second)}"
        for within, first, second in zip(
            pairs["within"], pairs["first"], pairs["second"], strict=True
        )
    ]


def _summary(result: HypothesisTest) -> Table:
    summary, shares = result.summary, "share" in result.summary
    rows = summary.rename(columns=_SUMMARY | end_headings(result.confidence)).reset_index(drop=True)
    index = summary.index
    default = (
        result.by if result.by and result.outcome not in index else result.outcome if shares else ""
    )
    for place in range(index.nlevels):
        name = str(index.names[place] or default or "Column")
        rows.insert(
            place, _apart_from(name, rows), list(map(level_name, index.get_level_values(place)))
        )
    percentages = ["Share", "Expected", *end_headings(result.confidence).values()] if shares else []
    return Table("Summary", rows, shares=percentages, together=[["Mean", "Median"]])


def _terms(result: HypothesisTest, terms: pd.DataFrame) -> Table:
    def dofs(prefix: str) -> list[str]:
        return list(
            map(dof_text, zip(terms[f"{prefix}dof"], terms[f"{prefix}error_dof"], strict=True))
        )

    rows = {
        "Effect": terms.index,
        "Sum of squares": terms["sum_of_squares"],
        "F": terms["statistic"],
        "df": dofs(""),
        "p": terms["p_value"],
        METHODS[result.method].effect.label: terms["effect_size"],
    }
    corrected, welch = terms["epsilon"].notna().any(), result.method.startswith("welch")
    if corrected:
        rows["ε"] = terms["epsilon"]
    plain = "Uncorrected" if corrected else "Classic"
    if welch:
        rows[f"{plain} F"] = terms["classic_statistic"]
    if welch or corrected:
        rows |= {f"{plain} df": dofs("classic_"), f"{plain} p": terms["classic_p_value"]}
    return Table(
        "Analysis of variance", pd.DataFrame(rows), p_values=["p", "Uncorrected p", "Classic p"]
    )


def _follow_ups(result: HypothesisTest, family: str, pairs: pd.DataFrame) -> Table:
    low, high = end_headings(result.confidence).values()
    rows: dict[str, object] = {"Comparison": pair_names(result, pairs)}
    if result.logged:
        rows |= {"Fold change": pairs["ratio"], low: pairs["ratio_low"], high: pairs["ratio_high"]}
        rows["Difference in logs"] = pairs["estimate"]
    else:
        rows |= {"Difference": pairs["estimate"], low: pairs["low"], high: pairs["high"]}
    rows |= {"Cohen's d": pairs["effect_size"], "Adjusted p": pairs["p_adjusted"]}
    return Table(f"Follow-ups: {family}", pd.DataFrame(rows), p_values=["Adjusted p"])


def _crosstabs(result: HypothesisTest, table: Crosstab) -> list[Table]:
    tables = []
    for title, cells in (
        ("Counts", table.observed),
        ("Expected counts", table.expected.round(2)),
        ("Adjusted residuals", table.residuals.round(2)),
    ):
        rows = cells.set_axis([level_name(label) for label in cells.columns], axis=1)
        rows.insert(0, _apart_from(result.by, rows), list(map(level_name, cells.index)))
        together = [] if cells is table.observed else [list(rows.columns[1:])]
        tables.append(Table(f"{title}, by {result.outcome}", rows, together=together))
    return tables


def _apart_from(name: str, rows: pd.DataFrame) -> str:
    """A user's column may be called "Mean" too."""
    return _apart_from(f"{name} ", rows) if name in rows.columns else name
