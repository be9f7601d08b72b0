import numpy as np
import pandas as pd

import dscore
from tests.pages.driving import choose, errors, headlines, open_app, press, workspace_on


def questionnaire():
    random = np.random.default_rng(0)
    answers = (3 + random.normal(size=(60, 1)) + random.normal(size=(60, 3))).round().clip(1, 5)
    data = pd.DataFrame(answers, columns=["q1", "q2", "q3"])
    return data.assign(sex=["f", "m"] * 30, w=random.uniform(1, 3, 60), how=["a;b", "a", "b"] * 20)


def open_section(workspace, section):
    workspace.settings("charts")["section"] = section
    return open_app("charts", workspace)


def test_every_section_opens_on_a_result_that_follows_the_marked_weight():
    workspace = workspace_on(questionnaire())
    for marked in (False, True):
        for section in ("Pivot", "Cross-tab", "Table 1", "Survey"):
            app = open_section(workspace, section)
            assert (errors(app), "weighted by 'w'" in headlines(app)[0]) == ([], marked)
        workspace.add_step(dscore.set_role, columns=["w"], role="weight")
    assert "weighted" not in headlines(choose(app, "Weight", "(none)"))[0]
    assert any("ignores the weights" in each.value for each in app.warning)


def test_a_scale_is_found_and_its_score_kept():
    workspace = workspace_on(questionnaire())
    app = choose(open_section(workspace, "Survey"), "Show", "Scale reliability")
    press(app, "Keep the score")
    kept = workspace.runner.table(workspace.source, workspace.work.steps)["scale_score"]
    assert np.allclose(kept, questionnaire()[["q1", "q2", "q3"]].mean(axis=1))
    assert "of the 3 items" in headlines(app)[0]
    assert "66.7%" in headlines(choose(app, "Show", "Tick all that apply"))[0]
