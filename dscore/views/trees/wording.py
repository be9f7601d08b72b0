"""Words that the views of a model share."""

from collections.abc import Mapping

from dscore.learn.trees.fit_summary import FitSummary
from dscore.table.columns import listed
from dscore.views.formats import BLANK, counted, percent

MEASURES = {"entropy": "entropy", "gini": "Gini", "variance": "variance"}


def model_title(kind: str, numeric: bool) -> str:
    return {
        "tree": "Decision tree",
        "forest": "Random forest",
        "boosting": "Boosted model",
        "linear": "Linear baseline" if numeric else "Logistic baseline",
        "baseline": "Always the mean" if numeric else "Always the commonest class",
    }[kind]


def model_name(setup: FitSummary) -> str:
    return model_title(setup.model, not setup.classes).lower()


def score_name(setup: FitSummary) -> str:
    return "Accuracy" if setup.classes else "R²"


def score_text(setup: FitSummary, score: float | None) -> str:
    if score is None:
        return BLANK
    if setup.classes:
        return percent(score)
    return f"{score:z.3f}" if score > -100 else "below -100"


def how_fitted(setup: FitSummary) -> list[str]:
    """Which rows did what, what was tuned, and which columns were left out."""
    settings = setup.settings
    if settings.split == "k_fold" and setup.in_time:
        notes = [
            f"The latest {setup.n_test:,} rows were cut into {settings.folds} periods, each "
            "predicted from all earlier rows. The model shown and used is refitted on every row."
        ]
    elif settings.split == "k_fold":
        together = f", with each '{settings.split_by}' kept whole" if settings.split_by else ""
        notes = [
            f"Each of {setup.n_test:,} rows was scored by a model that never saw it "
            f"({settings.folds} folds{together}). The model shown and used is refitted on "
            "every row."
        ]
    else:
        how = {
            "group": f"with each '{settings.split_by}' kept whole",
            "time": f"in order of '{settings.split_by}'",
        }.get(str(settings.split), "at random, keeping the target's mix")
        notes = [
            f"{setup.n_train:,} training, {setup.n_validation:,} validation and {setup.n_test:,} "
            f"test rows, split {how}."
        ]
    if settings.selected_with is not None:
        notes.append("Only rows that had no part in choosing the features were scored.")
    if setup.learned_from_validation:
        notes.append("The final model learned from the validation rows too.")
    if setup.model == "boosting":
        notes.append(f"It stopped after {counted(setup.trees or 1, 'round')}.")
    elif setup.model != "linear":
        depth = f"at most {setup.max_depth}" if setup.max_depth else "unlimited"
        leaves = f"leaves of at least {counted(setup.min_leaf, 'row')}"
        tuned = " (tuned)"
        if settings.min_leaf is None:
            leaves += tuned
        elif settings.max_depth is None:
            depth += tuned
        notes.append(f"Depth {depth} and {leaves}.")
    return notes + unusable_columns(setup.left_out)


def unusable_columns(kinds: Mapping[str, str]) -> list[str]:
    """Names the IDs and the free text among columns of these `kinds`."""
    return [
        f"Left out as {reason}: {listed(names, 4)}."
        for kind, reason in (("id", "IDs"), ("text", "free text"))
        if (names := [name for name in kinds if kinds[name] == kind])
    ]
