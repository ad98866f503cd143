"""The attribute learners, on tables and descriptions of the shapes that `spaces` and `trees` do not try."""
import random
from collections.abc import Callable
from typing import Any

from tests.bench.jobs import Job, Task

Row = list[str]


def parcel(draw: random.Random, columns: int, values: int) -> Row:
    return [f"k{draw.randrange(values)}" for _ in range(columns)]


def is_late(row: Row) -> bool:
    return (row[0] == "k0" and row[1] != "k1") or (row[2] == "k1" and row[3] == "k2")


def is_fragile(row: Row) -> bool:
    return row[0] == "k0" and row[1] == "k1"


def table(rows: list[Row], concept: Callable[[Row], bool], noise: float = 0) -> str:
    draw = random.Random(2)
    header = [f"c{number}" for number in range(len(rows[0]))] + ["goal"]
    marked = [[*row, "yes" if concept(row) != (draw.random() < noise) else "no"] for row in rows]
    return "".join(",".join(row) + "\n" for row in [header, *marked])


def parcels(count: int, columns: int = 10, values: int = 3) -> list[Row]:
    draw = random.Random(1)
    return [parcel(draw, columns, values) for _ in range(count)]


def right(got: Any, key: str = "counts") -> int:
    return int(got[key]["true_positive"] + got[key]["true_negative"])


def fitting(method: str, text: str, *options: str) -> Task:
    """The result must get every row right."""
    return Task([["learn", method, *options]], lambda got: right(got) == text.count("\n") - 1, {"rows.csv": text})


def wide(method: str) -> Callable[[int], Task]:
    return lambda size: fitting(method, table(parcels(400, size), is_fragile))


def with_gaps(method: str) -> Callable[[int], Task]:
    def make(size: int) -> Task:
        draw = random.Random(3)
        rows = [row[:4] + ["?" if draw.random() < 0.2 else cell for cell in row[4:]] for row in parcels(size)]
        text = table(rows, is_fragile if method == "version-space" else is_late)
        return Task([["learn", method, "--test", "later.csv", "--save", "learned.kb"]],
                    lambda got: right(got) == right(got, "test_counts") == size,
                    {"rows.csv": text}, {"later.csv": text})
    return make


def measured(method: str) -> Callable[[int], Task]:
    def make(size: int) -> Task:
        draw = random.Random(4)
        rows = [[f"{draw.uniform(0, 90):.2f}" for _ in range(3)] for _ in range(size)]
        return fitting(method, table(rows, lambda row: 20 < float(row[0]) < 70 and float(row[1]) > 30))
    return make


def noisy(method: str) -> Callable[[int], Task]:
    return lambda size: fitting(method, table(parcels(size, 14, 6), is_late, 0.05))


def clashing(method: str) -> Callable[[int], Task]:
    return lambda size: Task([["learn", method]], lambda got: got["verdict"] == "none",
                             {"rows.csv": table(parcels(size, 4), is_late, 0.1)})


def many_valued(size: int) -> Task:
    rows = [[f"town{number % (size // 8)}", *row] for number, row in enumerate(parcels(size, 5))]
    return fitting("relevance", table(rows, lambda row: row[0][-1] in "147"))


def negatives_first(size: int) -> Task:
    text = table(sorted(parcels(size), key=is_fragile), is_fragile)
    return Task([["learn", "version-space", "--trace"]],
                lambda got: got["specific"] == got["steps"][-1]["specific"] == [{"c0": "k0", "c1": "k1"}],
                {"rows.csv": text})


def derived(size: int) -> Task:
    """The background defines n predicates, of which the last is the concept."""
    laws = [f"∀x Kind{number}(x) ⇔ Mark{number % 5}(x) ∧ ¬Mark{(number + 1) % 5}(x)\n" for number in range(size)]
    laws.append("∀x Sound(x) ⇔ Mark0(x) ∧ Mark1(x) ∧ Mark2(x)\n")
    examples = [f"example {'' if bits & 7 == 7 else '¬'}Passes(Part{bits}): "
                + " ∧ ".join(f"{'' if bits >> mark & 1 else '¬'}Mark{mark}(Part{bits})" for mark in range(5)) + "\n"
                for bits in range(32)]
    return Task([["learn", "tree"]], lambda got: got["hypothesis"] == "∀x Passes(x) ⇔ Sound(x)",
                {"parts.kb": "".join(laws + examples)})


def told(size: int) -> Task:
    text = "Nation(x, n) ≻ Speaks(x, l)\nBorn(x, y) ∧ In(y, z) ⇒ Nation(x, z)\n"
    text += "".join(f"In(Town{town}, Land{town % 6})\n" for town in range(12))
    text += "".join(f"example Speaks(P{n}, Tongue{n % 3}): Born(P{n}, Town{n % 12})\n" for n in range(size))
    return Task([["learn", "relevance"]], lambda got: (got["rules"], right(got)) == (6, size), {"people.kb": text})


JOBS = [
    *(Job(f"learn {method}, on n columns", 10, wide(method)) for method in ("version-space", "current-best", "tree")),
    *(Job(f"learn {method} --test --save, on n rows with unknown cells", 500, with_gaps(method))
      for method in ("version-space", "current-best", "tree", "relevance")),
    *(Job(f"learn {method}, on n rows of numbers", 200, measured(method))
      for method in ("version-space", "current-best", "tree")),
    Job("learn current-best, on n noisy rows", 100, noisy("current-best"), power=2),
    *(Job(f"learn {method}, on n noisy rows", 100, noisy(method)) for method in ("tree", "relevance")),
    *(Job(f"learn {method}, on n rows that clash", 500, clashing(method)) for method in ("current-best", "relevance")),
    Job("learn version-space --trace, on n rows with the negative ones first", 200, negatives_first),
    Job("learn tree, with n derived predicates", 10, derived),
    Job("learn relevance, on n rows with an eighth as many values", 240, many_valued),
    Job("learn relevance, on n examples whose values are derived", 24, told),
]
