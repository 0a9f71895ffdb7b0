"""The figures of the strategy page. benchmarks/strategy.py measures them."""

import json
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def measurements() -> Any:
    return json.loads((files("stortok.coach") / "data" / "strategy.json").read_text())
