import streamlit as st

from dscore.learn import curves
from dscore.ui.curves import options as widgets
from dscore.ui.curves.scores import leaks_among, score_options, unpack_link
from dscore.ui.form import Analysis
from dscore.ui.predicting import ask_for_new_rows, features_used, offer_to_drop_leaks
from dscore.ui.shell import open_page
from dscore.ui.trees.options import is_large, model_options, stamp_of_fit

SECTIONS: dict[str, Analysis] = {
    "ROC & lift": curves.roc_and_lift,
    "AUC": curves.roc,
    "Gains": curves.lift,
    "Precision": curves.precision_recall,
    "Calibration": curves.calibration,
    "Best threshold": curves.choose_threshold,
    "Ranked rows": curves.ranked_rows,
    "Score a new file": curves.action_list,
}

with open_page("curves") as page:
    form, workspace = page.form, page.workspace
    unpack_link(form)
    analysis = SECTIONS[form.sections({title: [each] for title, each in SECTIONS.items()})]
    controls, results = page.panels()
    with controls:
        scores = score_options(form)
        options = {}
        if analysis is curves.roc_and_lift:
            options = {"threshold": widgets.slider_value(form, scores)}
        elif analysis is curves.roc:
            options = widgets.roc_options(form)
        elif analysis is curves.lift:
            options = widgets.lift_options(form, scores)
        elif analysis is curves.calibration:
            options = widgets.calibration_options(form)
        elif analysis in (curves.choose_threshold, curves.action_list):
            options = widgets.threshold_options(form)
        if "models" in scores:
            scores |= model_options(form, scores["target"])
        with st.expander("More options"):
            if analysis is not curves.ranked_rows:
                options["confidence"] = form.confidence()
            if "models" not in scores:
                scores["seed"] = form.seed()

    fits = {stamp_of_fit(workspace, model, scores) for model in scores.get("models", ())}
    fitted = st.session_state.setdefault("fitted", set())
    slow = is_large(workspace) and not fits <= fitted
    used = features_used(workspace, scores["target"], scores["features"]) if fits else []
    with results:
        if analysis is curves.action_list:
            ask_for_new_rows(workspace, used)
        above = st.container()
        result = page.show(analysis, scores | options, slow=slow)
    if result:
        fitted |= fits
        with above:
            if used and result.cautions:  # a leak is always among them
                leaks = workspace.derive(leaks_among, scores["target"], used)
                offer_to_drop_leaks(workspace, used, leaks)
            if analysis is curves.roc_and_lift:
                widgets.threshold_slider(form, result)
