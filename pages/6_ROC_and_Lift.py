import dscore
from dscore.ui.curves.scores import unpack_link
from dscore.ui.curves.sections import show_curves
from dscore.ui.form import Analysis
from dscore.ui.shell import open_page
from dscore.ui.trees.scoring import SCORING, show_scoring

SECTIONS: dict[str, list[Analysis]] = {
    "ROC & lift": [dscore.roc_and_lift],
    "AUC": [dscore.roc],
    "Gains": [dscore.lift],
    "Precision": [dscore.precision_recall],
    "Calibration": [dscore.calibration],
    "Best threshold": [dscore.choose_threshold],
    "Ranked rows": [dscore.ranked_rows, dscore.explain_row],
    "Score a new file": SCORING,
}

with open_page("curves") as page:
    unpack_link(page.form)
    section = page.form.sections(SECTIONS)
    if section == "Score a new file":
        show_scoring(page)
    else:
        show_curves(page, SECTIONS[section][0])
