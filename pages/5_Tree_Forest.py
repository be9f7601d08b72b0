from functools import partial
from typing import Any

import streamlit as st

import dscore
from dscore.ui.comparing import worded
from dscore.ui.form import Analysis, Form
from dscore.ui.navigation import go_to
from dscore.ui.predicting import (
    ask_for_new_rows,
    features_used,
    offer_to_drop_leaks,
    pick_target,
    pick_task,
)
from dscore.ui.shell import open_page
from dscore.ui.trees import widgets
from dscore.ui.trees.options import CRITERIA, is_large, model_options, stamp_of_fit, unpack_link

SECTIONS: dict[str, Analysis] = {
    "Model": dscore.evaluate_model,
    "Rules": dscore.explain_tree,
    "Importance": dscore.permutation_importance,
    "Overfitting": dscore.depth_curve,
    "Out of bag": dscore.out_of_bag_curve,
    "Split explorer": dscore.explore_split,
    "Regions": dscore.decision_regions,
    "Score a new file": dscore.predict_rows,
}
ONLY_MODEL = {dscore.explain_tree: "tree", dscore.out_of_bag_curve: "forest"}

with open_page("trees") as page:
    form, workspace = page.form, page.workspace
    unpack_link(form)
    analysis = SECTIONS[form.sections({title: [each] for title, each in SECTIONS.items()})]
    controls, results = page.panels()
    with controls:
        target = pick_target(form)
        classes, usual = widgets.classes_of(form, target)
        options: dict[str, Any] = {"target": target}
        if analysis is dscore.explore_split:
            options["feature"] = widgets.pick_feature(form, target)
            options["task"] = pick_task(form, target)
            if classes:
                options["criterion"] = form.choice("criterion", "Splitting rule", CRITERIA)
        else:
            if analysis not in ONLY_MODEL:
                kinds = ["tree", "forest"] + ["linear"] * (analysis is not dscore.depth_curve)
                options["model"] = widgets.pick_model(form, kinds, not classes)
            if classes and analysis in (dscore.evaluate_model, dscore.predict_rows):
                options["positive"] = form.choice(
                    "positive", "Positive class", worded(classes), usual
                )
            if analysis is dscore.decision_regions:
                options |= widgets.pick_plane(form, target)
            own = st.container()
            options |= model_options(form, target, features=analysis is not dscore.decision_regions)

        fit = stamp_of_fit(workspace, options.get("model", ONLY_MODEL.get(analysis)), options)
        if analysis is dscore.explain_tree:
            with own:
                options |= widgets.pick_unfolding(form, fit)
        elif analysis is dscore.predict_rows:
            with own:
                options["ranked"] = form.flag("ranked", "Highest first")
        elif analysis in (dscore.evaluate_model, dscore.permutation_importance):
            with st.expander(
                "Costs and more" if analysis is dscore.evaluate_model else "More options"
            ):
                if analysis is dscore.evaluate_model:
                    options["costs"] = widgets.pick_costs(form, classes) if classes else None
                    label = "Compare tree and forest"
                    options["compare"] = form.flag("compare", label, not is_large(workspace))
                options["confidence"] = form.confidence()

    # Unfolding a tree or pricing errors reuses the fitted model, so it needs no Run button.
    reuses = analysis in (dscore.evaluate_model, dscore.explain_tree, dscore.predict_rows)
    fitted = st.session_state.setdefault("fitted", set())
    is_fitted = reuses and fit in fitted and not options.get("compare")
    slow = is_large(workspace) and analysis is not dscore.explore_split and not is_fitted
    with results:
        if analysis is dscore.predict_rows:
            ask_for_new_rows(workspace, features_used(workspace, target, options["features"]))
        above = st.container()
        on_point = partial(widgets.unfold, form) if analysis is dscore.explain_tree else None
        result = page.show(analysis, options, slow=slow, on_point=on_point)
    if result and reuses:
        fitted.add(fit)
    if isinstance(result, dscore.Evaluation):
        with above:
            offer_to_drop_leaks(workspace, result.setup.features, result.leaks)
    if isinstance(result, dscore.Evaluation | dscore.Predicted) and classes:
        with controls:
            st.caption("To choose whom to act on, from a cost and a margin:")
            if st.button("Choose a threshold", icon=":material/arrow_forward:"):
                Form(workspace, "curves").save("section", "Best threshold")
                go_to("curves")
