from playwright.sync_api import expect


def test_a_click_on_a_bar_shows_its_table_against_the_target(visit, public_data):
    visitor = visit()
    visitor.upload(public_data / "tables" / "penguins.csv")
    visitor.go("Feature Selection")
    related = visitor.page.locator(".barlayer .trace").nth(1)
    third = related.locator(".point path").nth(2)
    third.hover(force=True)
    visitor.page.locator(".hovertext").wait_for()
    third.click(force=True)
    dialog = visitor.page.get_by_role("dialog")
    expect(dialog).to_contain_text("island against species", timeout=60_000)
    expect(dialog.get_by_role("row").nth(1).get_by_role("cell")).to_contain_text(
        ["Biscoe", "44", "0", "124"]
    )
