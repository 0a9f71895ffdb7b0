import pytest
from websockets.exceptions import ConnectionClosed

from stortok import Record
from tests.serving import Server, until


def test_only_the_host_fills_seats_and_removes_people(server):
    host = server.table("open", "open", "open")
    guest, gatecrasher = host.invite("Bo"), host.invite("Cai")
    assert guest.press("remove", person=2).status_code == 403
    assert guest.press("fill", bot="greedy").status_code == 403
    assert host.press("remove", person=0).status_code == 422
    assert host.press("remove", person=2).is_success
    assert host.look()["players"][1]["open"]
    assert gatecrasher.ask("GET").status_code == 401
    host.press("fill", bot="greedy")
    dealt = host.look()
    assert [player["bot"] for player in dealt["players"]] == [None, "greedy", "greedy", None]
    assert dealt["view"]["stock_size"] == 15


def test_someone_removed_in_play_sees_no_more_than_a_spectator(server):
    host, guest = server.pair()
    with guest.socket() as socket:
        assert socket.next()["view"]["hand"]
        host.press("remove", person=1)
        assert socket.next()["view"]["hand"] == []
    assert host.finish()["view"]["over"]


def test_leaving_hands_the_seat_to_a_bot_and_the_table_to_a_guest(server):
    host, guest = server.pair()
    assert host.ask("POST", "leave").status_code == 204
    assert host.ask("GET").status_code == 401
    assert guest.look()["players"][0]["host"]
    guest.move()
    assert guest.press("undo", seq=guest.await_turn()["seq"]).status_code == 403
    assert guest.finish()["view"]["over"]


def test_a_bot_stands_in_until_the_person_returns(server):
    host, guest = server.pair()
    seq = host.look()["seq"]
    assert host.spectator.press("stand-in", seq=seq).status_code == 401
    until(lambda: host.press("stand-in", seq=seq).status_code == 200)
    assert host.await_turn()["players"][0]["away"]
    with guest.socket():
        until(lambda: not host.look()["players"][0]["away"])
        host.move()
    guest.ask("POST", "leave")
    host.finish()
    assert Record.loads(host.ask("GET", "record").content).extra["stand_ins"] == [0]


def test_nobody_is_replaced_before_their_time(tmp_path, warm_engine):
    with Server(tmp_path, "--limit", "gone_seconds=600") as server:
        host, _ = server.pair()
        assert host.press("stand-in", seq=host.look()["seq"]).json()["reason"] == "not_stalled"


def test_undo_alone_against_bots_is_noted_in_the_record(server):
    host = server.table("greedy", "greedy")
    before = host.await_turn()
    assert host.press("undo", seq=before["seq"]).status_code == 403
    host.move()
    later = host.await_turn()
    host.press("undo", seq=later["seq"])
    undone = host.look()
    assert undone["view"] == before["view"]
    assert undone["seq"] > later["seq"]
    assert host.press("undo", seq=host.finish()["seq"]).status_code == 403
    assert Record.loads(host.ask("GET", "record").content).extra["undo"] is True


def test_a_reaction_reaches_the_page_and_makes_no_move_stale(server):
    host, guest = server.pair()
    with guest.socket(page="en") as socket:
        seq = socket.next()["seq"]
        assert host.press("react", reaction="buy my coins").status_code == 422
        host.press("react", reaction="oops")
        assert socket.next()["_page"]["reaction"] == {"seat": 1, "name": "oops"}
    assert 429 in [host.press("react", reaction="oops").status_code for _ in range(20)]
    assert guest.move("take", seq).status_code == 200


def test_deleting_a_table_takes_its_games_and_closes_its_sockets(server):
    host, guest = server.pair()
    assert guest.ask("DELETE").status_code == 403
    guest.ask("POST", "leave")
    host.finish()
    mine = {"addresses": [host.table]}
    (game,) = server.http.post("_/my-games", json=mine).json()["games"]
    assert server.http.get(f"g/{game['game']}").status_code == 200
    with host.socket() as socket:
        socket.next()
        assert host.ask("DELETE").status_code == 204
        with pytest.raises(ConnectionClosed):
            socket.next()
    assert host.ask("GET").status_code == host.ask("GET", "record").status_code == 404
    assert server.http.get(f"g/{game['game']}").status_code == 404
    assert server.http.post("_/my-games", json=mine).json() == {"tables": [], "games": []}
