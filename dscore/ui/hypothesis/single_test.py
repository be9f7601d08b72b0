"""The question that the user starts from."""

from collections.abc import Callable

import dscore
from dscore.ui.form import Analysis, Form
from dscore.ui.hypothesis import controls, questions
from dscore.ui.hypothesis.controls import Request
from dscore.ui.hypothesis.same_subjects import looks_repeated, same_subjects
from dscore.ui.pickers import groupings, measures, two_way_splits

Question = Callable[[Form], Request]

# Each question's wording, and the analyses whose links open on it.
_QUESTIONS: dict[Question, tuple[str, list[Analysis]]] = {
    questions.one_group: (
        "One group against a value",
        [dscore.one_sample_t, dscore.one_sample_wilcoxon],
    ),
    questions.split: ("A split, such as 50/50", [dscore.binomial_test, dscore.goodness_of_fit]),
    questions.two_groups: (
        "Two groups",
        [dscore.two_sample_t, dscore.mann_whitney, dscore.two_proportions],
    ),
    same_subjects: (
        "The same subjects again",
        [
            dscore.paired_t,
            dscore.wilcoxon,
            dscore.paired_permutation_test,
            dscore.mcnemar,
            dscore.repeated_anova,
            dscore.friedman,
            dscore.mixed_anova,
        ],
    ),
    questions.several_groups: (
        "Several groups",
        [dscore.anova, dscore.two_way_anova, dscore.kruskal_wallis, dscore.permutation_test],
    ),
    questions.counts: ("Counts", [dscore.chi_squared, dscore.fisher_exact]),
    questions.relationship: ("A relationship", [dscore.correlation_test]),
    questions.distributions: ("Whole distributions", [dscore.ks_two_sample, dscore.ks_one_sample]),
}

SINGLE_TESTS = [function for _, functions in _QUESTIONS.values() for function in functions]


def one_test(form: Form) -> Request:
    by_wording = {wording: question for question, (wording, _) in _QUESTIONS.items()}
    usual = _QUESTIONS[_linked(form) or _likeliest(form)][0]
    return by_wording[form.choice("question", "Question", list(by_wording), usual)](form)


def _linked(form: Form) -> Question | None:
    function = form.restored(SINGLE_TESTS)
    # Two questions offer each of these.
    if function is dscore.permutation_test and len(form.saved("groups") or ()) == 2:
        return questions.two_groups
    if function is dscore.fisher_exact and form.saved("positive") is not None:
        return questions.two_groups
    return next((question for question, (_, own) in _QUESTIONS.items() if function in own), None)


def _likeliest(form: Form) -> Question:
    workspace = form.workspace
    count = controls.likely_count(form)
    numbers = [name for name in measures(workspace) if name != count]
    splits = [name for name in two_way_splits(form.workspace) if not controls.is_number(form, name)]
    if numbers and looks_repeated(form):
        return same_subjects
    if numbers and splits:
        two = workspace.columns[splits[0]].distinct == 2
        return questions.two_groups if two else questions.several_groups
    if len(numbers) > 1:
        return questions.relationship
    if numbers or not groupings(workspace):
        return questions.one_group
    return questions.counts if len(groupings(workspace)) > 1 else questions.split
