import io

import pandas as pd
import pytest
from playwright.sync_api import expect

import dscore

pytestmark = pytest.mark.thorough


def test_a_list_with_reasons_is_made_from_two_uploads_on_one_page(visit, tmp_path):
    churn = dscore.load_sample("churn").drop(columns="customer_id")
    churn[:1_700].to_csv(tmp_path / "known.csv", index=False)
    churn[1_700:1_800].drop(columns="churned").to_csv(tmp_path / "next.csv", index=False)
    user = visit()
    user.upload(tmp_path / "known.csv")
    user.go("Tree/Forest")
    user.choose("Model", "Boosted model")
    user.press("Score a new file")
    user.upload(tmp_path / "next.csv", -1)
    calls = pd.read_csv(io.BytesIO(user.download("Download call list")))
    assert calls[["row", "reason 1", "reason 2", "reason 3"]].notna().all(axis=None)

    grid = user.page.get_by_test_id("stDataFrame").filter(visible=True).nth(-2)
    third_row = {"x": 300, "y": 3 * 35 + 18}
    grid.hover(position=third_row)
    grid.click(position=third_row, delay=100)
    expect(user.page.get_by_role("dialog")).to_contain_text(
        f"For row {calls['row'][2]} the probability of churned = yes is {calls['score'][2]:.1%}",
        timeout=60_000,
    )
    user.close_dialog()
    user.choose("What if", "risk_score")
    user.type("risk_score", 0.01)
    assert f"For row {calls['row'][2]}, as changed," in user.headlines[-1]
    guest = visit(user.share())
    assert guest.headlines == user.headlines, guest.text
