"""Every part of the page, at each size and in each light, for a screen reader too."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.webui.kitchen import BRIDGE, STEAL, shot


def check(visitor):
    found = Axe().run(visitor.page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], node["html"]) for each in serious for node in each["nodes"]] == []
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (820, "light"), (1366, "light")])
def test_the_table(visit, address, width, scheme):
    visitor = visit(address, viewport={"width": width, "height": 800}, color_scheme=scheme)
    visitor.uploads(shot(STEAL).misread("K", Q=0.55, K=0.45))
    check(visitor)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_welcome_the_dialogs_and_the_guide(visit, address, scheme):
    visitor = visit(address, viewport={"width": 360, "height": 800}, color_scheme=scheme)
    check(visitor)
    for opener in ("Camera", "Type", "House rules", "Set-up", "Phone"):
        visitor.taps(opener)
        check(visitor)
        visitor.taps("Close")
    visitor.types(BRIDGE)
    visitor.card("1", 1).click()
    check(visitor)
    visitor.page.goto(f"{address}guide/foundations")
    expect(visitor[".arrow"]).to_have_count(2)
    check(visitor)
    visitor.page.get_by_role("link", name="The building sequences").click()
    expect(visitor[".sequences tr"]).to_have_count(4)
    check(visitor)
