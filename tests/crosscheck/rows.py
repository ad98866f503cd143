"""Seeded random tables with unknown cells, and hypotheses that compare and compute with columns, judged by cvc5.

CASES and SEED in the environment choose how many and which.
"""
import os
import random
from collections import Counter
from collections.abc import Iterator

from tests.harness import entail, folder, run

WORDS, NUMBERS = ["hat", "coat", "shoe"], ["height", "width"]
COLOURS = ["red", "green", "blue", "grey"]
HYPOTHESES = 4
COMPARISONS = {"<": "<", "≤": "<=", ">": ">", "≥": ">=", "=": "=", "≠": "distinct"}

# A sentence in .kb notation and in SMT-LIB, where @ stands for the row's number.
Pair = tuple[str, str]


class Case:
    def __init__(self, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        same = rng.random() < 0.5
        self.values = {name: COLOURS[:3] if same else rng.sample(COLOURS, rng.randint(2, 3)) for name in WORDS}
        self.declared = [name for name in WORDS if rng.random() < 0.6]
        self.values.update({name: ["0", "1", "2", "2.5", "3", "7"] for name in NUMBERS}, worn=["yes", "no"])
        unknown = rng.choice([0, 0.1, 0.3])
        self.rows = [{name: "?" if rng.random() < unknown and row else rng.choice(values)
                      for name, values in self.values.items()} for row in range(rng.randint(2, 9))]
        for name in set(WORDS) - set(self.declared):
            self.values[name] = sorted({row[name] for row in self.rows} - {"?"})
        self.classes = [rng.random() < 0.5 for _ in self.rows]
        self.background = [self.condition(1) for _ in range(rng.choice([0, 0, 0, 1]))]
        self.derived = self.condition(1)
        self.hypotheses = [self.condition(2, True) for _ in range(HYPOTHESES)]

    def amount(self, depth: int) -> Pair:
        if depth == 0 or self.rng.random() < 0.6:
            return self.rng.choice([("u", "height@"), ("v", "width@")] * 2 + [("2", "2.0"), ("3", "3.0")])
        sign = self.rng.choice("+-*")
        left, right = self.amount(depth - 1), self.amount(depth - 1)
        return f"({left[0]} {sign} {right[0]})", f"({sign} {left[1]} {right[1]})"

    def atom(self, derived: bool) -> Pair:
        one, other = self.rng.sample(WORDS, 2)
        value, sign = self.rng.choice(self.values[one]), self.rng.choice(list(COMPARISONS))
        left, right = self.amount(1), self.amount(1)
        compared, same = f"({COMPARISONS[sign]} {left[1]} {right[1]})", f"(= {one}@ {other}@)"
        return self.rng.choice([
            (f"{one}(x, {value})", f"(= {one}@ {value})"),
            ("Smart(x)", self.derived[1]) if derived else ("worn(x)", "worn@"),
            (f"(∃u. {one}(x, u) ∧ {other}(x, u))", same),
            (f"(∀u. {one}(x, u) ⇒ {other}(x, u))", same),
            (f"(∃u, v. {one}(x, u) ∧ {other}(x, v) ∧ u ≠ v)", f"(not {same})"),
            (f"(∃u, v. height(x, u) ∧ width(x, v) ∧ {left[0]} {sign} {right[0]})", compared),
            (f"(∀u, v. height(x, u) ∧ width(x, v) ⇒ {left[0]} {sign} {right[0]})", compared),
            (f"{one}(Row1, {value})", f"(= {one}0 {value})"),
        ][:self.rng.choice([5, 7, 7, 8])])

    def condition(self, depth: int, derived: bool = False) -> Pair:
        if depth == 0 or self.rng.random() < 0.3:
            return self.atom(derived)
        left, right = self.condition(depth - 1, derived), self.condition(depth - 1, derived)
        return self.rng.choice([(f"¬{left[0]}", f"(not {left[1]})")] + [
            (f"({left[0]} {ours} {right[0]})", f"({theirs} {left[1]} {right[1]})")
            for ours, theirs in [("∧", "and"), ("∨", "or"), ("⇒", "=>"), ("⇔", "=")]])

    def files(self) -> dict[str, str]:
        lines = [f"attribute {name}: {', '.join(self.values[name])}" for name in self.declared]
        lines += [f"attribute {name}: number" for name in NUMBERS] + ['table "rows.csv" id none']
        lines += [f"∀x. Smart(x) ⇔ {self.derived[0]}"] + [f"∀x. Tidy(x) ⇒ {ours}" for ours, _ in self.background]
        lines += [f"Tidy(Row{len(self.rows)})"]
        lines += [f"hypothesis h{n}: ∀x. fits(x) ⇔ {ours}" for n, (ours, _) in enumerate(self.hypotheses)]
        table = [[*self.values, "fits"]] + [[*row.values(), "yes" if fits else "no"]
                                            for row, fits in zip(self.rows, self.classes)]
        return {"case.kb": "\n".join(lines) + "\n", "rows.csv": "".join(",".join(row) + "\n" for row in table)}

    def premises(self) -> Iterator[str]:
        yield "(set-logic QF_UFNRA)(declare-sort U 0)" + "".join(f"(declare-const {name} U)" for name in COLOURS)
        yield "(define-const yes Bool true)(define-const no Bool false)"
        yield from (f"(assert (distinct {' '.join(self.values[name])}))" for name in WORDS if self.values[name][1:])
        for n, row in enumerate(self.rows):
            for name, cell in row.items():
                yield f"(declare-const {name}{n} {'U' if name in WORDS else 'Real' if name in NUMBERS else 'Bool'})"
                if cell != "?":
                    yield f"(assert (= {name}{n} {float(cell) if name in NUMBERS else cell}))"
                elif name in self.declared:
                    yield f"(assert (or {' '.join(f'(= {name}{n} {value})' for value in self.values[name])}))"
        yield from (f"(assert {theirs.replace('@', str(len(self.rows) - 1))})" for _, theirs in self.background)

    def judged(self) -> list[tuple[str, list[str]]]:
        """Each hypothesis's verdict and its outcome on each row; nothing if the premises clash or cvc5 gives up."""
        questions = ["true"]
        for _, theirs in self.hypotheses:
            right = [f"(= {theirs.replace('@', str(n))} {str(fits).lower()})" for n, fits in enumerate(self.classes)]
            questions += [f"(and {' '.join(right)})", *right, *(f"(not {one})" for one in right)]
        script = "".join(self.premises()) + "".join(f"(push)(assert {one})(check-sat)(pop)" for one in questions)
        done = run(["cvc5", "--lang=smt2", "--incremental", "--tlimit-per=2000"], script)
        if len(done.out.split()) != len(questions):
            raise RuntimeError(done.out + done.err)
        possible = iter(answer == "sat" for answer in done.out.split())
        if not next(possible) or "unknown" in done.out:
            return []
        verdicts = []
        for _ in self.hypotheses:
            together = next(possible)
            can_be_right, can_be_wrong = ([next(possible) for _ in self.rows] for _ in range(2))
            outcomes = ["true" if not wrong else "undetermined" if right else
                        "false_negative" if fits else "false_positive"
                        for right, wrong, fits in zip(can_be_right, can_be_wrong, self.classes)]
            verdicts.append(("eliminated" if not together else "consistent" if any(can_be_wrong) else "explains",
                             outcomes))
        return verdicts


def differences(seed: int, seen: Counter[str]) -> Iterator[str]:
    case = Case(seed)
    judged = case.judged()
    if not judged:
        return
    with folder(case.files()) as home:
        done = entail("check", "case.kb", "--json", "--all", "--timeout", "0.5", "--threads", "1", cwd=home)
    if "hypotheses" not in done.json:
        yield f"rows, seed {seed}: {done.out}"
        return
    for ours, (verdict, outcomes) in zip(done.json["hypotheses"], judged):
        failures = {failure["example"]: failure["outcome"] for failure in ours["failures"]}
        found = [failures.get(f"fits(Row{n + 1})", "true") for n in range(len(outcomes))]
        seen.update(found)
        if any(one not in (other, "unknown") for one, other in zip([ours["verdict"], *found], [verdict, *outcomes])):
            yield f"rows, seed {seed}, {ours['name']}: {ours['verdict']} {found}; cvc5 says {verdict} {outcomes}"


def compare() -> list[str]:
    first, count = int(os.environ.get("SEED", 1)), int(os.environ.get("CASES", 1000))
    seen: Counter[str] = Counter()
    found = [difference for seed in range(first, first + count) for difference in differences(seed, seen)]
    print(f"rows: {count} tables; outcomes {dict(seen)}")
    return found
