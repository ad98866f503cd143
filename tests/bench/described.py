"""Examples written as sentences: very many, and partly described ones under non-Horn background, beside E."""
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tests.bench import Figure
from tests.harness import entail, folder, run

Literal = tuple[int, bool]  # A predicate's number, and whether it holds.
Literals = list[Literal]

PREDICATES = 30
QUESTIONS_TIMED = 100
OUTCOMES = {(True, True): "true_positive", (False, False): "true_negative",
            (False, True): "false_positive", (True, False): "false_negative"}


def measure_many(rng: random.Random) -> Figure:
    flags = ["Alternate", "Bar", "Friday", "Hungry", "Raining", "Reservation"]
    attributes = {"Patrons": ["None", "Some", "Full"], "Price": ["Low", "Middle", "High"],
                  "Type": ["French", "Italian", "Thai", "Burger"], "Wait": ["Short", "Fair", "Long"]}
    lines = [f"attribute {name}: {', '.join(values)}" for name, values in attributes.items()]
    expected: Counter[str] = Counter()
    for n in range(100_000):
        holds = {flag: rng.random() < 0.5 for flag in flags}
        values = {name: rng.choice(listed) for name, listed in attributes.items()}
        predicted = values["Patrons"] == "Some" or (values["Patrons"] == "Full" and holds["Hungry"])
        positive = predicted != (rng.random() < 0.01)
        expected[OUTCOMES[positive, predicted]] += 1
        parts = [f"{'' if truth else '¬'}{flag}(X{n})" for flag, truth in holds.items()]
        parts += [f"{name}(X{n}, {value})" for name, value in values.items()]
        lines.append(f"example {'' if positive else '¬'}WillWait(X{n}): {' ∧ '.join(parts)}")
    lines.append("hypothesis h: ∀x WillWait(x) ⇔ Patrons(x, Some) ∨ Patrons(x, Full) ∧ Hungry(x)")
    with folder({"many.kb": "\n".join(lines)}) as place:
        ours = entail("check", place / "many.kb", "--json")
    if +Counter(ours.json["hypotheses"][0]["counts"]) != expected:
        raise RuntimeError("the counts differ from those of the generated examples")
    return Figure("100,000 examples of 10 literals as .kb sentences: CPU time with loading",
                  f"{ours.cpu:.2f} s", "", "under 1 s", ours.cpu < 1)


def written(literals: Literals, connective: str, subject: str) -> str:
    """The same text serves as .kb notation and as TPTP."""
    return "(" + f" {connective} ".join(f"{'' if holds else '~'}p{n}({subject})" for n, holds in literals) + ")"


def some_literals(rng: random.Random, count: int) -> Literals:
    return [(n, rng.random() < 0.5) for n in rng.sample(range(PREDICATES), count)]


def partial_description(rng: random.Random, clauses: list[Literals]) -> Literals:
    """Half of a model of the clauses, found by a random walk."""
    model = dict(some_literals(rng, PREDICATES))
    while broken := [clause for clause in clauses if not any(model[n] == holds for n, holds in clause)]:
        n, holds = rng.choice(rng.choice(broken))
        model[n] = holds
    return rng.sample(sorted(model.items()), PREDICATES // 2)


def ask_e(place: Path, axioms: list[str], conjecture: str) -> tuple[bool, float]:
    problem = [f"fof(a{n}, axiom, {axiom})." for n, axiom in enumerate(axioms)] + [f"fof(c, conjecture, {conjecture})."]
    (place / "question.p").write_text("\n".join(problem))
    answer = run(["eprover", "--auto", "--silent", "--cpu-limit=10", place / "question.p"])
    proved = "SZS status Theorem" in answer.out
    if not proved and "SZS status CounterSatisfiable" not in answer.out:
        raise RuntimeError(f"E gave no answer: {answer.out}{answer.err}")
    return proved, answer.cpu


def measure_partial(rng: random.Random) -> Figure:
    clauses = [[(n, place < 2) for place, n in enumerate(rng.sample(range(PREDICATES), 3))] for _ in range(50)]
    background = [written(clause, "|", "X") for clause in clauses]
    hypotheses = ["(goal(X) <=> (" + " | ".join(written(some_literals(rng, 2), "&", "X") for _ in range(3)) + "))"
                  for _ in range(10)]
    descriptions = [written(partial_description(rng, clauses), "&", f"e{n}") for n in range(1000)]
    lines = [f"forall X {sentence}" for sentence in background]
    lines += [f"example goal(e{n}): {description}" for n, description in enumerate(descriptions)]
    lines += [f"hypothesis h{n}: forall X {sentence}" for n, sentence in enumerate(hypotheses)]
    with folder({"partial.kb": "\n".join(lines)}) as place:
        ours = entail("check", place / "partial.kb", "--json", "--all", "--timeout", "600")
        failures = [{failure["example"]: failure["outcome"] for failure in hypothesis["failures"]}
                    for hypothesis in ours.json["hypotheses"]]
        ours = entail("check", place / "partial.kb", "--json", "--timeout", "600")
        seconds = 0.0
        for _ in range(QUESTIONS_TIMED):
            h, n = rng.randrange(len(hypotheses)), rng.randrange(len(descriptions))
            axioms = [f"![X]: {sentence}" for sentence in [*background, hypotheses[h]]] + [descriptions[n]]
            follows, cpu = ask_e(place, axioms, f"goal(e{n})")
            seconds += cpu
            refuted = not follows and ask_e(place, axioms, f"~goal(e{n})")[0]
            outcome = "true_positive" if follows else "false_negative" if refuted else "undetermined"
            if failures[h].get(f"goal(e{n})", "true_positive") != outcome:
                raise RuntimeError(f"E finds e{n} {outcome} under h{h}")
    peer = seconds / QUESTIONS_TIMED * len(hypotheses) * len(descriptions)
    return Figure("1,000 partly described examples, 50 non-Horn sentences, 10 hypotheses: CPU time",
                  f"{ours.cpu:.2f} s", f"E {peer:.0f} s for 10,000 runs, scaled from {QUESTIONS_TIMED} timed",
                  "a tenth of E's", 10 * ours.cpu <= peer)


def measure() -> Iterator[Figure]:
    yield measure_many(random.Random(1))
    yield measure_partial(random.Random(1))
