import re
import socket
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.pages import PHONE, accessible, first_move, is_over, moves
from tests.serving import Server, program, until


def lay_table(page, name, players):
    page.locator(".hero-cards .card").first.wait_for()
    page.click("#with-friends")
    page.fill("#host-name", name)
    page.select_option("#seats", f"{players}")
    page.keyboard.press("Tab")
    page.click("#friends .primary")
    expect(page.locator("#lobby .link-row input")).to_have_value(re.compile("/t/"))
    return page.input_value("#lobby .link-row input")


def join(page, name):
    page.fill("#guest-name", name)
    page.keyboard.press("Enter")


def test_two_browsers_play_a_game_at_one_table(server, visit):
    host = visit(server.url, permissions=["clipboard-read", "clipboard-write"])
    link = lay_table(host, "<b>Björn</b>", players=3)
    expect(host.locator("#lobby")).to_contain_text("--host 0.0.0.0")
    host.evaluate("window.real = navigator.clipboard")
    host.evaluate(
        "Object.getPrototypeOf(navigator).__defineGetter__('clipboard', () => {})"
    )  # As over HTTP.
    host.click("#lobby .link-row button")
    assert host.evaluate("real.readText()") == link
    guest = visit(link, width=390)
    join(guest, "<b>Björn</b>")
    expect(host.locator("#lobby .roster")).to_contain_text("<b>Björn</b> 2")
    accessible(host)
    host.click("#fill button")
    watcher = visit(link)
    expect(watcher.locator(".others .seat")).to_have_count(3)
    expect(watcher.locator(".hand .card")).to_have_count(0)

    guest.click("#react")
    guest.get_by_role("button", name="Hello!").click()
    expect(host.locator("#spoken")).to_contain_text("Hello!")
    while not host.locator("[data-result]").count():
        for page in (host, guest):
            if moves(page):
                first_move(page).press("Enter")
        assert not moves(watcher)
    for page in (guest, watcher):
        assert is_over(page)
    guest.click(".rematch")
    expect(host.locator("#series-title")).to_have_text("Game 2")


def test_a_seat_survives_a_reload_a_restart_and_a_change_of_device(tmp_path, warm_engine, visit):
    with Server(tmp_path) as server:
        page = visit(server.table("greedy").page)
        assert not is_over(page)
        before = moves(page)
        page.reload()
        assert not is_over(page)
        assert moves(page) == before

        server.stop(kill=True)
        expect(page.locator("#offline")).to_be_visible()
        server.start()
        expect(page.locator("#offline")).to_be_hidden()
        page.click("#open-menu")
        accessible(page)
        page.click("#move-seat")
        expect(page.locator("#link")).to_be_visible()
        phone = visit(page.input_value("#link input"), **PHONE)
        assert not is_over(phone)
        assert moves(phone) == before
        first_move(phone).press("Enter")
        expect(page.locator("#log .mine").first).to_be_attached()


def test_a_bot_plays_for_someone_who_stalls(server, visit):
    host, guest = (visit(person.page) for person in server.pair())
    host.get_by_role("button", name="Let a bot play").click()
    guest.get_by_role("button", name="I am back").click()
    expect(host.locator(".others")).not_to_contain_text("stands in")
    expect(host.locator("#log li").first).to_contain_text("Bo")


def test_behind_nginx_under_a_sub_path_as_the_manual_has_it(server, visit, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")
    location = manual.split("```nginx\n")[1].split("```")[0].replace("8036", f"{server.port}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folders = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; events {} http { access_log off;"
        + "".join(f"{folder}_temp_path {folder};" for folder in folders)
        + f"server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    command = [
        program("nginx", "/usr/sbin/nginx"),
        "-p",
        tmp_path,
        "-c",
        "nginx.conf",
        "-e",
        "stderr",
    ]
    with subprocess.Popen(command) as nginx:
        try:
            until((tmp_path / "pid").exists)
            home = f"http://127.0.0.1:{port}/stortok/"
            host = visit(home)
            link = lay_table(host, "Åsa", players=2)
            assert link.startswith(f"{home}t/")
            guest = visit(link)
            join(guest, "Bo")
            guest.click("[data-move=take]")
            expect(host.locator("#log")).to_contain_text("Bo takes")
        finally:
            nginx.terminate()
