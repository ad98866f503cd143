"""Checking, eliminating and predicting, on shapes that the `tables` and `described` modules do not try."""
import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tests.bench.jobs import Job, Task

Said = bool | None  # What a hypothesis entails of an example; None for neither.
OUTCOMES = {(True, True): "true_positive", (False, False): "true_negative",
            (False, True): "false_positive", (True, False): "false_negative"}
COLOURS = ["red", "green", "blue", "grey"]


def counted(classes: Sequence[bool], said: Iterable[Said]) -> Callable[[Any], bool]:
    """Whether the last hypothesis has these outcomes."""
    wanted = Counter("undetermined" if one is None else OUTCOMES[given, one] for given, one in zip(classes, said))
    return lambda got: +Counter(got["hypotheses"][-1]["counts"]) == wanted


def table(header: str, rows: Iterable[Sequence[object]], classes: Sequence[bool]) -> str:
    return f"{header},fits\n" + "".join(
        "".join(f"{'?' if cell is None else cell}," for cell in row) + ("yes\n" if given else "no\n")
        for row, given in zip(rows, classes))


def coins(rng: random.Random, size: int) -> list[bool]:
    return [rng.random() < 0.5 for _ in range(size)]


def outfits(rng: random.Random, size: int) -> list[list[str | None]]:
    return [[*rng.choices([*COLOURS, None], k=2), f"{rng.random() * 90:.2f}"] for _ in range(size)]


def on_outfits(sentences: str, says: Callable[[Any, Any], Said], *options: str) -> Callable[[int], Task]:
    def make(size: int) -> Task:
        rng = random.Random(1)
        rows, classes = outfits(rng, size), coins(rng, size)
        return Task([["check", *options]], counted(classes, (says(hat, coat) for hat, coat, _ in rows)),
                    {"rows.csv": table("hat,coat,price", rows, classes), "job.kb": sentences})
    return make


def matching(hat: str | None, coat: str | None) -> Said:
    return hat == coat if hat and coat else None


MATCHING = "hypothesis h: ∀x fits(x) ⇔ ∃v hat(x, v) ∧ coat(x, v)\n"
WARM = "Warm(red)\n¬Warm(green)\n¬Warm(blue)\nWarm(grey)\nhypothesis h: ∀x fits(x) ⇔ ∃v hat(x, v) ∧ Warm(v)\n"


def body_mass(size: int) -> Task:
    rng = random.Random(2)
    people = [(rng.randint(4000, 12000), rng.randint(140, 205) if rng.random() < 0.9 else None) for _ in range(size)]
    classes = coins(rng, size)
    rows = [(f"person-{n * 7919:x}z", w / 100, h and h / 100) for n, (w, h) in enumerate(people)]
    sentences = ("∀x Heavy(x) ⇔ ∃w, h weight(x, w) ∧ height(x, h) ∧ w / (h * h) > 25\n"
                 "hypothesis heavy: ∀x fits(x) ⇔ Heavy(x)\n")
    return Task([["check"]], counted(classes, (100 * w > 25 * h * h if h else None for w, h in people)),
                {"rows.csv": table("name,weight,height", rows, classes), "job.kb": sentences})


def questionnaire(size: int) -> Task:
    rng = random.Random(3)
    rows, classes = [rng.choices(["yes", "no"], k=size) for _ in range(40)], coins(rng, 40)
    sentences = "".join(f"hypothesis h{n}: ∀x fits(x) ⇔ q{n}(x) ∧ ¬q0(x)\n" for n in range(1, size))
    return Task([["check"]], counted(classes, (row[-1] == "yes" and row[0] == "no" for row in rows)),
                {"rows.csv": table(",".join(f"q{n}" for n in range(size)), rows, classes), "job.kb": sentences})


def rote(size: int) -> Task:
    rng = random.Random(10)
    rows, classes = [(f"T{rng.randrange(size // 3)}", f"{n}.25") for n in range(size)], coins(rng, size)
    rules = [f"hypothesis h: ∀x town(x, {town}) ∧ price(x, {price}) ⇒ {'' if given else '¬'}fits(x)\n"
             for (town, price), given in zip(rows, classes)]
    return Task([["check"]], counted(classes, classes),
                {"rows.csv": table("town,price", rows, classes), "job.kb": "".join(rules)})


