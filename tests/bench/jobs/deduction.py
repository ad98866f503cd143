"""Asking, running and proving, where the knowledge base is large or the questions are many."""
import random
from collections.abc import Callable, Iterable
from typing import Any

from tests.bench.jobs import Job, Task

SOCRATES = ["∀x Man(x) ⇒ Mortal(x)", "Man(Socrates)"]


def told(lines: Iterable[str]) -> dict[str, str]:
    return {"told.kb": "".join(f"{line}\n" for line in lines)}


def asked(query: str, lines: Iterable[str], verdict: str, *options: str,
          also: Callable[[Any], object] = bool) -> Task:
    return Task([["ask", query, *options]], lambda got: got["verdict"] == verdict and also(got), told(lines))


def answered(query: str, lines: Iterable[str], answers: Iterable[str]) -> Task:
    wanted = sorted(answers)
    return asked(query, lines, "entailed",
                 also=lambda got: got["answers_complete"] and sorted(one["x"] for one in got["answers"]) == wanted)


def ran(lines: Iterable[str], verdicts: list[str]) -> Task:
    return Task([["run"]], lambda got: [query["verdict"] for query in got["queries"]] == verdicts, told(lines))


def clutter(size: int) -> list[str]:
    rng = random.Random(size)
    return [f"∀x Q{rng.randrange(size)}(x) ∧ R{rng.randrange(size)}(x) ⇒ Q{rng.randrange(size)}(x) ∨ S{i}(x)"
            for i in range(size)]


def chain(size: int) -> list[str]:
    return ["P0(A)", *(f"∀x P{i}(x) ⇒ P{i + 1}(x)" for i in range(size))]


