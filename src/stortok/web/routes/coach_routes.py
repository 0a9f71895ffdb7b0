"""Hints, reviews, the tutorial and puzzles. Private to the page."""

import asyncio
from dataclasses import asdict
from datetime import UTC, datetime
from functools import reduce

from fastapi import APIRouter, Request, Response
from pydantic import Field

from stortok.coach import hints, puzzles
from stortok.coach.review_text import fault, grade_title
from stortok.coach.reviews import Review
from stortok.coach.tutorial import Lesson, lessons
from stortok.game import PRESETS, Record, State
from stortok.locale.rules_text import rules_title
from stortok.locale.wording import Wording
from stortok.web.protocol import Json, view_of
from stortok.web.refusals import Refused
from stortok.web.rooms.thinking import engine_ready
from stortok.web.routes.api import seated
from stortok.web.routes.game_routes import record_at
from stortok.web.routes.requests import (
    AtSeq,
    Body,
    answer,
    body_of,
    checked_rules,
    language_of,
    rooms_of,
)
from stortok.web.scene import page_wording, scene, sentence
from stortok.web.table import BOT_NAMES

router = APIRouter(prefix="/_")


class Attempt(Body):
    line: list[str] = Field(max_length=200)
    """The moves since the puzzle began."""
    move: str


@router.post("/tables/{address}/hint")
async def hint(request: Request, address: str) -> Response:
    room, who = await seated(request, address)
    seq = (await body_of(request, AtSeq)).seq
    await room.change(lambda table: table.hinted(table.chair_of(who), seq))
    view = view_of(room.table, room.table.chair_of(who))
    assert view
    advice = await rooms_of(request).thinkers.coach(lambda: hints.hint(view))
    wording = page_wording(language_of(request))
    return answer(
        {
            "best": advice.best,
            "risk": advice.risks,
            "text": sentence(hints.recommendation(advice, view, wording)),
            "basis": hints.basis(advice, wording),
        }
    )


@router.post("/games/{address}/review")
async def review(request: Request, address: str) -> Response:
    made = await rooms_of(request).reviews.get(address)
    if not isinstance(made, Review):
        return answer({"progress": made}, 202)
    record, wording = await record_at(request, address), page_wording(language_of(request))
    return answer(await asyncio.to_thread(_findings, made, record, wording))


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


@router.get("/tutorial")
async def tutorial(request: Request, rules: str = "french") -> Response:
    chosen, wording = checked_rules(rules), page_wording(language_of(request))
    steps = [_lesson(lesson, wording) for lesson in lessons(chosen)]
    return answer({"rules": rules_title(chosen, wording), "lessons": steps})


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


@router.get("/puzzles")
async def puzzle_list() -> Response:
    ids = {preset: [puzzle.id for puzzle in puzzles.puzzles(preset)] for preset in PRESETS}
    return answer({"ids": ids, "daily": puzzles.daily(datetime.now(UTC).date()).id})


@router.get("/puzzles/{name}")
async def puzzle(request: Request, name: str) -> Response:
    found, wording = _puzzle(name), page_wording(language_of(request))
    state = found.state()
    return answer(
        {
            "preset": found.rules,
            "rules": rules_title(state.rules, wording),
            "scene": _practice(state, state.turn, wording, moved=False) | {"hands": state.hands},
        }
    )


@router.post("/puzzles/{name}")
async def attempt(request: Request, name: str) -> Response:
    body, start = await body_of(request, Attempt), _puzzle(name).state()
    state = reduce(State.apply, body.line, start)
    if state.turn != start.turn:
        raise Refused("not_your_turn")
    if not await engine_ready():
        return answer({"progress": 0}, 202)
    right, line = await rooms_of(request).thinkers.coach(lambda: puzzles.attempt(state, body.move))
    wording = page_wording(language_of(request))
    return answer(
        {
            "right": right,
            "moves": [after.history[-1].move for after in line],
            "scenes": [_practice(s, start.turn, wording) | {"hands": s.hands} for s in line],
        }
    )


def _puzzle(name: str) -> puzzles.Puzzle:
    if name not in puzzles.every_puzzle():
        raise Refused("not_found")
    return puzzles.every_puzzle()[name]


def _practice(state: State, seat: int | None, wording: Wording, moved: bool = True) -> Json:
    """A scene in which the learner sits among the bots."""
    bots = iter(BOT_NAMES)
    names = [wording.gettext("You") if s == seat else next(bots) for s in range(state.players)]
    return scene(state.view(seat), names, wording, moved)
