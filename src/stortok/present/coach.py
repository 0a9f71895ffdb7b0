"""What the page asks of the coach: hints, reviews, the tutorial and puzzles."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import reduce

from stortok.coach import hints, puzzles
from stortok.coach.review_text import fault, grade_title
from stortok.coach.reviews import Review
from stortok.coach.tutorial import Lesson, lessons
from stortok.game import PRESETS, Record, Rules, State
from stortok.locale.rules_text import rules_title
from stortok.locale.wording import Wording
from stortok.present.questions import Ask, question
from stortok.present.scene import Json, scene, sentence
from stortok.table.people import BOT_NAMES
from stortok.table.playing import TakeHint
from stortok.table.refusals import Refused, checking


@dataclass(frozen=True)
class Attempt:
    line: list[str]
    """The moves since the puzzle began."""
    move: str


@question("tables/{address}/hint")
async def hint(ask: Ask, body: TakeHint) -> Json:
    view = (await ask.host.change(ask.address, ask.key, body)).view(ask.key)
    assert view
    advice = await ask.host.think(hints.hint, view)
    return {
        "best": advice.best,
        "risk": advice.risks,
        "text": sentence(hints.recommendation(advice, view, ask.wording)),
        "basis": hints.basis(advice, ask.wording),
    }


@question("games/{address}/review")
async def review(ask: Ask) -> Json:
    made = await ask.host.review(ask.address)
    if not isinstance(made, Review):
        return {"progress": made}
    return await ask.host.aside(_findings, made, await ask.record(), ask.wording)


def _findings(made: Review, record: Record, wording: Wording) -> Json:
    states = list(record.states())
    return {
        "risks": made.risks,
        "seats": [
            {
                "share": asdict(made.share(seat)),
                "costliest": [
                    {
                        "ply": decision.ply,
                        "grade": grade_title(decision, wording),
                        "cost": decision.cost,
                        "text": sentence(fault(decision, states[decision.ply].view(seat), wording)),
                    }
                    for decision in made.costliest(seat)
                ],
            }
            for seat in range(len(record.players))
        ],
    }


@question("tutorial/{address}")
async def tutorial(ask: Ask) -> Json:
    with checking():
        rules = Rules.parse(ask.address)
    steps = [_lesson(lesson, ask.wording) for lesson in lessons(rules)]
    return {"rules": rules_title(rules, ask.wording), "lessons": steps}


def _lesson(lesson: Lesson, wording: Wording) -> Json:
    _, state = wording.gettext, lesson.state
    return {
        "title": _(lesson.title),
        "task": _(lesson.task),
        "praise": _(lesson.praise),
        "nudge": _(lesson.nudge),
        "opening": [
            _practice(shown, state.turn, wording, moved=place > 0)
            for place, shown in enumerate(lesson.opening)
        ],
        "outcomes": {
            move: _practice(state.apply(move), state.turn, wording)
            for move in filter(lesson.accepts, state.legal_moves)
        },
    }


@question("puzzles")
async def puzzle_list(ask: Ask) -> Json:
    ids = {preset: [puzzle.id for puzzle in puzzles.puzzles(preset)] for preset in PRESETS}
    return {"ids": ids, "daily": puzzles.daily(datetime.now(UTC).date()).id}


@question("puzzles/{address}")
async def puzzle(ask: Ask) -> Json:
    found = _puzzle(ask.address)
    state = found.state()
    return {
        "preset": found.rules,
        "rules": rules_title(state.rules, ask.wording),
        "scene": _practice(state, state.turn, ask.wording, moved=False) | {"hands": state.hands},
    }


@question("puzzles/{address}/attempt")
async def attempt(ask: Ask, body: Attempt) -> Json:
    start = _puzzle(ask.address).state()
    state = reduce(State.apply, body.line, start)
    if state.turn != start.turn:
        raise Refused("not_your_turn")
    if not await ask.host.engine_ready():
        return {"progress": 0}
    right, line = await ask.host.think(puzzles.attempt, state, body.move)
    return {
        "right": right,
        "moves": [after.history[-1].move for after in line],
        "scenes": [_practice(s, start.turn, ask.wording) | {"hands": s.hands} for s in line],
    }


def _puzzle(name: str) -> puzzles.Puzzle:
    if name not in puzzles.every_puzzle():
        raise Refused("not_found")
    return puzzles.every_puzzle()[name]


def _practice(state: State, seat: int | None, wording: Wording, moved: bool = True) -> Json:
    """A scene in which the learner sits among the bots."""
    bots = iter(BOT_NAMES)
    names = [wording.gettext("You") if s == seat else next(bots) for s in range(state.players)]
    return scene(state.view(seat), names, wording, moved)
