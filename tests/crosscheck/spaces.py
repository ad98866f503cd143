"""Version spaces and votes against plain enumeration, on more tasks than the tests have time for."""
from collections.abc import Iterator

from tests import enumeration

SEEDS = range(1000, 2000)


def compare() -> Iterator[str]:
    for seed in SEEDS:
        try:
            enumeration.compare(seed)
        except AssertionError as difference:
            yield str(difference)
    print(f"Version spaces: {len(SEEDS)} tasks")
