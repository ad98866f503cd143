"""Seeded random queries and hypothesis checks, judged again by cvc5 and E.

CASES and SEED in the environment choose how many and which.
"""
import os
import random
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from tests.crosscheck.sentences import (OBJECTS, SMT_SIGNATURE, Node, Vocabulary, as_kb, as_smt, as_tptp,
                                        both, node, vocabulary)
from tests.harness import entail, run

# True, false, or None where nobody knows.
Satisfiable = bool | None

# Always true, but it speaks of two objects at once, which keeps a theory off the bitset path.
TAUTOLOGY = "∀x, y Goal(x) ∧ P(x) ∧ x = y ⇒ Goal(y)"


def ask_cvc5(words: Vocabulary, problems: list[list[Node]]) -> list[Satisfiable]:
    script = "(set-logic UF)" + SMT_SIGNATURE + "".join(
        "(push)" + "".join(f"(assert {as_smt(s)})" for s in problem + words.axioms(problem))
        + "(check-sat)(pop)\n" for problem in problems)
    done = run(["cvc5", "--lang=smt2", "--incremental", "--finite-model-find", "--tlimit-per=2000"], script)
    answers = done.out.split()
    if len(answers) != len(problems):
        raise RuntimeError(f"cvc5 failed: {done.out}{done.err}")
    return [{"sat": True, "unsat": False}.get(answer) for answer in answers]


def ask_e(words: Vocabulary, problem: list[Node]) -> Satisfiable:
    text = "".join(f"fof(s, axiom, {as_tptp(s)}).\n" for s in problem + words.axioms(problem))
    done = run(["eprover", "-s", "--processed-clauses-limit=300", "--cpu-limit=1"], text)
    status = re.search(r"SZS status (\w+)", done.out)
    return {"Satisfiable": True, "Unsatisfiable": False}.get(status[1]) if status else None


def query_verdict(denied: Satisfiable, asserted: Satisfiable) -> str | None:
    verdicts: dict[tuple[Satisfiable, Satisfiable], str] = {
        (False, False): "inconsistent", (False, True): "entailed",
        (True, False): "refuted", (True, True): "undetermined"}
    return verdicts.get((denied, asserted))


def compare_query(rng: random.Random, tally: Counter[str]) -> Iterator[str]:
    words = vocabulary(rng, local=False)
    theory = [words.sentence(rng.randint(0, 3)) for _ in range(rng.randint(1, 6))]
    query = words.sentence(rng.randint(0, 2))
    text = "\n".join(words.declarations() + [as_kb(s) for s in theory])
    result = entail("ask", "--json", "--threads", "1", "--timeout", "3", as_kb(query), "-", stdin=text)
    got = result.json.get("verdict")
    sides = [theory + [node("¬", query)], theory + [query]]
    for judge, answers in ("cvc5", ask_cvc5(words, sides)), ("E", [ask_e(words, side) for side in sides]):
        wanted = query_verdict(*answers)
        if got == "not_entailed" and answers[0] is False or (
                wanted and got not in (wanted, "unknown", "not_entailed")):
            yield f"{judge} says {wanted}, entail {got} {result.err}\n{text}\nask {as_kb(query)}"
        tally[f"queries that {judge} settles"] += bool(wanted)
    tally[f"queries {got}"] += 1


def compare_run(rng: random.Random, tally: Counter[str]) -> Iterator[str]:
    """Queries amid a theory that is padded until it takes the ways made for large ones."""
    words = vocabulary(rng, local=False)
    lines = words.declarations() + [f"∀x Pad{i}(x) ⇒ Pad{i + 1}(x)" for i in range(rng.choice([70, 140, 600]))]
    lines += [f"Spare(N{i})" for i in range(rng.choice([0, 0, 1100]))]
    padding = len(lines)
    theory: list[Node] = []
    sides = []
    for _ in range(2):
        told = [words.sentence(rng.randint(0, 2)) for _ in range(rng.randint(1, 4))]
        queries = [words.signed(words.feature(Node(rng.choice(OBJECTS)))), words.sentence(0), words.sentence(1)]
        theory += told
        lines += [as_kb(s) for s in told] + [f"ask {as_kb(query)}" for query in queries]
        sides += [theory + [side] for query in queries for side in (node("¬", query), query)]
    answers = ask_cvc5(words, sides)
    result = entail("run", "--json", "--threads", "1", "--timeout", "5", "-", stdin="\n".join(lines))
    for query, denied, asserted in zip(result.json["queries"], answers[::2], answers[1::2], strict=True):
        got, wanted = query["verdict"], query_verdict(denied, asserted)
        unchecked = wanted == "inconsistent" and query.get("premises_satisfiable", True) is None
        if got == "not_entailed" and denied is False or (
                wanted and not unchecked and got not in (wanted, "unknown", "not_entailed")):
            text = "\n".join(words.declarations() + lines[padding:])
            yield f"cvc5 says {wanted}, entail {got}, of {query['query']} after {padding} lines\n{text}"
        tally[f"padded queries {got}"] += 1


