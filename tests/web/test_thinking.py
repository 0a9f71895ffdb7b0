"""The server when all its thinkers are taken."""

import asyncio
import threading

import pytest

from stortok import State
from stortok.bots.live import Choice
from stortok.table.refusals import Refused
from stortok.table.table import BotTurn
from stortok.web.rooms import thinking

VIEW = State.deal(3, seed=7).apply("take").view(1)


def with_thinkers(scenario):
    gate, thinkers = threading.Event(), thinking.Thinkers()
    try:
        asyncio.run(asyncio.wait_for(scenario(thinkers, gate), 60))
    finally:
        gate.set()
        thinkers.close()


def test_a_full_coach_refuses_at_once_while_bots_play_on_and_then_recovers():
    async def scenario(thinkers, gate):
        waiting = [asyncio.create_task(thinkers.coach(gate.wait)) for _ in range(20)]
        await asyncio.sleep(0)
        with pytest.raises(Refused, match="busy"):
            await thinkers.coach(gate.wait)
        assert (await thinkers.choose(BotTurn("greedy", VIEW, None, 0))).move == VIEW.legal_moves[0]
        gate.set()
        assert all(await asyncio.gather(*waiting))
        assert await thinkers.coach(lambda: "advice") == "advice"

    with_thinkers(scenario)


def test_queued_searches_think_less_and_quick_bots_do_not_wait_for_them(monkeypatch):
    async def scenario(thinkers, gate):
        def choose(bot, view, seed, effort=1):
            if bot == "master":
                gate.wait()
            return Choice(view.legal_moves[0], hurried=effort < 1)

        monkeypatch.setattr(thinking, "choose_live", choose)
        master = BotTurn("master", VIEW, None, 0)
        searches = [asyncio.create_task(thinkers.choose(master)) for _ in range(100)]
        assert not (await thinkers.choose(master._replace(bot="casual"))).hurried
        assert not any(search.done() for search in searches)
        gate.set()
        assert sum(choice.hurried for choice in await asyncio.gather(*searches)) > 50
        assert not (await thinkers.choose(master)).hurried

    with_thinkers(scenario)
