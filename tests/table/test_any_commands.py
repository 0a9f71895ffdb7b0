"""Whatever anyone asks of a table, in whatever order."""

import json
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from stortok import IllegalMove, Rules
from stortok.game.deck import shuffled
from stortok.present.scene import page_wording
from stortok.present.snapshot import Snapshot
from stortok.table import playing, presence, seating
from stortok.table.game import Deal
from stortok.table.refusals import Refused
from stortok.table.step import step
from stortok.table.stored import from_stored, to_stored
from stortok.table.table import Table
from tests.support import cards_in

KEYS = ["host", "b", "c", "d"]
keys, ids = st.sampled_from(KEYS), st.integers(0, 8)
bots = st.sampled_from(["greedy", "random"])


class Evening(RuleBasedStateMachine):
    @initialize(others=st.lists(st.sampled_from(["open", "greedy"]), min_size=1, max_size=4))
    def lay(self, others):
        self.table, self.now, self.ended, self.events = Table("t", Rules(lead="hand")), 0, 0, []
        self.do("host", seating.Lay(["Åsa"], others))

    def do(self, key, command):
        self.now += 1
        deal = Deal(shuffled(self.now), f"game{self.now}", "salt")
        self.table, self.events = step(self.table, key, command, self.now, deal)
        self.ended += sum(event.kind == "ended" for event in self.events)

    def ask(self, key, command):
        with suppress(Refused, IllegalMove):
            self.do(key, command)

    @rule(key=keys, kind=st.sampled_from([playing.Undo, playing.TakeHint, presence.StandIn]))
    def press(self, key, kind):
        self.ask(key, kind(self.table.seq))

    @rule(key=keys, kind=st.sampled_from([presence.Return, presence.Connect, seating.Leave]))
    def come_or_go(self, key, kind):
        self.ask(key, kind())

    @rule(key=keys, name=st.sampled_from(["Bo", "Bo 2", "Räven"]))
    def join(self, key, name):
        if not self.table.people_of(key):
            self.ask(key, seating.Join(name))

    @rule(key=keys, person=ids)
    def remove(self, key, person):
        self.ask(key, seating.Remove(person))

    @rule(key=keys, bot=bots)
    def deal(self, key, bot):
        self.ask(key, seating.FillWithBots(bot))
        self.ask(key, seating.Rematch(self.table.seq))

    @rule(key=keys, move=st.sampled_from(["take", "6c", "As", "fish"]), late=st.booleans())
    def try_a_move(self, key, move, late):
        self.ask(key, playing.Play(self.table.seq - late, move))

    @rule()
    def wait(self):
        self.now += 100

    @rule(moves=st.sampled_from([1, 5, 300]), seed=ids)
    def whoever_is_in_turn_can_play(self, moves, seed):
        for _ in range(moves):
            table = self.table
            if turn := table.bot_turn():
                self.do(None, playing.BotPlay(table.seq, turn.view.legal_moves[0]))
            elif person := table.in_turn:
                legal = table.view(person.key).legal_moves
                self.do(person.key, playing.Play(table.seq, Random(seed).choice(legal[:2])))
            assert self.table.seq == table.seq + bool(table.in_turn)

    @invariant()
    def each_game_is_one_loss(self):
        people = self.table.people.values()
        assert sum(person.losses for person in people) == pytest.approx(self.ended)
        assert all(person.losses <= person.games <= self.ended for person in people)

    @invariant()
    def there_is_a_host_and_a_next_game(self):
        table = self.table
        assert table.people[table.host].key or not any(p.key for p in table.people.values())
        lineup = [id for id in table.lineup if id is not None]
        assert len(set(lineup)) == len(lineup) <= 5
        assert all(table.people[id].key or table.people[id].bot for id in lineup)

    @invariant()
    def nobody_is_shown_anothers_cards(self):
        if not (game := self.table.game):
            return
        state, snapshot = game.state, Snapshot(self.table, self.events, self.now)
        for key in [*KEYS, None]:
            seats = [seat for seat, person in enumerate(self.table.seated) if person.key == key]
            own = [card for seat in seats if key for card in state.view(seat).received]
            public = [state.view(None).turned, *(ply.move for ply in state.history)]
            told = [snapshot.for_program(key), snapshot.for_page(key, page_wording("en"), True)]
            assert cards_in(json.dumps(told)) <= {*own, *public}

    @invariant()
    def it_survives_being_stored(self):
        stored = json.loads(json.dumps(to_stored(self.table)))
        assert from_stored(stored, self.table.terms, self.now) == self.table


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    derandomize=True, database=None, deadline=None, max_examples=40, stateful_step_count=40
)


def test_the_table_loads_no_host():
    code = "import sys, stortok.table.seating, stortok.table.playing, stortok.table.stored;"
    run = subprocess.run([sys.executable, "-c", code + "print(*sys.modules)"], capture_output=True)
    loaded = set(run.stdout.decode().split())
    assert "stortok.table.step" in loaded
    assert not {"fastapi", "sqlite3", "asyncio", "rich", "numba"} & loaded