def determination(size: int) -> Task:
    rng = random.Random(4)
    rows = [(rng.randrange(size // 5), rng.choice(COLOURS)) for _ in range(size)]
    classes = [town % 3 == 0 for town, _ in rows]
    return Task([["check"]], lambda got: [one["verdict"] for one in got["hypotheses"]] == ["consistent", "eliminated"],
                {"rows.csv": table("town,hat", rows, classes),
                 "job.kb": "hypothesis h: town(x, t) ≻ fits(x)\nhypothesis g: hat(x, c) ≻ fits(x)\n"})


def trains(closed: bool) -> Callable[[int], Task]:
    def make(size: int) -> Task:
        rng = random.Random(5)
        colours, classes = [rng.choices(COLOURS, k=rng.randint(1, 3)) for _ in range(size)], coins(rng, size)
        lines = ["closed Car"] * closed + [f"attribute Paint: {', '.join(COLOURS)}"]
        lines += [f"example {'' if given else '¬'}East(T{n}): "
                  + " ∧ ".join(f"Car(T{n}, C{n}_{i}) ∧ Paint(C{n}_{i}, {colour})" for i, colour in enumerate(cars))
                  for n, (cars, given) in enumerate(zip(colours, classes))]
        lines += ["hypothesis h: ∀x East(x) ⇔ ∃y Car(x, y) ∧ Paint(y, red)"]
        said = (True if "red" in cars else False if closed else None for cars in colours)
        return Task([["check"]], counted(classes, said), {"trains.kb": "\n".join(lines)})
    return make


def family(condition: str, says: Callable[[bool], Said]) -> Callable[[int], Task]:
    """`says` is given whether the facts make one a grandparent of the other."""
    def make(size: int) -> Task:
        rng = random.Random(9)
        parents = [rng.sample(range(max(0, n - 40), n), 2) if n > 3 else [] for n in range(size)]
        lines = [f"Parent(P{parent}, P{n})" for n, both in enumerate(parents) for parent in both]
        classes = []
        for n in range(10, size, 2):
            elders = [elder for parent in parents[n] for elder in parents[parent]]
            elder = rng.choice([*elders, *rng.choices(range(n), k=4)])
            classes.append(elder in elders)
            lines.append(f"example {'' if classes[-1] else '¬'}Elder(P{elder}, P{n})")
        lines.append(f"hypothesis h: ∀x, y Elder(x, y) ⇔ {condition}")
        return Task([["check"]], counted(classes, map(says, classes)), {"family.kb": "\n".join(lines)})
    return make


GRANDPARENT = "(∃z Parent(x, z) ∧ Parent(z, y))"


def several_goals(size: int) -> Task:
    rng = random.Random(8)
    traits = [coins(rng, 8) for _ in range(size)]
    lines = [f"example {sign}Is{goal}(X{n}): {sign}Has{goal}(X{n})"
             for n, row in enumerate(traits) for goal, sign in enumerate("" if holds else "¬" for holds in row)]
    lines += [f"hypothesis h: ∀x Is{goal}(x) ⇔ Has{goal}(x)" for goal in range(8)]
    classes = [holds for row in traits for holds in row]
    return Task([["check"]], counted(classes, classes), {"goals.kb": "\n".join(lines)})


def priced(size: int, hypotheses: int) -> dict[str, str]:
    """Of the hypotheses, just h0 and h1 fit: no price is below 1, and the first is 1.5."""
    rng = random.Random(6)
    prices = [1.5] + [round(1 + rng.random() * 89, 2) for _ in range(size)]
    return {"rows.csv": table("price", ([price] for price in prices), [True] * len(prices)),
            "job.kb": "".join(f"hypothesis h{n}: ∀x fits(x) ⇔ ∃p price(x, p) ∧ p ≥ {n}\n" for n in range(hypotheses))}


def elimination(files: dict[str, str], *options: str) -> Task:
    return Task([["eliminate", *options]], lambda got: got["survivors"] == ["h0", "h1"], files)


def prediction(*options: str) -> Callable[[int], Task]:
    def make(size: int) -> Task:
        rng = random.Random(7)
        rows = [rng.choices(COLOURS, k=2) for _ in range(size)]
        classes = [hat == "red" for hat, _ in rows]
        files = {"rows.csv": table("hat,coat", rows, classes),
                 "job.kb": "".join(f"hypothesis {colour}: ∀x fits(x) ⇔ hat(x, {colour})\n" for colour in COLOURS)}
        return Task([["predict", "--on", "new.csv", *options]],
                    lambda got: [one["class"] for one in got["predictions"]] == classes[::-1],
                    files, {"new.csv": "hat,coat\n" + "".join(f"{hat},{coat}\n" for hat, coat in rows[::-1])})
    return make


JOBS = [
    Job("check two columns against each other, on n rows with unknown cells", 3000, on_outfits(MATCHING, matching)),
    Job("check --all, on n rows", 300, on_outfits(MATCHING, matching, "--all")),
    Job("check --why --role, on n rows", 300, on_outfits(MATCHING, matching, "--why", "Row290", "--role")),
    Job("check a property of a cell's value, on n rows", 2000,
        on_outfits(WARM, lambda hat, _: hat in ("red", "grey") if hat else None)),
    Job("check arithmetic in the background, on n labelled rows of decimals", 1000, body_mass),
    Job("check n hypotheses on n columns", 30, questionnaire),
    Job("check n rules, one for each of n rows", 300, rote),
    Job("check determinations, on n rows of n/5 towns", 1000, determination),
    Job("check n trains whose cars are closed", 200, trains(True)),
    Job("check n trains in an open world", 50, trains(False)),
    Job("check a relation among n people in an open world", 100, family(GRANDPARENT, lambda known: known or None)),
    Job("check a relation with ∃ and ∀, among n people in an open world", 50,
        family(f"{GRANDPARENT} ∨ (∀z Parent(z, y) ⇒ Parent(z, x))", lambda known: known or None)),
    Job("check eight goals, on n objects", 50, several_goals),
    Job("eliminate n hypotheses", 50, lambda size: elimination(priced(100, size))),
    Job("eliminate --proof, on n rows", 300, lambda size: elimination(priced(size, 4), "--proof")),
    Job("predict n rows", 300, prediction()),
    Job("predict --version-space, n rows", 300, prediction("--version-space")),
]
