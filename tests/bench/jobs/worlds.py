"""Closed worlds, Prolog files and chaining: a parts catalogue, a timetable and a rule book."""
import random
from collections.abc import Callable
from typing import Any

from tests.bench.jobs import Job, Task

PARTS = "inside(X,Y) :- holds(Y,X).\ninside(X,Y) :- holds(Z,X), inside(Z,Y).\nspare(X) :- holds(_,X), \\+ holds(X,_).\n"


def catalogue(size: int) -> str:
    """Part n holds parts 3n + 1 to 3n + 3."""
    return "".join(f"holds(p{(part - 1) // 3}, p{part}).\n" for part in range(1, size))


def verdict(name: str) -> Callable[[Any], bool]:
    return lambda got: bool(got["verdict"] == name)


def answers(count: int) -> Callable[[Any], bool]:
    return lambda got: len(got["answers"]) == count and got["answers_complete"]


def listing(size: int) -> Task:
    return Task([["ask", "inside(x, p0)"]], answers(size - 1), {"parts.pl": PARTS + catalogue(size)})


def negation(size: int) -> Task:
    return Task([["ask", "spare(x)"]], answers(size - (size + 1) // 3), {"parts.pl": PARTS + catalogue(size)})


def flights(size: int, goal: str, expected: str) -> Task:
    rng = random.Random(size)
    legs = [(stop, (stop + 1) % size) for stop in range(size)]
    legs += [(rng.randrange(size), rng.randrange(size)) for _ in range(3 * size)]
    text = "closed Leg, Trip\nLeg(x, y) ∨ (∃z Leg(x, z) ∧ Trip(z, y)) ⇒ Trip(x, y)\nLeg(Island, S0)\n"
    return Task([["ask", f"Trip(S1, {goal})"]], verdict(expected),
                {"flights.kb": text + "".join(f"Leg(S{a}, S{b})\n" for a, b in legs)})


def arithmetic(size: int) -> Task:
    rule = "slow(T) :- train(T,A,B), abs(B - A) mod 60 >= 30.\n"
    times = [(train * 7 % 1440, train * 13 % 1440) for train in range(size)]
    return Task([["ask", "slow(x)"]], answers(sum(abs(b - a) % 60 >= 30 for a, b in times)),
                {"trains.pl": rule + "".join(f"train(t{n}, {a}, {b}).\n" for n, (a, b) in enumerate(times))})


def strata(size: int) -> Task:
    rules = "".join(f"level{n + 1}(X) :- item(X), \\+ level{n}(X).\n" for n in range(2 * (size // 2)))
    return Task([["ask", f"level{2 * (size // 2)}(x)"]], answers(1),
                {"levels.pl": "item(a). item(b). item(c). level0(a).\n" + rules})


def chaining(method: str) -> Callable[[int], Task]:
    def make(size: int) -> Task:
        rules = "Holds(y, x) ⇒ Inside(x, y)\nInside(z, y) ∧ Holds(z, x) ⇒ Inside(x, y)\n"
        facts = "".join(f"Holds(P{(part - 1) // 3}, P{part})\n" for part in range(1, size))
        return Task([["ask", "Inside(x, P0)", "--method", method]], answers(size - 1), {"parts.kb": rules + facts})
    return make


JOBS = [
    Job("ask for all below the root of a closed tree of n parts", 1000, listing),
    Job("ask for the leaves of n parts, by negation", 1000, negation),
    Job("ask for a trip among n stops with random legs", 500, lambda size: flights(size, "S0", "entailed")),
    Job("ask for a trip that n stops do not offer", 500, lambda size: flights(size, "Island", "refuted")),
    Job("ask with Prolog arithmetic on n facts", 1000, arithmetic),
    Job("ask through n strata of negation", 100, strata),
    Job("ask --method forward on a tree of n parts", 200, chaining("forward")),
    Job("ask --method backward on a tree of n parts", 200, chaining("backward")),
]
