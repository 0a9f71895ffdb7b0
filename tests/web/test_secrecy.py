"""Everything that anyone is sent during whole games, searched for cards they have not seen."""

import random
from contextlib import ExitStack

import pytest

from stortok import Record
from tests.serving import Server, in_turn
from tests.support import cards_in


def test_the_search_finds_cards():
    assert cards_in('{"a":["Qh"],"b":"10♣ is no 7cab"}') == {"Qh", "Tc"}


@pytest.mark.parametrize("rules", ["french", "swedish"])
def test_nobody_is_sent_a_card_they_have_not_seen(server, rules):
    rng = random.Random(1)
    host = server.table("open", "casual", rules=rules)
    players = [host, host.invite("Bo")]
    host.press("options", hints=True, pace=0)
    everyone = [*players, host.spectator]
    sent = []  # (seat, moves made by then, text)
    with ExitStack() as stack:
        sockets = [stack.enter_context(p.socket(page)) for p in everyone for page in (None, "en")]
        while mover := in_turn(*players):
            for person in everyone:
                now = person.look()
                answers = [
                    person.ask("GET"),
                    person.ask("GET", "record"),
                    person.move("take", now["seq"] - 1),
                    person.move("fish", now["seq"]),
                ]
                if rng.random() < 0.1:
                    answers += [
                        server.http.get(f"t/{host.table}"),
                        person.press("hint", seq=now["seq"]),
                    ]
                sent += [(now["seat"], len(now["view"]["history"]), a.text) for a in answers]
            moved = mover.move(rng.choice(mover.look()["view"]["legal"]))
            sent.append((moved.json()["seat"], len(moved.json()["view"]["history"]), moved.text))
        for socket in sockets:
            for message in iter(socket.next, None):
                view = message["_page"]["scene"] if "_page" in message else message["view"]
                if view["over"]:
                    break
                plies = view["ply"] if "_page" in message else len(view["history"])
                sent.append((message["seat"], plies, str(message)))

    record = Record.loads(host.ask("GET", "record").content)
    states = list(record.states())
    assert len(sent) > 6 * len(record.moves)
    for seat, plies, text in sent:
        held = [] if seat is None else [s.hands[seat] for s in states[: plies + 1]]
        seen = set(record.moves[:plies]).union(states[0].pile, *held)
        assert cards_in(text) <= seen
        assert not any(
            secret in text for secret in (record.extra["salt"], *(p.token for p in players))
        )


def test_tokens_are_neither_stored_nor_logged(tmp_path, warm_engine):
    server = Server(tmp_path)
    host, guest = server.pair()
    with guest.socket() as socket:
        socket.next()
    server.http.post("_/link", json={"base": server.url, "path": f"t/x#seat={host.token}"})
    printed = server.stop(kill=True).encode()
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert host.table.encode() in stored
    assert not any(person.token.encode() in stored + printed for person in (host, guest))
