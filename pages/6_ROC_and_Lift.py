import streamlit as st

import dscore
from dscore.ui.curves import options as widgets
from dscore.ui.curves.scores import leaks_among, score_options, unpack_link
from dscore.ui.form import Analysis
from dscore.ui.predicting import ask_for_new_rows, features_used, offer_to_drop_leaks
from dscore.ui.shell import open_page
from dscore.ui.trees.options import is_large, model_options, stamp_of_fit

SECTIONS: dict[str, Analysis] = {
    "ROC & lift": dscore.roc_and_lift,
    "AUC": dscore.roc,
    "Gains": dscore.lift,
    "Precision": dscore.precision_recall,
    "Calibration": dscore.calibration,
    "Best threshold": dscore.choose_threshold,
    "Ranked rows": dscore.ranked_rows,
    "Score a new file": dscore.action_list,
}

with open_page("curves") as page:
    form, workspace = page.form, page.workspace
    unpack_link(form)
    analysis = SECTIONS[form.sections({title: [each] for title, each in SECTIONS.items()})]
    controls, results = page.panels()
    with controls:
        scores = score_options(form)
        options = {}
        if analysis is dscore.roc_and_lift:
            options = {"threshold": widgets.slider_value(form, scores)}
        elif analysis is dscore.roc:
            options = widgets.roc_options(form)
        elif analysis is dscore.lift:
            options = widgets.lift_options(form, scores)
        elif analysis is dscore.calibration:
            options = widgets.calibration_options(form)
        elif analysis in (dscore.choose_threshold, dscore.action_list):
            options = widgets.threshold_options(form)
        if "models" in scores:
            scores |= model_options(form, scores["target"])
        with st.expander("More options"):
            if analysis is not dscore.ranked_rows:
                options["confidence"] = form.confidence()
            if "models" not in scores:
                scores["seed"] = form.seed()

    fits = {stamp_of_fit(workspace, model, scores) for model in scores.get("models", ())}
    fitted = st.session_state.setdefault("fitted", set())
    slow = is_large(workspace) and not fits <= fitted
    used = features_used(workspace, scores["target"], scores["features"]) if fits else []
    with results:
        if analysis is dscore.action_list:
            ask_for_new_rows(workspace, used)
        above = st.container()
        result = page.show(analysis, scores | options, slow=slow)
    if result:
        fitted |= fits
        with above:
            if used and result.cautions:  # a leak is always among them
                leaks = workspace.derive(leaks_among, scores["target"], used)
                offer_to_drop_leaks(workspace, used, leaks)
            if analysis is dscore.roc_and_lift:
                widgets.threshold_slider(form, result)
