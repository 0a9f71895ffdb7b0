"""The pictured examples of the rules page. The rules themselves give each verdict."""

from typing import Final

from stortok.game import Card, IllegalMove, Rules, Suit, Trumps, why_not_beaten
from stortok.locale.wording import Wording
from stortok.web.protocol import Json
from stortok.web.scene import tiers

_TRUMPS: Final = Trumps(high=Suit.CLUBS)
_PAIRS: Final = ("Kh 9h", "Qd 9h", "9d 9h", "6s Ah", "6c As", "As 6c")


def examples(rules: Rules, language: str) -> Json:
    wording = Wording(language)
    beating = []
    for card, to_beat in (map(Card, pair.split()) for pair in _PAIRS):
        if reason := why_not_beaten(_TRUMPS.high, rules.beat, card, to_beat):
            text = wording.refusal(IllegalMove(reason, card, to_beat))
        else:
            text = wording.gettext("{card} beats {to_beat}").format(
                card=wording.label(card), to_beat=wording.label(to_beat)
            )
        beating.append({"cards": (to_beat, card), "beats": not reason, "text": text})
    return {"tiers": tiers(_TRUMPS), "beating": beating}
