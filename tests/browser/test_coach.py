import pytest
from playwright.sync_api import expect

from stortok import Record
from stortok.coach.puzzles import best_play, puzzles
from tests.browser.pages import PHONE, accessible, first_move, is_over, moves
from tests.serving import until
from tests.support import random_game


@pytest.mark.parametrize(("rules", "screen"), [("french", PHONE), ("swedish", {})])
def test_the_tutorial_is_offered_once_and_played_by_keyboard(server, visit, rules, screen):
    page = visit(server.url, **screen)
    expect(page.locator("#offer")).to_be_visible()
    page.check(f"[value={rules}]")
    page.click("#offer a")
    page.locator("[data-move=take]").press("Enter")
    expect(page.locator("#coach-says")).to_contain_text("This time, beat")
    accessible(page)
    for step in range(1, 8):
        expect(page.locator("#coach-where")).to_contain_text(f"Step {step} of 7")
        assert not is_over(page)
        assert page.locator(".picker").is_visible() == (step == 6 and rules == "french")
        (page.locator("[data-move=take]") if step == 4 else first_move(page)).press("Enter")
        expect(page.locator("#next")).to_be_focused()
        page.keyboard.press("Enter")
    page.wait_for_url("**/t/*")
    page.goto(server.url)
    expect(page.locator("#unfinished")).to_be_visible()
    expect(page.locator("#offer")).to_be_hidden()


def test_a_hint_gives_every_moves_risk(server, visit):
    host = server.table("greedy", "greedy")
    now = host.play_until(lambda view: len(view["legal"]) > 2)
    until(lambda: host.press("hint", seq=now["seq"]).json()["risk"])
    page = visit(host.page, **PHONE)
    assert not is_over(page)
    page.click("#hint")
    expect(page.locator(".risk")).to_have_count(len(now["view"]["legal"]))
    expect(page.locator(".risk.best")).to_have_count(1)
    expect(page.locator("#advice")).to_contain_text("Expert")
    accessible(page)


def test_a_record_file_is_reviewed_and_tried_again(server, visit, tmp_path):
    Record.from_state(random_game(2, "swedish", seed=1)[-1], ["Åsa", "Bo"]).save(
        tmp_path / "a.toml"
    )
    (tmp_path / "b.toml").write_text("format = 9")
    page = visit(server.url, width=390)
    page.locator(".hero-cards .card").first.wait_for()
    page.set_input_files("#upload", tmp_path / "b.toml")
    expect(page.locator("#toasts")).to_contain_text("newer than this release")
    page.set_input_files("#upload", tmp_path / "a.toml")
    page.locator("#log li").first.wait_for()
    page.click("#start-review")
    expect(page.locator(".chart polyline")).to_have_count(2)
    expect(page.locator(".shares")).to_contain_text("Decisions by Åsa")
    accessible(page)
    page.get_by_role("button", name="Show").first.click()
    expect(page.locator("#advice")).to_contain_text("Better")
    hand = page.locator(".hand .card").count()
    page.locator(".retry").first.click()
    assert not is_over(page)
    expect(page.locator(".hand .card")).to_have_count(hand)


def test_a_puzzle_is_refuted_then_solved_and_remembered(server, visit):
    puzzle = puzzles("swedish")[0]
    state = puzzle.state()
    seat, page = state.turn, visit(f"{server.url}puzzles#{puzzle.id}", **PHONE)
    page.locator(f"[data-move='{state.legal_moves[0]}']").press("Enter")
    expect(page.locator("#coach-says")).to_contain_text("That loses")
    expect(page.locator("#log")).to_contain_text("You are the Stortok!")
    accessible(page)
    page.click("#again")
    while not state.is_over:
        move = best_play(state.view(state.turn))
        if state.turn == seat:
            assert not is_over(page)
            assert moves(page) == sorted(state.legal_moves)
            page.locator(f"[data-move='{move}']").press("Enter")
        state = state.apply(move)
    expect(page.locator("#coach-says")).to_have_text("Solved!")
    page.reload()
    expect(page.locator("#coach-where")).to_contain_text("solved")
    page.click("#browse")
    expect(page.locator(".collection .solved")).to_have_count(1)
    accessible(page)