def random_hypothesis(words: Vocabulary, local: bool) -> Node:
    rng = words.rng
    body = words.condition(rng.randint(0, 2)) if local or rng.random() < 0.5 else words.sentence(1, "x")
    goal = node("Goal", "x")
    return node("∀", "x", rng.choice([node("⇔", goal, body)] * 3 + [node("⇒", body, goal),
                                                                    node("⇒", goal, body)]))


def expected_judgement(words: Vocabulary, known: list[Node], labels: list[Node]) -> dict[str, Any] | None:
    problems = [known] + [known + labels[:i + 1] for i in range(len(labels))]
    problems += [known + [side] for label in labels for side in (node("¬", label), label)]
    answers = ask_cvc5(words, problems)
    if None in answers:
        return None
    if not answers[0]:
        return {"verdict": "contradictory", "outcomes": [], "falls": None}
    prefixes, sides = answers[1:1 + len(labels)], answers[1 + len(labels):]
    outcomes = [("undetermined" if asserted else "false_positive" if label.head == "¬" else "false_negative")
                for label, denied, asserted in zip(labels, sides[::2], sides[1::2]) if denied]
    verdict = "eliminated" if not prefixes[-1] else "consistent" if outcomes else "explains"
    falls = None if prefixes[-1] else prefixes.index(False)
    return {"verdict": verdict, "outcomes": outcomes, "falls": falls}


def found_judgements(text: str) -> Any:
    checked = entail("check", "--json", "--threads", "1", "--timeout", "5", "-", stdin=text).json
    if "hypotheses" not in checked:
        return checked.get("verdict", checked)
    steps = entail("eliminate", "--json", "--proof", "--timeout", "5", "-", stdin=text).json
    if "steps" not in steps:
        return steps
    falls = {name: i for i, step in enumerate(steps["steps"]) for name in step["eliminated"]}
    return [{"verdict": h["verdict"], "outcomes": [failure["outcome"] for failure in h["failures"]],
             "falls": falls.get(h["name"])} for h in checked["hypotheses"]]


def compare_check(rng: random.Random, tally: Counter[str]) -> Iterator[str]:
    local = rng.random() < 0.5
    words = vocabulary(rng, local)
    known = [node("∀", "x", words.condition(depth)) if local else words.sentence(depth)
             for depth in rng.sample([1, 1, 2], rng.choice([0, 0, 1, 2]))]
    lines = words.declarations() + [as_kb(s) for s in known]
    labels = []
    for name in rng.sample(OBJECTS, rng.randint(2, 4)) + rng.sample(OBJECTS, int(rng.random() < 0.1)):
        atoms = {atom.head: atom for atom in (words.feature(Node(name)) for _ in range(rng.randint(1, 6)))}
        known.append(both([words.signed(atom) for atom in atoms.values()]))
        labels.append(words.signed(node("Goal", name)))
        lines.append(f"example {as_kb(labels[-1])}: {as_kb(known[-1])}")
    hypotheses = [random_hypothesis(words, local) for _ in range(2)]
    text = "\n".join(lines + [f"hypothesis h{i}: {as_kb(h)}" for i, h in enumerate(hypotheses)])

    got = found_judgements(text)
    if local and got != (general := found_judgements(f"{text}\n{TAUTOLOGY}")):
        yield f"the bitset path says {got}, the general path {general}\n{text}"
    tally["checks on both paths"] += local
    consistent = ask_cvc5(words, [known + labels])[0]
    wanted: Any = [expected_judgement(words, known + [h], labels) for h in hypotheses] if consistent else (
        "inconsistent")
    if consistent is None or consistent and None in wanted:
        tally["checks that cvc5 leaves open"] += 1
    elif "unknown" in str(got):
        tally["checks with something unknown"] += 1
    elif got != wanted:
        yield f"cvc5 says {wanted}, entail {got}\n{text}"
    else:
        tally["checks that agree"] += 1


def compare_case(seed: int) -> tuple[list[str], Counter[str]]:
    tally: Counter[str] = Counter()
    comparison = compare_check if seed % 2 else compare_run if seed % 4 else compare_query
    try:
        return [f"seed {seed}: {difference}" for difference in comparison(random.Random(seed), tally)], tally
    except (KeyError, ValueError) as error:
        return [f"seed {seed}: entail printed no result: {error}"], tally


def compare() -> Iterator[str]:
    first, count = int(os.environ.get("SEED", 0)), int(os.environ.get("CASES", 10000))
    total: Counter[str] = Counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for differences, tally in pool.map(compare_case, range(first, first + count)):
            yield from differences
            total += tally
    print(f"{count} random theories:", ", ".join(f"{n} {what}" for what, n in sorted(total.items())))
