"""The tests viewed so far, and what luck alone would do."""

from dscore import CardGuessing, Drift, HypothesisTest, RepeatedTests
from dscore.stats.hypothesis.false_positives import Tally
from dscore.table.columns import Level
from dscore.views import formats
from dscore.views.formats import number, significance
from dscore.views.hypothesis.methods import METHODS
from dscore.views.hypothesis.multiple_tests import ADJUSTING, row_names
from dscore.views.theme import MARK, MODEL, REFERENCE, faded, new_figure
from dscore.views.view import Fact, Table, View
from dscore.views.wording import adjustment_name, joined, level_name

Viewed = tuple[str, float, bool]  # a test's name, its p-value, and whether that was simulated


def viewed_in(result: HypothesisTest | RepeatedTests | Drift) -> list[Viewed]:
    """A test has the same name whether it was run singly or among many."""
    if isinstance(result, Drift):
        between = joined(sorted(map(level_name, result.labels)))
        return [
            (f"Drift: {name}, {between}", p, False) for name, p in result.table["p_value"].items()
        ]
    if isinstance(result, RepeatedTests):
        outcomes = row_names(result) if result.subgroups else result.table["outcome"]
        names = [_name(result.method, outcome, result.by, []) for outcome in outcomes]
        return [(name, p, False) for name, p in zip(names, result.table["p_value"], strict=True)]
    if result.terms is not None and len(result.terms) > 1:
        terms = result.terms["p_value"].items()
        return [
            (_name(result.method, result.outcome, str(by), result.labels), p, False)
            for by, p in terms
        ]
    name = _name(result.method, result.outcome, result.by, result.labels)
    simulated = bool(result.resamples) and not result.calibrated
    if simulated:
        # Another seed moves a simulated p-value, so only the question can tell such tests apart.
        groups = list(map(level_name, result.labels))
        order = {"greater": groups, "less": groups[::-1]}.get(result.alternative)
        compared = " > ".join(order) if order else ", ".join(sorted(groups))
        name += f" ({compared}; {result.n_used:,} rows)"
    return [(name, result.p_value, simulated)]


def _name(method: str, outcome: str, by: str, labels: list[Level]) -> str:
    what = outcome or joined(sorted(map(level_name, labels)))
    return f"{METHODS[method].title}: {what}{f' by {by}' if by else ''}"


def tally_line(tally: Tally) -> str:
    count = len(tally.table)
    if count < 2:
        return f"{formats.counted(count, 'test')} viewed on this table."
    by_luck = number(round(tally.expected_false_positives, 2))
    return (
        f"{count:,} distinct tests viewed on this table. At {significance(tally.confidence)}, luck "
        f"alone would pass about {by_luck}; {tally.passed:,} "
        f"passed, and {tally.survived:,} with {adjustment_name(tally.adjustment)}."
    )


def tally_table(tally: Tally) -> Table:
    headings = {"p_value": "p", "p_adjusted": "Adjusted p", "survives": "Survives"}
    rows = tally.table.rename(columns=headings).reset_index(names="Test")
    return Table("Tests viewed", rows, p_values=["p", "Adjusted p"])


def card_guessing_view(result: CardGuessing) -> View:
    table, adjustment = result.table, adjustment_name(result.adjustment)
    figure = new_figure("Scores from pure guessing", "Cards right", "People")
    for rows, name, hue in (
        (table[~table["passes"]], "Not significant", faded(REFERENCE, 0.6)),
        (table[table["passes"] & ~table["survives"]], "Significant by luck", MARK),
        (table[table["survives"]], "Survives adjustment", MODEL),
    ):
        counts = rows["count"][rows["count"] > 0]
        labels = counts if result.cards <= 20 else None
        figure.add_bar(
            x=counts.index,
            y=counts,
            name=name,
            marker_color=hue,
            text=labels,
            textposition="outside",
            hoverinfo="x+y",
        )
    people = formats.counted(result.people, "person", "people")
    return View(
        headline=f"{people} with no psychic gift guessed {formats.counted(result.cards, 'card')} "
        f"each. The best got {result.best_score} right, and {result.passed:,} scored "
        f"significantly at {significance(result.confidence)}; {result.survived or 'none'} did with "
        f"{adjustment}.",
        figures=[figure.update_layout(barmode="overlay")],
        facts=[
            Fact("Chance that someone is perfect", formats.percent(result.chance_of_perfect)),
            Fact("Significant by luck", f"{result.passed:,}"),
            Fact("Survive adjustment", f"{result.survived:,}"),
        ],
        notes=[
            "This is Rhine's card-guessing experiment, simulated: every guess is a coin toss.",
            "Each person is one test, and each test that you view is one more guesser.",
        ],
        method="J. B. Rhine looked for extrasensory perception by having people guess hidden "
        "cards. Test enough people and a few look gifted by luck alone, then lose the gift when "
        "tested again. Trying many tests on one table and reporting the best is the same mistake."
        f"\n\n{ADJUSTING}",
    )
