"""E confirms each step of a sample of the derivations that `prove` prints, and the models too.

DERIVATIONS is the number of problems in the sample.
"""
import os
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tests.harness import entail, folder, run
from tests.tptp import DEFINITE, QUOTED, REFUTED, Problem, copy_problems, szs_status

LONGEST = 150
LINE = re.compile(r"(fof|cnf)\((\w+), \w+, (.*), (file|introduced|inference)\((.*)\)\)\.")


@dataclass
class Line:
    formula: str  # Closed.
    source: str
    details: str

    @property
    def parents(self) -> list[str]:
        return re.findall(r"\w+", self.details[self.details.rindex("["):])


def parse(derivation: str) -> dict[str, Line]:
    lines = {}
    for text in derivation.splitlines():
        found = LINE.fullmatch(text)
        if not found:
            raise RuntimeError(f"not a line of a derivation: {text}")
        language, name, formula, source, details = found.groups()
        variables = sorted(set(re.findall(r"\b[A-Z]\w*", re.sub(QUOTED, "", formula))))
        if language == "cnf" and variables:
            formula = f"! [{','.join(variables)}] : ({formula})"
        lines[name] = Line(formula, source, details)
    return lines


def ask_e(text: str) -> str:
    """Some steps are easier for E's plain strategy, and some for the one that it chooses."""
    status = "none"
    for strategy in ("", "--auto --definitional-cnf=1", "--auto", "--auto --definitional-cnf=4"):
        result = run(["eprover", "--silent", "--tstp-format", "--cpu-limit=2", *strategy.split()], text)
        status = szs_status(result.out)
        if status in DEFINITE:
            break
    return status


def step_problem(line: Line, lines: dict[str, Line]) -> str:
    claim = f"~ ({line.formula})" if "status(cth)" in line.details else line.formula
    parents = "".join(f"fof(p{i}, axiom, {lines[name].formula}).\n" for i, name in enumerate(line.parents))
    return f"{parents}fof(claim, conjecture, {claim}).\n"


def check_derivation(problem: Problem, derivation: str, tally: Counter[str]) -> Iterator[str]:
    lines = parse(derivation)
    if len(lines) > LONGEST:
        tally["derivations left out for their length"] += 1
        return
    tally["derivations"] += 1
    if list(lines.values())[-1].formula != "$false":
        yield f"{problem.name}: the derivation does not end in $false"
    for name, line in lines.items():
        if line.source == "inference":
            status = ask_e(step_problem(line, lines))
            tally["steps confirmed"] += status in REFUTED
            if status not in REFUTED:
                yield f"{problem.name}: E says {status} of step {name}"


def check_model(problem: Problem, model: str, tally: Counter[str]) -> Iterator[str]:
    """The model's formulas, taken as axioms, must not contradict the problem."""
    axioms = re.sub(r", interpretation-\w+,", ", axiom,", model)
    status = ask_e(f"include('{problem.path}').\n{axioms}")
    tally["models judged" if status in DEFINITE else "models that E left open"] += 1
    if status in REFUTED:
        yield f"{problem.name}: E refutes the model"


def compare() -> Iterator[str]:
    tally: Counter[str] = Counter()
    with folder() as place:
        problems = copy_problems(place)
        size = min(len(problems), int(os.environ.get("DERIVATIONS", 60)))
        for problem in random.Random(1).sample(problems, size):
            result = entail("prove", problem.path, "--proof", "--json", "--threads", "1", "--timeout", "1")
            status = result.json["status"] if result.status == 0 else ""
            if result.status != 3 and not problem.admits(status) and not problem.is_misfiled(status):
                yield f"{problem.name}: {result.out[:200]}{result.err}"
            elif "derivation" in result.json:
                yield from check_derivation(problem, result.json["derivation"], tally)
            elif "model" in result.json:
                yield from check_model(problem, result.json["model"], tally)
    print("TPTP evidence: " + ", ".join(f"{count} {what}" for what, count in tally.items()))
    if not tally["steps confirmed"]:
        yield "no step was confirmed"
