"""Open sentences over closed predicates, beside cvc5 on the completion of those predicates.

CASES and SEED in the environment choose how many and which.
"""
import itertools
import os
import random
from collections import Counter
from collections.abc import Iterator

from tests.crosscheck.theories import query_verdict
from tests.harness import entail, run

NAMES = ["A", "B", "C"]
CLOSED, OPEN = {"K": 1, "E": 2, "T": 2}, {"P": 1, "Q": 1, "R": 2}
RULES = ["closed K, E, T", "E(x, y) ⇒ T(x, y)", "T(x, z) ∧ E(z, y) ⇒ T(x, y)"]
SIGNATURE = ("(set-logic UF)(declare-sort U 0)" + "".join(f"(declare-const {name} U)" for name in NAMES)
             + "".join(f"(declare-fun {name} ({'U ' * arity}) Bool)" for name, arity in (CLOSED | OPEN).items())
             + f"(assert (distinct {' '.join(NAMES)}))")
Sentence = tuple[str, str]  # In .kb notation, and in SMT-LIB.
Tuples = set[tuple[str, ...]]


def sentence(rng: random.Random, depth: int, variables: list[str]) -> Sentence:
    form = rng.choice("∀∀∃¬∧∨⇒⇔") if depth else ""
    if not form:
        name, arity = rng.choice(list((CLOSED | OPEN).items()))
        terms = rng.choices(variables * 4 + NAMES, k=arity)
        return f"{name}({', '.join(terms)})", f"({name} {' '.join(terms)})"
    if form in "∀∃":
        variable = "xyzw"[len(variables)]
        text, smt = sentence(rng, depth - 1, variables + [variable])
        return f"({form}{variable} {text})", f"({'forall' if form == '∀' else 'exists'} (({variable} U)) {smt})"
    left, right = (sentence(rng, rng.randint(max(depth - 2, 0), depth - 1), variables) for _ in range(2))
    if form == "¬":
        return f"¬{left[0]}", f"(not {left[1]})"
    connective = {"∧": "and", "∨": "or", "⇒": "=>", "⇔": "="}[form]
    return f"({left[0]} {form} {right[0]})", f"({connective} {left[1]} {right[1]})"


def open_sentence(rng: random.Random) -> Sentence:
    """Of a form that is never taken for a fact or rule."""
    variables = list(rng.choice(["", "x", "x", "xy"]))
    text, smt = sentence(rng, rng.randint(0, 2), variables)
    atom = rng.choice("PQ"), rng.choice(variables or NAMES)
    told, meant = f"{atom[0]}({atom[1]})", f"({atom[0]} {atom[1]})"
    text, smt = rng.choice([(f"{text} ⇒ {told}", f"(=> {smt} {meant})"), (f"{told} ⇔ {text}", f"(= {meant} {smt})"),
                            (f"{text} ⇒ ¬{told}", f"(=> {smt} (not {meant}))"),
                            (f"{text} ∨ {told}", f"(or {smt} {meant})")])
    for variable in variables:
        text, smt = f"∀{variable} ({text})", f"(forall (({variable} U)) {smt})"
    return text, smt


def completion(name: str, tuples: Tuples) -> str:
    variables = "xy"[:CLOSED[name]]
    cases = "".join("(and true " + "".join(f"(= {v} {n})" for v, n in zip(variables, row)) + ")" for row in tuples)
    return (f"(assert (forall ({''.join(f'({v} U)' for v in variables)}) "
            f"(= ({name} {' '.join(variables)}) (or false false {cases}))))")


def compare_case(seed: int, tally: Counter[str]) -> Iterator[str]:
    rng = random.Random(seed)
    least = {name: {row for row in itertools.product(NAMES, repeat=CLOSED[name]) if rng.random() < 0.4}
             for name in "KE"}
    lines = RULES + [f"Named({name})" for name in NAMES]
    lines += [f"{name}({', '.join(row)})" for name, rows in least.items() for row in sorted(rows)]
    least["T"] = set(least["E"])
    for _ in NAMES:
        least["T"] |= {(x, y) for x, z in least["T"] for w, y in least["E"] if z == w}
    told = [open_sentence(rng) for _ in range(rng.randint(1, 4))]
    queries = [sentence(rng, depth, []) for depth in (0, 0, 1, 2)]
    lines += [rng.choice(["{}", "{}", "example Goal(A): {}"]).format(text) for text, _ in told]
    script = SIGNATURE + "".join(completion(*closed) for closed in least.items())
    script += "".join(f"(assert {smt})" for _, smt in told) + "".join(
        f"(push)(assert {side})(check-sat)(pop)" for _, smt in queries for side in (f"(not {smt})", smt))
    peer = run(["cvc5", "--lang=smt2", "--incremental", "--finite-model-find", "--tlimit-per=2000"], script)
    answers = [{"sat": True, "unsat": False}.get(answer) for answer in peer.out.split()]
    text = "\n".join(lines + [f"ask {query}" for query, _ in queries])
    for routes in map(str.split, ("", "--routes small")):
        result = entail("run", "--json", "--threads", "1", "--timeout", "3", *routes, "-", stdin=text).json
        if "queries" not in result:
            yield f"seed {seed}: {result}\n{text}"
            return
        for query, denied, asserted in zip(result["queries"], answers[::2], answers[1::2], strict=True):
            got, wanted = query["verdict"], query_verdict(denied, asserted)
            tally[got] += 1
            if got == "not_entailed" and denied is False or wanted and got not in (wanted, "unknown", "not_entailed"):
                yield f"seed {seed} {routes}: cvc5 says {wanted}, entail {got}, of {query['query']}\n{text}"


def compare() -> Iterator[str]:
    first, count = int(os.environ.get("SEED", 0)), int(os.environ.get("CASES", 2000))
    tally: Counter[str] = Counter()
    for seed in range(first, first + count):
        yield from compare_case(seed, tally)
    print(f"{count} theories over closed predicates:", ", ".join(f"{n} {what}" for what, n in sorted(tally.items())))
