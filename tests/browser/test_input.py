"""One intention makes one move, by mouse, thumb and keyboard, and the settings that bear on it."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE, change_setting, first_move, is_over
from tests.browser.positions import mixed, picking, piling, position, seated


def completing(state):
    """Any card that beats completes the round, and the same player leads again."""
    return mixed(state) and len(state.waiting) == 1


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def played_since(state, host):
    return [move for _, move in host.look()["view"]["history"][len(state.history) :]]


def test_a_double_click_does_not_lead_the_card_that_slides_under_the_pointer(server, visit):
    state = position(completing, rules="swedish")
    host = seated(server, state)
    page = visit(host.page)
    page.mouse.move(*centre(first_card := page.locator(".slot[data-move]").first))
    move = first_card.get_attribute("data-move")
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator(".prompt")).to_contain_text("Your lead")
        expect(page.locator("[data-move]:hover")).to_have_count(1)
    assert played_since(state, host) == [move]

    page.dblclick("#open-settings")
    expect(page.locator("#settings")).to_be_visible()


def test_a_picked_card_is_put_back_by_a_tap_on_the_felt(server, visit):
    state = position(completing, rules="swedish")
    host = seated(server, state)
    page = visit(host.page, **PHONE)
    assert not is_over(page)
    for control in (first_move(page), page.locator(".take")):
        control.tap()
        expect(page.locator(".prompt")).to_contain_text("again")
        page.tap(".stock")
        expect(page.locator(".picked")).to_have_count(0)
        expect(page.locator(".prompt")).to_contain_text("Your turn")
    assert played_since(state, host) == []

    change_setting(page, "oneTap")
    first_move(page).tap()
    expect(page.locator(".prompt")).to_contain_text("Your lead")
    assert played_since(state, host) == [state.legal_moves[0]]


def test_a_card_of_the_pile_stays_under_the_thumb_for_its_second_tap(server, visit):
    state = position(lambda state: picking(state) and len(state.pile) >= 14, choose=piling)
    host = seated(server, state)
    page = visit(host.page, **PHONE | {"width": 390, "height": 664})
    last = page.locator(".suit [data-move]").last
    move, place = last.get_attribute("data-move"), centre(last)
    page.touchscreen.tap(*place)
    expect(page.locator(".prompt")).to_contain_text("again")
    page.touchscreen.tap(*place)
    expect(page.locator("#log li")).not_to_have_count(len(state.history))
    assert played_since(state, host)[0] == move


def test_a_card_is_played_by_dragging_it_to_the_middle_and_nowhere_else(server, visit):
    state = position(completing, rules="swedish")
    host = seated(server, state)
    page = visit(host.page, **PHONE)
    assert not is_over(page)
    screen = page.context.new_cdp_session(page)

    def drag(card, x, y):
        from_x, from_y = centre(card)
        path = [("touchStart", from_x, from_y), ("touchMove", x, y + 5), ("touchMove", x, y)]
        for kind, x, y in path:
            point = {"x": x, "y": y}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    middle, (x, y) = centre(page.locator(".to-beat")), centre(first_move(page))
    drag(first_move(page), x - 60, y)
    expect(page.locator(".dragged")).to_have_count(0)
    assert centre(first_move(page)) == (x, y)
    assert played_since(state, host) == []
    drag(first_move(page), *middle)
    expect(page.locator(".prompt")).to_contain_text("Your lead")
    assert played_since(state, host) == [state.legal_moves[0]]

    page.mouse.move(*centre(page.locator(".hand .slot").last))
    card = page.locator(".hand .slot").last.get_attribute("data-move")
    page.mouse.down()
    page.mouse.move(*middle, steps=2)
    page.mouse.up()
    expect(page.locator("#log li")).not_to_have_count(len(state.history) + 1)
    assert played_since(state, host)[:2] == [state.legal_moves[0], card]


def test_a_forced_take_is_made_for_a_player_who_has_asked(server, visit):
    state = position(lambda state: state.legal_moves == ("take",), 3)
    host = seated(server, state)
    page = visit(f"{server.url}rules")
    change_setting(page, "autoTake")
    page.goto(host.page)
    expect(page.locator("#log .mine").first).to_contain_text("You take")
    assert played_since(state, host)[0] == "take"


def test_a_turn_takes_the_focus_and_a_screen_reader_hears_the_trumps_and_the_draw(server, visit):
    state = position(lambda s: completing(s) and len(s.hands[s.turn]) == 5 and s.stock)
    page = visit(seated(server, state).page)
    expect(page.locator("[data-move]:focus")).to_have_count(1)
    ring = "card => getComputedStyle(card).outlineStyle"
    assert page.locator(":focus .card").evaluate(ring) == "none"
    page.keyboard.press("Shift")
    assert page.locator(":focus .card").evaluate(ring) == "solid"
    suits = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
    high, low = suits[state.trumps.high], suits[state.trumps.low]
    expect(page.locator("#spoken")).to_contain_text(f"High trump: {high}. Low trump: {low}.")
    page.keyboard.press("Enter")
    drawn = page.locator(f".hand .card[data-card='{state.stock[0]}']").get_attribute("aria-label")
    expect(page.locator("#spoken")).to_contain_text(f"Card drawn: {drawn}.")
    assert page.locator("#spoken").inner_text().count("High trump: ") == 1
