import pytest

from stortok import Rules
from stortok.locale.wording import Wording
from stortok.table.refusals import Refused, checking


def test_unknown_rules_are_refused_in_plain_words():
    with pytest.raises(Refused) as refused, checking():
        Rules.parse("danish")
    assert refused.value.body(Wording("en")) == {
        "reason": "bad_request",
        "detail": 'Unknown rules "danish"; the presets are french and swedish.',
    }
