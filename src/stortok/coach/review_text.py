"""A review's findings as sentences, for terminal and browser alike."""

from stortok.coach.decisions import Decision
from stortok.coach.hints import reason
from stortok.coach.reviews import Review
from stortok.game import Card, Move, State, View
from stortok.locale.wording import Wording


def title(decision: Decision, wording: Wording) -> str:
    """`Move 12: mistake`, by the number that a replay gives the move."""
    _ = wording.gettext
    if not decision.uncertain:
        form = _("Move {number}: {grade}")
    elif decision.is_fault:
        form = _("Move {number}: {grade}, but uncertain")
    else:
        form = _("Move {number}: too close to call")
    return form.format(number=decision.ply + 1, grade=_(decision.grade))


def fault(decision: Decision, view: View, wording: Wording) -> str:
    _ = wording.gettext

    def named(move: Move) -> str:
        if isinstance(move, Card):
            return wording.show(move)
        return _("take {card}").format(card=wording.show(view.pile[-1]))

    if decision.exact:
        form = _("Played: {move}, which loses against perfect play. Better: {best}.")
    else:
        form = _("Played: {move}, risk {risk}. Better: {best}, risk {least}.")
    sentence = form.format(
        move=named(decision.move),
        risk=wording.percent(decision.risk[decision.move]),
        best=named(decision.best),
        least=wording.percent(decision.risk[decision.best]),
    )
    why = reason(decision.hint, view, wording, instead_of=decision.move)
    if decision.uncertain:
        doubt = _("The difference may be off by {points} points, so this is not certain.")
        why = doubt.format(points=round(100 * decision.margin))
    return f"{sentence} {why}".strip()


def listed(review: Review, seat: int) -> list[Decision]:
    """The three costliest decisions; where there are fewer, those that may have been costly."""
    unsure = [d for d in review.decisions if d.seat == seat and d.uncertain and not d.is_fault]
    return (review.faults(seat) + sorted(unsure, key=lambda d: -d.added - d.margin))[:3]


def summary(review: Review, seat: int, name: str, end: State, wording: Wording) -> str:
    """How the game began for a seat, how well it chose, and how it ended."""
    _ = wording.gettext
    if review.start:
        opening = _(
            "{name} took over at move {number}, with a {risk} risk of ending as the Stortok. "
            "Earlier moves are not judged."
        )
    else:
        opening = _(
            "The deal gave {name} a {risk} risk of ending as the Stortok, where {par} is average."
        )
    opening = opening.format(
        name=name,
        number=review.start + 1,
        risk=wording.percent(review.risks[review.start][seat]),
        par=wording.percent(1 / end.players),
    )
    outcome = _outcome(review, seat, name, end, wording)
    return " ".join([opening, *_choices(review, seat, wording), outcome])


def _choices(review: Review, seat: int, wording: Wording) -> list[str]:
    _, ngettext = wording.gettext, wording.ngettext
    own = [decision for decision in review.decisions if decision.seat == seat]
    if not own:
        return [_("There was no choice to make.")]
    faults = sum(decision.is_fault and not decision.uncertain for decision in own)
    unsure = sum(decision.uncertain for decision in own)
    made = ngettext(
        "There was {count} choice to make.", "There were {count} choices to make.", len(own)
    )
    sentences = [made.format(count=len(own))]
    if faults:
        form = ngettext(
            "In {count} of them another move was clearly better.",
            "In {count} of them other moves were clearly better.",
            faults,
        )
        sentences.append(form.format(count=faults))
    else:
        sentences.append(_("No clear mistake was made."))
    if unsure:
        form = ngettext("{count} is too close to call.", "{count} are too close to call.", unsure)
        sentences.append(form.format(count=unsure))
    return sentences


def _outcome(review: Review, seat: int, name: str, end: State, wording: Wording) -> str:
    _ = wording.gettext
    if not end.hands[seat]:
        form = _("{name} got rid of every card, and is safe.")
    elif not end.is_over:
        form = _("The game is not over, and the risk for {name} now stands at {risk}.")
    elif len(end.losers) > 1:
        form = _("The game ended in a stalemate, and {name} shares the loss.")
    elif any(decision.cost for decision in review.faults(seat)):
        form = _("{name} ended as the Stortok.")
    else:
        form = _("{name} ended as the Stortok all the same.")
    return form.format(name=name, risk=wording.percent(review.risks[-1][seat]))