def taxonomy(size: int) -> list[str]:
    """Each class has four that exclude their neighbours, and the last half have a member each."""
    return [*(f"∀x C{i}(x) ⇒ C{(i - 1) // 4}(x)" for i in range(1, size)),
            *(f"∀x C{i}(x) ⇒ ¬C{i + 1}(x)" for i in range(1, size - 1) if i % 4),
            *(f"C{i}(I{i})" for i in range(size // 2, size))]


def corridor(size: int) -> list[str]:
    """A wumpus world one square wide, in which every tenth square is known to have no breeze."""
    return [*(f"B{i} ⇔ P{i} ∨ P{i + 2}" for i in range(size)), *(f"¬B{i}" for i in range(0, size, 10))]


def people(size: int) -> list[str]:
    return [f"A{i}" for i in range(size)]


def little_relevant(size: int) -> Task:
    return asked("Mortal(Socrates)", clutter(size) + SOCRATES, "entailed", also=lambda got: len(got["proof"]) == 5)


def long_proof(size: int) -> Task:
    return asked(f"P{size}(A)", chain(size), "entailed", "--proof", also=lambda got: len(got["proof"]) > 2 * size)


def path(size: int) -> Task:
    rules = ["∀x, y Edge(x, y) ⇒ Path(x, y)", "∀x, y, z Edge(x, y) ∧ Path(y, z) ⇒ Path(x, z)",
             "∀x, y Edge(x, y) ⇒ Up(x, y) ∨ Down(x, y)"]
    return asked(f"Path(A0, A{size})", rules + [f"Edge(A{i}, A{i + 1})" for i in range(size)], "entailed")


def keys(size: int) -> Task:
    rules = [f"distinct {', '.join(people(size))}", "∀x, y, z Owns(x, z) ∧ Owns(y, z) ⇒ x = y"]
    return asked("Owns(A1, B2)", rules + [f"Owns(A{i}, B{i})" for i in range(size)], "refuted")


def equations(size: int) -> Task:
    return asked(f"P(A{size})", ["P(A0)", *(f"A{i} = A{i + 1}" for i in range(size))], "entailed")


def by_cases(size: int) -> Task:
    rules = ["∀x Man(x) ⇒ Old(x) ∨ Young(x)", "∀x Old(x) ∨ Young(x) ⇒ Mortal(x)"]
    return answered("Mortal(x)", rules + [f"Man({name})" for name in people(size)], people(size))


def sums(size: int) -> Task:
    facts = [f"Price(A{i}, {i % 97}); Tax(A{i}, {i % 13})" for i in range(size)]
    return answered("Dear(x)", ["∀x, y, z Price(x, y) ∧ Tax(x, z) ∧ y + z > 40 ⇒ Dear(x)", *facts],
                    (f"A{i}" for i in range(size) if i % 97 + i % 13 > 40))


def siblings(size: int) -> Task:
    rules = [f"distinct {', '.join(people(size))}", "∀x, y, z Parent(z, x) ∧ Parent(z, y) ∧ x ≠ y ⇒ Sibling(x, y)"]
    return answered("∃y Sibling(?x, y)", rules + [f"Parent(A{i // 2}, A{i})" for i in range(1, size)], people(size)[2:])


def members(size: int) -> Task:
    return answered("C0(x)", taxonomy(size), (f"I{i}" for i in range(size // 2, size)))


def closed_domain(size: int) -> Task:
    closure = "∀x " + " ∨ ".join(f"x = {name}" for name in people(size))
    return asked("P(B)", [closure, *(f"P({name})" for name in people(size))], "entailed")


def cycle(size: int) -> Task:
    rules = ["∀x, y, z Less(x, y) ∧ Less(y, z) ⇒ Less(x, z)", "∀x ¬Less(x, x)"]
    return asked("Rains", rules + [f"Less(A{i}, A{(i + 1) % size})" for i in range(size)], "inconsistent",
                 also=lambda got: len(got["core"]) == size + 2)


def small_core(size: int) -> Task:
    return asked("Rains", [*clutter(size), *SOCRATES, "¬Mortal(Socrates)"], "inconsistent",
                 also=lambda got: len(got["core"]) == 3)


def long_core(size: int) -> Task:
    return asked("Rains", [*chain(size), f"¬P{size}(A)"], "inconsistent",
                 also=lambda got: got["core_minimal"] and len(got["core"]) == size + 2)


def counted(size: int) -> Task:
    return asked("P0", (f"P{i} ⇒ P{i + 1}" for i in range(size)), "undetermined", "--method", "table",
                 also=lambda got: (got["count"], got["knowledge_count"]) == ("1", str(size + 2)))


def colouring(size: int) -> Task:
    """No edge joins two nodes that are equal modulo 3, and the colours can be swapped."""
    rng = random.Random(size)
    edges = [(rng.randrange(size), rng.randrange(size)) for _ in range(2 * size)]
    rules = ["∀x Red(x) ∨ Green(x) ∨ Blue(x)",
             *(f"∀x, y Edge(x, y) ∧ {colour}(x) ⇒ ¬{colour}(y)" for colour in ("Red", "Green", "Blue"))]
    return asked("Red(A1)", rules + [f"Edge(A{a}, A{b})" for a, b in edges if a % 3 != b % 3], "undetermined")


def memberships(size: int) -> Task:
    queries = [f"ask C0(I{i})" for i in range(size // 2, size)]
    return ran(taxonomy(size) + queries, ["entailed"] * len(queries))


def squares(size: int) -> Task:
    return ran(corridor(size) + [f"ask P{i}" for i in range(10)],
               ["refuted" if i in (0, 2) else "undetermined" for i in range(10)])


def in_turn(size: int) -> Task:
    return ran((f"∀x Man{i}(x) ⇒ Mortal{i}(x)\nMan{i}(A{i})\nask Mortal{i}(A{i})" for i in range(size)),
               ["entailed"] * size)


def proved(formulas: Iterable[str], status: str, evidence: str) -> Task:
    return Task([["prove", "problem.p", "--proof"]], lambda got: got["status"] == status and got[evidence],
                beside={"problem.p": "".join(f"fof(f{i}, {formula}).\n" for i, formula in enumerate(formulas))})


def theorem(size: int) -> Task:
    steps = (f"axiom, ! [X] : (p{i}(X) => p{i + 1}(X))" for i in range(size))
    return proved(["axiom, p0(a)", *steps, f"conjecture, p{size}(a)"], "Theorem", "derivation")


def reachable(size: int) -> Task:
    rules = ["axiom, ! [X, Y] : (e(X, Y) => p(X, Y))", "axiom, ! [X, Y, Z] : ((e(X, Y) & p(Y, Z)) => p(X, Z))"]
    edges = (f"axiom, e(c{i}, c{i + 1})" for i in range(size))
    return proved([*edges, *rules, f"conjecture, p(c0, c{size})"], "Theorem", "derivation")


def model(size: int) -> Task:
    edges = (f"axiom, e(c{i}, c{i + 1})" for i in range(size))
    return proved([*edges, "axiom, ! [X, Y] : (e(X, Y) => ~ e(Y, X))"], "Satisfiable", "model")


JOBS = [
    Job("ask, beside n sentences that do not matter", 100, little_relevant),
    Job("ask --proof, along n implications", 100, long_proof),
    Job("ask, about a stranger to a taxonomy of n classes", 50,
        lambda size: asked("C7(Zed)", taxonomy(size), "undetermined")),
    Job("ask, for a path of n edges in an open world", 100, path),
    Job("ask, with a key among n distinct names", 50, keys),
    Job("ask, through n equations", 50, equations),
    Job("ask, for n answers by cases", 50, by_cases),
    Job("ask, for answers among n sums", 50, sums),
    Job("ask, for siblings among n distinct names", 50, siblings),
    Job("ask, for the members of a taxonomy of n classes", 100, members),
    Job("ask, in a domain of n names", 20, closed_domain),
    Job("ask, with a transitive cycle of n facts", 3, cycle, power=2),
    Job("ask, with a core of three among n statements", 100, small_core),
    Job("ask, with a core of n statements", 50, long_core),
    Job("ask --method table, over n symbols", 50, counted),
    Job("ask, about the colours of n nodes", 50, colouring),
    Job("run, n/2 queries on a taxonomy of n classes", 30, memberships),
    Job("run, ten queries on n equivalences", 50, squares),
    Job("run, n queries with statements between them", 50, in_turn),
    Job("prove --proof, along n implications", 100, theorem),
    Job("prove --proof, a path of n edges", 100, reachable),
    Job("prove --proof, a model of n facts", 100, model),
]
