"""A game gone through decision by decision. docs/coach.md describes the result."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Final

from stortok.coach.hints import Hint
from stortok.engine.availability import require
from stortok.game import Move, Record, State, View
from stortok.game.series import loss
from stortok.game.text import N_
from stortok.network.evaluate import seat_risk

# The best of several noisy figures flatters itself, hence more than the usual two.
_ERRORS_OF_NOISE: Final = 3
_GRADES: Final = ((0.25, N_("blunder")), (0.1, N_("mistake")), (0.04, N_("inaccuracy")))


@dataclass(frozen=True)
class Decision:
    ply: int
    seat: int
    move: Move
    best: Move
    risk: dict[Move, float]
    exact: bool
    grade: str
    cost: float
    """The risk that the move added over the best one; 0 if that is within the noise."""

    @property
    def hint(self) -> Hint:
        return Hint(self.best, self.risk, self.exact)


@dataclass(frozen=True)
class Share:
    """How a seat came from par to its result: `par + decisions + rest == result`."""

    par: float
    decisions: float
    rest: float
    result: float


@dataclass(frozen=True)
class Review:
    decisions: list[Decision]
    risks: list[list[float]]
    """At the deal and after each move, each seat's risk as that seat could see it."""

    def costliest(self, seat: int) -> list[Decision]:
        faults = [d for d in self.decisions if d.seat == seat and d.grade not in ("best", "good")]
        return sorted(faults, key=lambda decision: -decision.cost)[:3]

    def share(self, seat: int) -> Share:
        par, result = 1 / len(self.risks[0]), self.risks[-1][seat]
        own = sum(decision.cost for decision in self.decisions if decision.seat == seat)
        return Share(par, own, result - par - own, result)

    def as_dict(self) -> dict[str, Any]:
        shares = [asdict(self.share(seat)) for seat in range(len(self.risks[0]))]
        return {**asdict(self), "seats": shares, "opponents": "expert"}

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> Review:
        decisions = [
            Decision(**fields | {key: Move(fields[key]) for key in ("move", "best")})
            for fields in stored["decisions"]
        ]
        return Review(decisions, stored["risks"])


def review(record: Record, progress: Callable[[float], object] = lambda done: None) -> Review:
    """Raises `NoEngine` where Numba is missing."""
    require("a review")
    decisions, risks = [], []
    for ply, state in enumerate(record.states()):
        view, decision = state.view(state.turn), None
        if ply < len(record.moves) and len(view.legal_moves) > 1:
            decisions.append(decision := judge(view, record.moves[ply]))
        risks.append([round(risk, 4) for risk in _seat_risks(state, decision)])
        progress((ply + 1) / (len(record.moves) + 1))
    return Review(decisions, risks)


def judge(view: View, move: Move) -> Decision:
    from stortok.engine.risks import assess

    assert view.seat is not None
    assessment = assess(view)
    risk = {legal: round(risk, 4) for legal, risk in assessment.risks.items()}
    added = round(risk[move] - risk[assessment.best], 4)
    cost = added if added > _ERRORS_OF_NOISE * assessment.errors[move] else 0.0
    faults = (name for least, name in _GRADES if cost >= least)
    grade = next(faults, "good" if added > 0 else "best")
    return Decision(
        len(view.history), view.seat, move, assessment.best, risk, assessment.exact, grade, cost
    )


def _seat_risks(state: State, decision: Decision | None) -> list[float]:
    seats = range(state.players)
    wins = _wins_by_force(state.view(state.turn), decision)
    if wins is None:
        return [seat_risk(state.view(seat)) for seat in seats]
    losers = [seat for seat in seats if state.hands[seat] and (seat == state.turn) != wins]
    return [loss(seat, losers) for seat in seats]


def _wins_by_force(view: View, decision: Decision | None) -> bool | None:
    """For the seat in turn; None unless the ending is solved."""
    from stortok.engine.endings import solve

    if decision:
        return decision.risk[decision.best] == 0 if decision.exact else None
    solution = solve(view, nodes=200_000)
    return None if not solution or solution.unsettled else bool(solution.winning)
