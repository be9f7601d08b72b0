import dscore
from dscore.ui.form import Analysis
from dscore.ui.hypothesis import viewed, without_file
from dscore.ui.hypothesis.multiple_tests import DRIFTS, drift_check, many_tests
from dscore.ui.hypothesis.single_test import SHARED, SINGLE_TESTS, one_test
from dscore.ui.question_settings import settings_for
from dscore.ui.repeats import offer_averaging
from dscore.ui.shell import open_page

ON_THE_TABLE: dict[str, list[Analysis]] = {
    "One test": SINGLE_TESTS,
    "Many tests": [dscore.repeat_test],
    "Drift": DRIFTS,
}
WITHOUT_FILE: dict[str, list[Analysis]] = {
    "Typed-in counts": [dscore.typed_counts],
    "Planning": [dscore.plan_means, dscore.plan_proportions],
    "Luck": [dscore.card_guessing],
}
WIDGETS = {
    "One test": one_test,
    "Many tests": many_tests,
    "Drift": drift_check,
    "Typed-in counts": without_file.typed_counts,
    "Planning": without_file.planning,
    "Luck": without_file.card_guessing,
}

with open_page("hypothesis", needs_data=False) as page:
    form, has_table = page.form, page.workspace.work.source is not None
    section = form.sections(ON_THE_TABLE | WITHOUT_FILE if has_table else WITHOUT_FILE)
    if section != "One test":  # which keeps settings for each of its questions
        settings_for(form, section, SHARED)
    controls, results = page.panels()
    with controls:
        if section in ON_THE_TABLE:
            offer_averaging(page.workspace)
        request = WIDGETS[section](form)
    with results:
        if section == "Luck":
            viewed.show_viewed(form, request.options["adjustment"], request.options["confidence"])
        result = page.show(request.function, request.options, slow=request.slow)
        if result is not None and section in ON_THE_TABLE:
            viewed.note_viewed(form, section, result)
