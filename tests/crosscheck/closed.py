"""Least models beside tabled SWI-Prolog, and Popper's programs beside their recorded counts.

CASES in the environment chooses how many programs."""
import json
import os
import random
from collections.abc import Iterator

from tests.harness import SHARED, entail, folder, run
from tests.tables import tsv_rows

PROGRAMS, BATCH, OBJECTS = int(os.environ.get("CASES", 5000)), 25, 6
Pattern = tuple[str, list[str]]


def atom(name: str, arguments: list[str]) -> str:
    return f"{name}({','.join(arguments)})"


def rule(rng: random.Random, head: str, arities: dict[str, int], lower: list[str], usable: list[str]) -> str:
    def term(variables: list[str]) -> str:
        return rng.choice(variables) if variables and rng.random() < 0.9 else str(rng.randrange(OBJECTS))

    binary = [name for name in usable if arities[name] == 2]
    if arities[head] == 2 and rng.random() < 0.3:
        legs = rng.sample([head, rng.choice(binary)], 2)
        return f"{head}(X,Y) :- {legs[0]}(X,Z), {legs[1]}(Z,Y)."
    positives = [(name, [term(list("XYZW")) for _ in range(arities[name])])
                 for name in rng.choices(usable, k=rng.randint(1, 3))]
    bound = sorted({argument for _, arguments in positives for argument in arguments if argument.isalpha()})
    body = [atom(*positive) for positive in positives]
    if rng.random() < 0.2:
        left, right, divisor = f"{term(bound)} - {term(bound)}", term(bound), f"(2 * {term(bound)} - 5)"
        value = rng.choice([left, f"{term(bound)} + {right}", f"abs({left})", f"min({left}, {right})",
                            f"max({left}, {right})",
                            *(f"2 + ({left}) {sign} {divisor}" for sign in ("mod", "rem", "//", "div"))])
        body.append(f"V is {value}, V >= 0, V < {OBJECTS}")
        bound.append("V")

    def test() -> str:
        name = rng.choice(lower)
        if rng.random() < 0.6:
            return "\\+ " + atom(name, ["_" if rng.random() < 0.2 else term(bound) for _ in range(arities[name])])
        return " ".join([term(bound), rng.choice(["<", "=<", "=", "\\=", ">"]), term(bound)])

    body += [f"({test()} ; {test()})" if rng.random() < 0.2 else test() for _ in range(rng.choice([0, 0, 1, 1, 2]))]
    return f"{atom(head, [term(bound) for _ in range(arities[head])])} :- {', '.join(body)}."


def program(seed: int) -> tuple[list[str], list[str], list[Pattern]]:
    """Its clauses, its tabling directives, and patterns to ask about."""
    rng = random.Random(seed)
    strata = [[f"p{seed}_{level}_{n}" for n in range(rng.randint(1, 3))] for level in range(rng.randint(2, 4))]
    arities = {name: rng.choice([1, 2, 2, 2, 3]) for stratum in strata for name in stratum}
    clauses: list[str] = []
    patterns: list[Pattern] = []
    for level, stratum in enumerate(strata):
        lower = [name for below in strata[:level] for name in below]
        for name in stratum:
            clauses += [atom(name, [str(rng.randrange(OBJECTS)) for _ in range(arities[name])]) + "."
                        for _ in range(rng.randint(0, 1) if level else rng.randint(3, 9))]
            if level:
                clauses += [rule(rng, name, arities, lower, lower + stratum) for _ in range(rng.randint(1, 3))]
                patterns.append((name, [rng.choice([variable, variable, str(rng.randrange(OBJECTS))])
                                        for variable in "xyz"[:arities[name]]]))
    return clauses, [f":- table {name}/{arity}." for name, arity in arities.items()], patterns


def compare_batch(seeds: range) -> Iterator[str]:
    programs = [program(seed) for seed in seeds]
    clauses = [clause for lines, _, _ in programs for clause in lines]
    tabling = [directive for _, lines, _ in programs for directive in lines]
    asked = [pattern for _, _, patterns in programs for pattern in patterns]
    goals = [f":- findall([{','.join(a.upper() for a in arguments if a.isalpha())}], "
             f"{atom(name, [a.upper() for a in arguments])}, L), print(L), nl." for name, arguments in asked]
    files: dict[str, str | bytes] = {
        "job.pl": "\n".join(clauses) + "\n",
        "job.kb": "".join(f"ask {atom(*pattern)}\n" for pattern in asked),
        "peer.pl": "\n".join([":- style_check(-singleton), style_check(-no_effect).",
                              *tabling, *clauses, *goals, ":- halt.\n"]),
    }
    with folder(files) as path:
        ours = entail("run", "job.pl", "job.kb", "--json", "--timeout", "120", cwd=path)
        theirs = run(["swipl", "peer.pl"], cwd=path).out.splitlines()
    if "queries" not in ours.json or len(theirs) != len(asked):
        yield f"programs {seeds}: {ours.out[:300]}, and {len(theirs)} of {len(asked)} lines from SWI-Prolog"
        return
    for pattern, query, line in zip(asked, ours.json["queries"], theirs, strict=True):
        expected = sorted(json.loads(line))
        answers = query.get("answers", [{}] * (query["verdict"] == "entailed"))
        found = sorted([int(value) for value in answer.values()] for answer in answers)
        if found != expected or query["verdict"] != ("entailed" if expected else "refuted"):
            yield f"{atom(*pattern)}: {query['verdict']} {found}, but SWI-Prolog has {expected}"


def compare_popper() -> Iterator[str]:
    rows = [row for row in tsv_rows(SHARED / "data/ilp/peers.tsv") if row["peer"].startswith("Popper")]
    for row in rows:
        with folder({"program.pl": row["program"] + "\n"}) as path:
            task = SHARED / "data/ilp/popper" / row["task"]
            result = entail("check", task, "--hypothesis", path / "program.pl", "--json")
        counts = result.json.get("hypotheses", [{}])[0].get("counts", {})
        found = [counts.get(name) for name in ("true_positive", "false_negative", "true_negative", "false_positive")]
        expected = [int(row[name]) for name in ("tp", "fn", "tn", "fp")]
        if found != expected:
            yield f"{row['task']}: {found}, but {expected} was recorded"
    print(f"{len(rows)} Popper programs beside their recorded counts")


def compare() -> Iterator[str]:
    yield from compare_popper()
    for first in range(0, PROGRAMS, BATCH):
        yield from compare_batch(range(first, first + BATCH))
    print(f"{PROGRAMS} stratified programs beside SWI-Prolog")
