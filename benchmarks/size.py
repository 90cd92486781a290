"""The short mode, which shows that a benchmark runs. Its figures mean little."""

import os
from typing import TypeVar

T = TypeVar("T")
SHORT = "BENCHMARKS_SHORT"


def sized(full: T, short: T) -> T:
    return short if os.environ.get(SHORT) else full
