"""The question that the user starts from."""

from collections.abc import Callable

import dscore
from dscore.ui.form import Analysis, Form
from dscore.ui.hypothesis import controls, group_questions, questions
from dscore.ui.hypothesis.controls import Request
from dscore.ui.hypothesis.same_subjects import looks_repeated, same_subjects
from dscore.ui.pickers import groupings, measures, two_way_splits
from dscore.ui.question_settings import settings_for

Question = Callable[[Form], Request]

# Each question's wording, and the analyses whose links open on it.
_QUESTIONS: dict[Question, tuple[str, list[Analysis]]] = {
    questions.one_group: (
        "One group against a value",
        [dscore.compare_to_value, dscore.one_sample_t, dscore.one_sample_wilcoxon],
    ),
    questions.split: ("A split, such as 50/50", [dscore.binomial_test, dscore.goodness_of_fit]),
    group_questions.two_groups: (
        "Two groups",
        [
            dscore.two_sample_t,
            dscore.brunner_munzel,
            dscore.mann_whitney,
            dscore.two_proportions,
            dscore.equivalence_test,
        ],
    ),
    same_subjects: (
        "The same subjects again",
        [
            dscore.compare_pairs,
            dscore.paired_t,
            dscore.wilcoxon,
            dscore.paired_permutation_test,
            dscore.mcnemar,
            dscore.repeated_anova,
            dscore.friedman,
            dscore.mixed_anova,
        ],
    ),
    group_questions.several_groups: (
        "Several groups",
        [
            dscore.compare_groups,
            dscore.anova,
            dscore.two_way_anova,
            dscore.kruskal_wallis,
            dscore.permutation_test,
        ],
    ),
    group_questions.trend: ("A trend over ordered groups", [dscore.trend_test]),
    questions.counts: ("Counts", [dscore.chi_squared, dscore.fisher_exact]),
    questions.relationship: ("A relationship", [dscore.correlation_test]),
    questions.distributions: ("Whole distributions", [dscore.ks_two_sample, dscore.ks_one_sample]),
}

# What stays chosen from one question to the next.
SHARED = ("question", "value", "by", "subject")

SINGLE_TESTS = [function for _, functions in _QUESTIONS.values() for function in functions]


def one_test(form: Form) -> Request:
    by_wording = {wording: question for question, (wording, _) in _QUESTIONS.items()}
    linked = _linked(form)
    usual = _QUESTIONS[linked or _likeliest(form)][0]
    question = form.choice("question", "Question", list(by_wording), usual)
    if linked:  # kept, since the link's settings that led here may be put away
        form.workspace.settings(form.page)["question"] = question
    settings_for(form, question, SHARED)
    return by_wording[question](form)


def _linked(form: Form) -> Question | None:
    function = form.restored(SINGLE_TESTS)
    # Several questions offer each of these.
    only_two = len(form.saved("groups") or ()) == 2 and form.saved("control") is None
    if function in (dscore.compare_groups, dscore.permutation_test) and only_two:
        return group_questions.two_groups
    if function is dscore.equivalence_test and (form.saved("columns") or form.saved("subject")):
        return same_subjects
    if function is dscore.equivalence_test and form.saved("by") is None:
        return questions.one_group
    if function is dscore.fisher_exact and form.saved("positive") is not None:
        return group_questions.two_groups
    return next((question for question, (_, own) in _QUESTIONS.items() if function in own), None)


def _likeliest(form: Form) -> Question:
    workspace = form.workspace
    count = controls.likely_count(form)
    numbers = [name for name in measures(workspace) if name != count]
    splits = [
        name for name in two_way_splits(form.workspace) if not controls.is_measured(form, name)
    ]
    if numbers and looks_repeated(form):
        return same_subjects
    splits = [name for name in splits if name not in numbers[:1]]
    if numbers and splits:
        two = workspace.columns[splits[0]].distinct == 2
        return group_questions.two_groups if two else group_questions.several_groups
    if len(numbers) > 1:
        return questions.relationship
    if numbers or not groupings(workspace):
        return questions.one_group
    return questions.counts if len(groupings(workspace)) > 1 else questions.split
