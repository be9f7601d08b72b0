import dscore
from dscore.ui.form import Analysis
from dscore.ui.shell import open_page
from dscore.ui.trees.options import unpack_link
from dscore.ui.trees.scoring import SCORING, show_scoring
from dscore.ui.trees.sections import show_model, show_split_explorer

SECTIONS: dict[str, list[Analysis]] = {
    "Model": [dscore.evaluate_model],
    "Rules": [dscore.explain_tree],
    "Importance": [dscore.permutation_importance],
    "Effect": [dscore.partial_dependence],
    "Why this row": [dscore.explain_row],
    "Votes": [dscore.forest_votes],
    "Overfitting": [dscore.depth_curve],
    "Out of bag": [dscore.out_of_bag_curve],
    "Split explorer": [dscore.explore_split],
    "Regions": [dscore.decision_regions],
    "Score a new file": SCORING,
}

with open_page("trees") as page:
    unpack_link(page.form)
    section = page.form.sections(SECTIONS)
    if section == "Score a new file":
        show_scoring(page)
    elif section == "Split explorer":
        show_split_explorer(page)
    else:
        show_model(page, SECTIONS[section][0])
