from playwright.sync_api import expect

from stortok import Record
from tests.browser.pages import PHONE, accessible, first_move, is_over, moves
from tests.serving import Person
from tests.support import after, conformance, state_of


def test_a_whole_game_by_keyboard_is_heard_in_order(server, visit):
    page = visit(server.url, motion="no-preference")
    expect(page.locator(".hero-cards .card")).to_have_count(5)
    accessible(page)
    page.locator("[data-action=play]").press("Enter")
    assert not is_over(page)
    while not page.evaluate("document.activeElement.dataset.move"):
        page.keyboard.press("Tab")
    while not is_over(page):
        expect(page.locator("[data-move]:focus")).to_have_count(1)
        page.keyboard.press("Enter")
    accessible(page)

    table = page.url.split("/")[-1]
    record = Record.loads(server.http.get(f"api/tables/{table}/record").content)
    verbs = {"led": "lead", "beat": "beat", "took": "take"}
    heard = iter(page.locator("#spoken p").all_inner_texts())
    for ply in record.replay().history:
        who = "You" if ply.seat == 2 else record.players[ply.seat]
        assert any(line.startswith(f"{who} {verbs[ply.events[0].kind]}") for line in heard)
    expect(page.locator("#log li")).to_have_count(len(record.moves))

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#series-title")).to_have_text("Game 2")
    page.goto(server.url)
    expect(page.locator("#unfinished li")).to_have_count(1)
    page.locator("#past li a").first.click()
    expect(page.locator(".others .tile")).to_have_count(10)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#log [aria-current]")).to_have_count(1)
    accessible(page)


def test_choices_and_language_are_remembered(server, visit):
    page = visit(server.url, locale="sv-SE")
    expect(page.locator("[data-action=play]")).to_have_text("Spela")
    expect(page.locator(".hero-cards")).to_contain_text("Kn")
    for choice in ("[name=players][value='5']", "[name=bot][value=greedy]", "[value=swedish]"):
        page.check(choice)
    page.select_option("#language", "fr")
    expect(page.locator("[data-action=play]")).to_have_text("Jouer")
    expect(page.locator(".hero-cards")).to_contain_text("V")
    page.click("[data-action=play]")
    expect(page.locator(".others .seat")).to_have_count(4)
    expect(page.locator("aside")).to_contain_text("Règles suédoises")


def test_legal_cards_are_the_only_moves_and_another_says_why_not(server, visit):
    def mixed(view):
        return view["to_beat"] and 1 < len(view["legal"]) <= len(view["hand"])

    while not mixed(view := (host := server.table("greedy", "greedy")).play_until(mixed)["view"]):
        pass
    page = visit(host.page)
    assert not is_over(page)
    assert moves(page) == sorted(view["legal"])
    assert "#" not in page.url
    page.locator(".hand .slot:not([data-move])").first.click()
    expect(page.locator(".prompt")).to_contain_text("cannot beat")
    page.click("button.pile")
    expect(page.locator("#pile .card")).to_have_count(len(view["pile"]))
    accessible(page)
    page.keyboard.press("Escape")
    first_move(page).click()
    expect(page.locator("#log li")).not_to_have_count(len(view["history"]))
    if not is_over(page):
        page.click("#undo")
        expect(page.locator("#log li")).to_have_count(len(view["history"]))


def test_a_hand_of_25_on_a_phone_takes_two_taps(server, visit):
    def big(view):
        return len(view["hand"]) >= 25 and len(view["legal"]) > 1

    while not big(
        view := (host := server.table("greedy")).play_until(big, lambda m: m[-1])["view"]
    ):
        pass
    page = visit(host.page, **PHONE)
    assert not is_over(page)
    accessible(page)
    for slot in page.locator(".hand .slot").all():
        box = slot.bounding_box()
        assert min(box["width"], box["height"]) >= 32
        slot.tap(trial=True)
    first_move(page).tap()
    expect(page.locator(".prompt")).to_contain_text("again")
    assert host.look()["view"] == view
    first_move(page).tap()
    expect(page.locator("#log li")).not_to_have_count(len(view["history"]))


def test_leading_from_the_pile_has_a_picker(server, visit):
    def picking(view):
        return view["phase"] == "lead_from_pile"

    while not picking(view := (host := server.table(*["greedy"] * 2)).play_until(picking)["view"]):
        pass
    page = visit(host.page, **PHONE)
    expect(page.locator(".picker [data-move]")).to_have_count(len(view["pile"]))
    assert moves(page) == sorted(view["pile"])
    accessible(page)


def test_a_warning_comes_as_stalemate_nears(server, visit):
    case = next(case for case in conformance("games") if len(case["losers"]) > 1)
    state = after(state_of(case), " ".join(move for _, _, move in case["plies"][:-1]))
    record = Record.from_state(state, "ABCDE"[: state.players])
    game = server.http.post("_/games", content=record.dumps()).json()["game"]
    retry = {"name": "Åsa", "ply": len(record.moves)}
    page = visit(
        Person(server, **server.http.post(f"_/games/{game}/retry", json=retry).json()).page
    )
    expect(page.locator(".stalemate")).to_have_text("Stalemate after 1 more take.")
    page.click("[data-move=take]")
    expect(page.locator("[data-result]")).to_contain_text("The loss is shared")


def test_the_host_deletes_a_table_from_its_menu(server, visit):
    host = server.table("open")
    page, watcher = visit(host.page), visit(host.spectator.page)
    for either in (page, watcher):
        expect(either.locator("#lobby")).to_be_visible()
    page.click("#open-menu")
    page.click("#delete")
    page.click("#confirm [value=yes]")
    page.wait_for_url(server.url)
    expect(watcher.locator("h1")).to_contain_text("no such table")


def test_the_articles_fit_a_phone(server, visit):
    page = visit(f"{server.url}rules?rules=swedish", locale="fr", **PHONE)
    expect(page.locator(".examples .no .card")).to_have_count(6)
    accessible(page)
    for path in ("strategy", "", "t/nowhere"):
        page.goto(server.url + path)
        accessible(page)
