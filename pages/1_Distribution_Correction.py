from typing import Any

import dscore
from dscore.core.errors import InputError
from dscore.ui.distributions import options as ask
from dscore.ui.pickers import measures
from dscore.ui.question_settings import settings_for
from dscore.ui.shell import open_page

SECTIONS: dict[str, Any] = {
    "Correct": (dscore.compare_corrections, ask.correction_options),
    "Diagnose": (dscore.normality, ask.normality_options),
    "Identify": (dscore.identify, ask.family_options),
    "Sampling explorer": (dscore.sampling_distribution, ask.sampling_options),
}

with open_page("distributions") as page:
    if not (columns := measures(page.workspace)):
        raise InputError("This page needs a column of numbers, and this table has none.")
    section = page.form.sections({title: [function] for title, (function, _) in SECTIONS.items()})
    function, ask_options = SECTIONS[section]
    controls, results = page.panels()
    with controls:
        value = page.form.choice("value", "Column", columns)
        settings_for(page.form, f"{section}: {value}", shared=["value", "by", "size"])
        options = {"value": value, **ask_options(page, value)}
    with results:
        result = page.show(function, options, slow=ask.is_slow(options))
    if isinstance(result, dscore.Advice):
        with controls:
            ask.offer_to_keep(page, result, options["bins"])
