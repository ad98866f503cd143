"""The step-by-step commands, `compare`, `models` and `convert`."""
import random
from collections.abc import Callable

from tests.bench.jobs import Job, Task


def clauses(size: int) -> Task:
    sentence = " & ".join(f"(all x (P{i}(x) -> exists y (R{i}(x, y) & Q(y))))" for i in range(size))
    return Task([["cnf", sentence, "--trace"]], lambda got: len(got["clauses"]) == 2 * size and len(got["steps"]) == 5)


def compact_clauses(size: int) -> Task:
    sentence = " | ".join(f"(A{i} & B{i})" for i in range(size))
    return Task([["cnf", sentence, "--compact"]], lambda got: size < len(got["clauses"]) <= 2 * size + 24)


def wide_unifier(size: int) -> Task:
    left = ", ".join(f"F(x{i}, B{i})" for i in range(size))
    right = ", ".join(f"F(A{i}, y{i})" for i in range(size))
    wanted = {f"{variable}{i}": f"{value}{i}" for i in range(size) for variable, value in [("x", "A"), ("y", "B")]}
    return Task([["unify", f"P({left})", f"P({right})", "--trace"]], lambda got: got["unifier"] == wanted)


def exponential_unifier(size: int) -> Task:
    left, right = (", ".join(part.format(i, i + 1) for i in range(size)) for part in ["x{1}", "F(x{0}, x{0})"])
    return Task([["unify", f"P({left})", f"P({right})"]],
                lambda got: len(got["unifier"]) == size and got["unifier"]["x1"] == "F(x0, x0)")


def trains(size: int) -> Task:
    """A train has the square root of `size` cars. Both have every kind that the second has."""
    rng = random.Random(size)
    kinds = [(rng.randrange(4), rng.randrange(3)) for _ in range(round(size ** 0.5))]

    def train(name: str, cars: list[tuple[int, int]]) -> str:
        return f"East({name}) <- " + " & ".join(
            f"Has({name}, {name}{i}) & Shape({name}{i}, S{shape}) & Load({name}{i}, L{load})"
            for i, (shape, load) in enumerate(cars))
    return Task([["lgg", train("A", kinds), train("B", rng.sample(kinds, len(kinds)))]],
                lambda got: got["size"] == 1 + 3 * len(set(kinds)))


def path(size: int) -> Task:
    general, specific = (" | ".join(f"Edge({name}{i}, {name}{i + 1})" for i in range(size)) for name in "xA")
    return Task([["subsumes", general, specific]], lambda got: got["substitution"][f"x{size}"] == f"A{size}")


def contrapositives(size: int) -> Task:
    rules = " & ".join(f"(A{i} -> A{i + 1})" for i in range(size))
    fewer = " & ".join(f"(~A{i + 1} -> ~A{i})" for i in range(size - 1))
    return Task([["compare", rules, fewer]], lambda got: got["relation"] == "stronger")


def quantified_rules(size: int) -> Task:
    rules = " & ".join(f"(all x (A{i}(x) -> A{i + 1}(x)))" for i in range(size))
    denials = " & ".join(f"(~exists x (A{i}(x) & ~A{i + 1}(x)))" for i in range(size))
    return Task([["compare", rules, denials]], lambda got: got["relation"] == "equivalent")


def family(size: int) -> str:
    rng = random.Random(size)
    return "".join(f"Parent(P{rng.randrange(i + 1)}, P{i + 1})\n" for i in range(size))


def compared_among_facts(size: int) -> Task:
    return Task([["compare", "Elder(P9, P1)", "Parent(P9, P1)"]], lambda got: got["relation"] == "weaker",
                {"family.kb": family(size) + "Parent(x, y) => Elder(x, y)\n"})


def choices(size: int) -> Task:
    return Task([["models", "Tea0"]], lambda got: got["count"] == str(2 * 3 ** (size - 1)),
                {"menu.kb": "".join(f"Tea{i} | Coffee{i}\n" for i in range(size))})


def sized_world(size: int) -> Task:
    objects = round(size ** 0.5)
    return Task([["models", "all x exists y (R(x, y) & ~R(y, x))", "--size", str(objects)]],
                lambda got: got["status"] == "satisfiable")


def converted(notation: str) -> Callable[[int], Task]:
    def make(size: int) -> Task:
        rules = "".join(f"rule{i}: ∀x, y Parent(x, y) ∧ Kind{i}(x) ⇒ ∃z Gift(z, Of(y))\n" for i in range(size))
        return Task([["convert", "--to", notation]], lambda got: got["text"].count("Parent") == 2 * size,
                    {"family.kb": family(size) + rules})
    return make


JOBS = [
    Job("cnf --trace, of n quantified rules", 15, clauses),
    Job("cnf --compact, of n disjuncts", 50, compact_clauses),
    Job("unify --trace, with n arguments", 9, wide_unifier),
    Job("unify, with a unifier of 2^n symbols", 12, exponential_unifier),
    Job("lgg, of trains with n pairs of cars", 16, trains, 2),
    Job("subsumes, a path of n literals", 12, path, 2),
    Job("compare, n rules with their contrapositives", 12, contrapositives),
    Job("compare, n quantified rules in two wordings", 25, quantified_rules),
    Job("compare, among n facts", 200, compared_among_facts),
    Job("models, counted over n choices", 50, choices),
    Job("models --size, with n pairs of objects", 100, sized_world),
    *(Job(f"convert --to {notation}, n facts and n rules", 200, converted(notation))
      for notation in ["kb", "tptp", "latex"]),
]
