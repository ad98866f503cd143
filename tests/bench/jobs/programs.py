"""The rule learners and explanation-based learning, on shapes that `foil`, `rules` and `ebl` do not try."""
import random
from collections.abc import Callable

from tests.bench.jobs import Job, Task
from tests.bench.jobs.learning import clashing, fitting, is_late, measured, parcels, right, table, wide

METHODS = ("foil", "inverse", "rules")


def firm(people: int, others: int) -> tuple[str, int]:
    """Who has a say over whom: a manager's manager, if on the board. `others` relations are beside the point."""
    draw = random.Random(1)
    boss = {person: draw.randrange(person // 2, person) for person in range(2, people)}
    board = {person for person in range(people) if draw.random() < 0.6}
    labels = {(boss[boss[person]], person): boss[boss[person]] in board for person in boss if boss[person] in boss}
    for _ in range(people):
        labels.setdefault((draw.randrange(people), draw.randrange(people)), False)
    lines = ["closed Oversees, Manages, Board" + "".join(f", Met{number}" for number in range(others)),
             *(f"Manages(P{above}, P{person})" for person, above in boss.items()),
             *(f"Board(P{person})" for person in sorted(board)),
             *(f"Met{number}(P{draw.randrange(people)}, P{draw.randrange(people)})"
               for number in range(others) for _ in range(people // 4)),
             *(f"example {'' if holds else '¬'}Oversees(P{one}, P{other})" for (one, other), holds in labels.items())]
    return "\n".join(lines), len(labels)


def overseeing(method: str, people: int, others: int, *options: str) -> Task:
    text, examples = firm(people, others)
    return Task([["learn", method, *options]], lambda got: (got["size"], right(got)) == (4, examples),
                {"firm.kb": text})


def by_people(method: str) -> Callable[[int], Task]:
    return lambda size: overseeing(method, size, 2, "--trace")


def by_predicates(method: str) -> Callable[[int], Task]:
    return lambda size: overseeing(method, 100, size)


def by_rows(method: str) -> Callable[[int], Task]:
    return lambda size: fitting(method, table(parcels(size, 8), is_late))


def with_noise(method: str) -> Callable[[int], Task]:
    return lambda size: Task([["learn", method, "--noisy", "--max-body", "2"]], lambda got: right(got) > 0.85 * size,
                             {"rows.csv": table(parcels(size, 6), is_late, 0.03)})


def upstream(method: str) -> Callable[[int], Task]:
    """Rivers of six stretches, with all pairs on each as examples."""
    def make(size: int) -> Task:
        pairs = [(river, one, other) for river in range(size) for one in range(6) for other in range(6)]
        text = "closed Feeds, Upstream\n" + "".join(f"Feeds(S{r}_{a}, S{r}_{b})\n" for r, a, b in pairs if b == a + 1)
        text += "".join(f"example {'' if a < b else '¬'}Upstream(S{r}_{a}, S{r}_{b})\n" for r, a, b in pairs)
        return Task([["learn", method, "--recursion"]], lambda got: (got["size"], right(got)) == (5, len(pairs)),
                    {"rivers.kb": text})
    return make


def long_proof(size: int) -> Task:
    text = "".join(f"Stage{n}(x) ∧ Signed{n}(x) ⇒ Stage{n + 1}(x)\nSigned{n}(Bill)\n" for n in range(size))
    return Task([["learn", "ebl"]], lambda got: got["rule"].endswith(f"Signed{size - 1}(x) ⇒ Stage{size}(x)"),
                {"bill.kb": text + f"Stage0(Bill)\nexample Stage{size}(Bill)\n"})


def many_explained(size: int) -> Task:
    text = "Liftable(x) ∧ Flat(x) ⇒ Cup(x)\n" + "".join(f"Light(x) ∧ Grip{n}(x) ⇒ Liftable(x)\n" for n in range(5))
    text += "".join(f"example Cup(O{n}): Flat(O{n}) ∧ Light(O{n}) ∧ Grip{n % 5}(O{n})\n" for n in range(size))
    return Task([["learn", "ebl", "--trace"]], lambda got: (len(got["explanations"]), got["unexplained"]) == (5, 0),
                {"cups.kb": text})


JOBS = [
    *(Job(f"learn {method} --trace, on n people", 100, by_people(method)) for method in METHODS),
    Job("learn foil, with n predicates", 1, by_predicates("foil"), power=2),
    Job("learn inverse, with n predicates", 1, by_predicates("inverse")),
    *(Job(f"learn {method}, on n rows", 300, by_rows(method)) for method in METHODS),
    *(Job(f"learn {method}, on n columns", 5, wide(method)) for method in METHODS),
    *(Job(f"learn {method} --noisy, on n rows", 300, with_noise(method)) for method in METHODS),
    *(Job(f"learn {method}, on n rows that clash", 300, clashing(method)) for method in METHODS),
    *(Job(f"learn {method} --recursion, on n rivers", 8, upstream(method)) for method in METHODS),
    *(Job(f"learn {method}, on n rows of numbers", 100, measured(method)) for method in ("foil", "rules")),
    Job("learn ebl, on a proof of n steps", 10, long_proof),
    Job("learn ebl --trace, on n examples", 50, many_explained),
]
