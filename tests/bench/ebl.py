"""Queries of one kind, before and after one rule has been learned from an explanation."""
from collections.abc import Iterator

from tests.bench import Figure
from tests.harness import Run, entail, folder

DEPTH, QUERIES = 4, 100
RULES = """∀u, v, w Rewrite(u, v) ∧ Simplify(v, w) ⇒ Simplify(u, w)
∀u Primitive(u) ⇒ Simplify(u, u)
∀u Unknown(u) ⇒ Primitive(u)
∀u Rewrite(1 * u, u); ∀u Rewrite(u * 1, u); ∀u Rewrite(0 + u, u); ∀u Rewrite(u + 0, u)
∀u, v Rewrite(u + v, v + u); ∀u, v Rewrite(u * v, v * u)
∀u, v, w Rewrite(u, v) ⇒ Rewrite(w + u, w + v)
∀u, v, w Rewrite(u, v) ⇒ Rewrite(w * u, w * v)
"""


def goal(unknown: str) -> str:
    return f"Simplify({'1 * (0 + ' * DEPTH}{unknown}{')' * DEPTH}, {unknown})"


def figure(job: str, before: Run, after: Run) -> Figure:
    if before.status != 0 or after.status != 0:
        raise RuntimeError(f"a query was not entailed {before.err}{after.err}")
    return Figure(f"{QUERIES} simplifications after one EBL rule, {job}: CPU time", f"{after.cpu:.3f} s",
                  f"without the rule {before.cpu:.3f} s", "half the time", 2 * after.cpu <= before.cpu)


def measure() -> Iterator[Figure]:
    names = [f"X{i}" for i in range(QUERIES)]
    with folder({"rules.kb": RULES + "".join(f"Unknown({name})\n" for name in ["Seen", *names])}) as place:
        learned = entail("learn", "ebl", "rules.kb", "--example", goal("Seen"), "--save", "rule.kb",
                         "--as-background", cwd=place)
        if learned.status != 0:
            raise RuntimeError(f"no rule was learned {learned.out}{learned.err}")
        for method in ["resolution", "backward"]:
            queries = "".join(f"ask {goal(name)} expect entailed\n" if method == "resolution"
                              else f"ask {goal(name)} --method {method}\n" for name in names)
            before, after = (entail("--threads", "1", "--timeout", "60", *files, stdin=queries, cwd=place)
                             for files in (["rules.kb"], ["rules.kb", "rule.kb"]))
            if not before.out.count("entailed: ") == after.out.count("entailed: ") == QUERIES:
                raise RuntimeError("the verdicts differ")
            yield figure(f"by {method}", before, after)
