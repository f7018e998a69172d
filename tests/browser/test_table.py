import base64

from playwright.sync_api import expect

from tests.webui.kitchen import BRIDGE, STEAL, shot


def test_a_chain_of_steals_is_shown_step_by_step(visitor):
    visitor.types(STEAL)
    expect(visitor[".next"]).to_have_text(["8", "6", "Q", "10", "A", "5", "7", "J"])
    expect(visitor[".dealt-next"]).to_have_attribute("data-place", "3")
    visitor['#hints [data-key="a-b 2-b"]'].click()
    expect(visitor[".arrow:not(.faint) text"]).to_have_text(["1", "2"])
    visitor.taps("Next step")
    visitor.taps("Next step")
    expect(visitor["#step-count"]).to_have_text("Step 2 of 2")
    visitor.sees_pile("b", "3 6")
    expect(visitor[".moving"]).to_have_attribute("aria-label", "9")
    visitor.taps("Previous step")
    visitor.sees_pile("b", "3")


def test_an_unsure_card_is_settled_with_one_tap(address, visit):
    phone = visit(address, viewport={"width": 390, "height": 800})
    phone.uploads(shot(STEAL).misread("K", Q=0.55, K=0.45))
    expect(phone["#question .crop"]).to_be_in_viewport()
    expect(phone["#rests-on-doubt"]).to_be_visible()
    expect(phone[".mark.unsure"].first).to_have_text("Q?")
    phone.taps("King")
    expect(phone['[data-place="3"] .card'].last).to_have_attribute("aria-label", "King, corrected")
    phone.taps("Undo")
    phone.taps("Another card…")
    phone.presses("5")
    expect(phone['[data-place="3"] .card'].last).to_have_attribute("aria-label", "5, corrected")


def test_cards_are_changed_added_moved_and_removed_by_touch(visitor):
    visitor.uploads(shot(STEAL))
    visitor.card("2", 2).click()
    visitor["#keypad"].get_by_role("button", name="Ace").click()
    visitor.sees_pile("2", "8 J A")
    visitor['[data-place="2"] .label'].click()
    visitor["#keypad"].get_by_role("button", name="Queen").click()
    visitor.sees_pile("2", "8 J A Q")
    visitor.card("2", 3).click()
    visitor["#move-target"].select_option("1")
    visitor.taps("Move it to")
    visitor.sees_pile("1", "K 3 4 Q")
    visitor.card("2", 2).click()
    visitor.taps("Remove it")
    visitor.sees_pile("2", "8 J")
    visitor.taps("Undo")
    visitor.sees_pile("2", "8 J A")


def test_a_card_is_corrected_by_keyboard_alone(visitor):
    visitor.types(BRIDGE)
    expect(visitor["dialog[open]"]).to_have_count(0)
    visitor['#felt [tabindex="0"]'].focus()
    visitor.presses("ArrowDown", "ArrowRight", "ArrowRight", "Enter", "8", "h")
    expect(visitor.card("3", 1)).to_have_attribute("aria-label", "8 of hearts")
    expect(visitor.card("3", 1)).to_be_focused()
    expect(visitor["#faults"]).to_be_visible()
    visitor.presses("Control+z")
    expect(visitor.card("3", 1)).to_have_attribute("aria-label", "6 of clubs")


def test_the_wilds_role_and_house_rules_are_chosen(visitor):
    visitor.types(BRIDGE)
    visitor.page.get_by_label("The wild").first.select_option("8C")
    expect(visitor["#notes"]).to_contain_text("the 8 of clubs, until it turns up")
    visitor.taps("House rules")
    visitor['[data-key="must-play"]'].select_option("yes")
    expect(visitor['#legal-moves [data-key="draw"]']).to_have_count(0)


def test_a_pasted_picture_of_the_other_game_says_what_to_change(visitor):
    visitor.page.evaluate(
        """(content) => {
            const clipboardData = new DataTransfer();
            clipboardData.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], "a.jpg"));
            document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        base64.b64encode(shot(BRIDGE).jpeg).decode(),
    )
    expect(visitor["#problems"]).to_contain_text("Foundations")
    expect(visitor["#felt"]).to_be_hidden()
    visitor["#game"].select_option("foundations")
    expect(visitor.card("2", 0)).to_have_accessible_name("wild, unsure")


def test_what_is_typed_stays_text_and_is_not_lost(visitor):
    visitor.types("game: <i>x</i>")
    expect(visitor["#typed .refusal"]).to_contain_text("<i>x</i>")
    visitor.taps("Close")
    visitor.taps("Type")
    expect(visitor["#position-text"]).to_have_value("game: <i>x</i>")


def test_corners_are_dragged_and_nudged(visitor):
    visitor.uploads(shot(STEAL))
    visitor.taps("Set-up")
    visitor.taps("Mark the corners")
    visitor.presses("Shift+ArrowLeft")
    visitor[".handle"].nth(2).drag_to(visitor["#corners"], force=True)
    with visitor.page.expect_response("**/api/corners") as answered:
        visitor.taps("Use these corners")
    corners = [[round(share, 2) for share in corner] for corner in answered.value.json()["corners"]]
    assert corners == [[0.07, 0.12], [0.88, 0.12], [0.5, 0.5], [0.12, 0.88]]
