from playwright.sync_api import expect

from tests.webui.kitchen import ENDING, STEAL, THROWN_AWAY

COMPILING_MS = 240_000


def test_a_hint_the_outlook_and_the_review(visitor, address):
    visitor.types(STEAL)
    expect(visitor["#coach-answer"]).to_be_hidden()
    visitor.taps("Hint")
    expect(visitor["#note"]).to_contain_text("Estimate", timeout=COMPILING_MS)
    visitor.types(ENDING)
    expect(visitor["#coach-answer"]).to_be_hidden()
    expect(visitor["#note"]).to_be_hidden()
    visitor.taps("Can I still win?")
    visitor['#coach-options button:has-text("The winning line")'].click()
    visitor.taps("Next step")
    visitor.taps("Next step")
    expect(visitor[".felt.ahead"]).to_be_visible()
    visitor.finds_it_accessible()

    visitor.taps("Start the game")
    expect(visitor["#end-game"]).to_be_visible()
    for move in THROWN_AWAY:
        visitor.page.request.post(f"{address}api/log/moves", data={"move": move})
    visitor.page.goto(f"{address}games/1")
    visitor.taps("Review the game")
    expect(visitor["#review-text"]).to_contain_text("Move 2 (Draw from the stock) lost the game")
    expect(visitor["#plot .won"]).to_have_count(2)
    visitor.taps("Play out the better line")
    visitor["#slider"].press("End")
    expect(visitor[".next"]).to_have_text(["✓"] * 4)
    visitor.finds_it_accessible()
