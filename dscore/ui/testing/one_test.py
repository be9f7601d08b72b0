"""The question that the user starts from."""

from collections.abc import Callable

from dscore.stats import testing
from dscore.ui.form import Analysis, Form
from dscore.ui.pickers import groupings, measures, two_way_splits
from dscore.ui.testing import controls, questions
from dscore.ui.testing.controls import Asked
from dscore.ui.testing.same_subjects import looks_repeated, same_subjects

Question = Callable[[Form], Asked]

# Each question's wording, and the analyses whose links open on it.
_QUESTIONS: dict[Question, tuple[str, list[Analysis]]] = {
    questions.one_group: (
        "One group against a value",
        [testing.one_sample_t, testing.one_sample_wilcoxon],
    ),
    questions.split: ("A split, such as 50/50", [testing.binomial_test, testing.goodness_of_fit]),
    questions.two_groups: (
        "Two groups",
        [testing.two_sample_t, testing.mann_whitney, testing.two_proportions],
    ),
    same_subjects: (
        "The same subjects again",
        [
            testing.paired_t,
            testing.wilcoxon,
            testing.paired_permutation_test,
            testing.mcnemar,
            testing.repeated_anova,
            testing.friedman,
            testing.mixed_anova,
        ],
    ),
    questions.several_groups: (
        "Several groups",
        [testing.anova, testing.two_way_anova, testing.kruskal_wallis, testing.permutation_test],
    ),
    questions.counts: ("Counts", [testing.chi_squared, testing.fisher_exact]),
    questions.relationship: ("A relationship", [testing.correlation_test]),
    questions.distributions: (
        "Whole distributions",
        [testing.ks_two_sample, testing.ks_one_sample],
    ),
}

SINGLE_TESTS = [function for _, functions in _QUESTIONS.values() for function in functions]


def one_test(form: Form) -> Asked:
    by_wording = {wording: question for question, (wording, _) in _QUESTIONS.items()}
    usual = _QUESTIONS[_linked(form) or _likeliest(form)][0]
    return by_wording[form.choice("question", "Question", list(by_wording), usual)](form)


def _linked(form: Form) -> Question | None:
    function = form.restored(SINGLE_TESTS)
    # Two questions offer each of these.
    if function is testing.permutation_test and len(form.saved("groups") or ()) == 2:
        return questions.two_groups
    if function is testing.fisher_exact and form.saved("positive") is not None:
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
