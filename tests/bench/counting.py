"""Exact model counts of wumpus worlds, confirmed by a row-by-row count in Python."""
import itertools
import random
from collections import Counter
from collections.abc import Iterator

from tests.bench import Figure
from tests.harness import entail, folder

SIDE = 10
Square = tuple[int, int]


def neighbours(x: int, y: int) -> list[Square]:
    around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
    return [(i, j) for i, j in around if 0 <= i < SIDE and 0 <= j < SIDE]


def sentences(felt: dict[Square, bool]) -> str:
    lines = ["~P_0_0"]
    for x, y in itertools.product(range(SIDE), repeat=2):
        lines.append(f"B_{x}_{y} <=> " + " | ".join(f"P_{i}_{j}" for i, j in neighbours(x, y)))
    lines += [f"{'' if breeze else '~'}B_{x}_{y}" for (x, y), breeze in felt.items()]
    return "\n".join(lines) + "\n"


def count_by_rows(felt: dict[Square, bool]) -> int:
    """A breeze depends on squares of the other colour only, so each colour is counted alone."""
    total = 1
    for colour in range(2):
        ways: Counter[frozenset[Square]] = Counter({frozenset(): 1})
        for y in range(SIDE + 1):
            squares = [(x, y) for x in range(SIDE) if (x + y) % 2 == colour and y < SIDE and (x, y) != (0, 0)]
            settled = [(x, y - 1) for x in range(SIDE) if (x + y) % 2 == colour and (x, y - 1) in felt]
            after: Counter[frozenset[Square]] = Counter()
            for (before, count), chosen in itertools.product(ways.items(), range(1 << len(squares))):
                pits = before | {square for i, square in enumerate(squares) if chosen >> i & 1}
                if all(felt[square] == any(near in pits for near in neighbours(*square)) for square in settled):
                    after[frozenset(pit for pit in pits if pit[1] >= y - 1)] += count
            ways = after
        total *= sum(ways.values())
    return total


def measure() -> Iterator[Figure]:
    rng = random.Random(1)
    squares = list(itertools.product(range(SIDE), range(SIDE)))
    pits = {square for square in squares[1:] if rng.random() < 0.2}
    worlds: dict[str, dict[Square, bool]] = {
        "nothing felt yet": {},
        "30 squares visited": {at: any(near in pits for near in neighbours(*at)) for at in rng.sample(squares, 30)},
        "a breeze everywhere": dict.fromkeys(squares, True),
    }
    for name, felt in worlds.items():
        with folder({"wumpus.kb": sentences(felt)}) as path:
            result = entail("models", "true", path / "wumpus.kb", "--json", "--threads", "1")
        if result.json["count"] != str(count_by_rows(felt)):
            raise RuntimeError(f"wumpus world, {name}: the count {result.json['count']} is wrong")
        yield Figure(f"count a wumpus world of 100 pits and 100 breezes, {name}", f"{result.cpu:.3f} s", "",
                     "under 1 s", result.cpu < 1)
