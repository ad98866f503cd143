"""Version spaces by plain enumeration, on small seeded tasks. A concept is a bit mask over all describable objects."""
import itertools
import random
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import and_, or_
from typing import Any

from tests.harness import entail, folder

Row = tuple[Any, ...]  # None stands for an unknown value.
OTHER = "(another value)"


@dataclass
class Attribute:
    name: str
    declaration: str
    values: list[Any]  # That objects may have.
    conditions: dict[Any, list[Any]]  # As the JSON result names them; without `?`.

    def literal(self, subject: str, value: Any) -> str:
        if isinstance(value, bool):
            return f"{'' if value else '¬'}{self.name}({subject})"
        return f"{self.name}({subject}, {value})"

    def place(self, value: Any) -> Any:
        """The one of `values` that no condition tells from this value."""
        if value in self.values:
            return value
        if "number" not in self.declaration:
            return OTHER
        return self.values[2 * sum(seen < value for seen in self.values[1::2])]


def intervals(name: str, seen: list[int]) -> Attribute:
    points = sorted([*map(Fraction, seen), seen[0] - Fraction(1, 2), *(value + Fraction(1, 2) for value in seen)])
    lower = ["(-inf", *(f"{bracket}{value}" for value in seen for bracket in "[(")]
    upper = [*(f"{value}{bracket}" for value in seen for bracket in ")]"), "inf)"]
    conditions = {f"{lower[i]}, {upper[j]}": points[i:j + 1]
                  for i in range(len(points)) for j in range(i, len(points))}
    del conditions["(-inf, inf)"]
    return Attribute(name, f"attribute {name}: number", points, conditions)


DRAWN: dict[str, list[Any]] = {"flag": [False, True], "listed": ["p", "q", "r"], "open": ["p", "q"],
                               "taxonomy": ["p", "q", "r", "s"], "number": [0, 2, 4]}


def attribute(name: str, kind: str, column: list[Any]) -> Attribute:
    seen = sorted({value for value in column if value is not None})
    if kind == "number":
        return intervals(name, seen)
    values = seen if kind == "open" else DRAWN[kind]
    conditions = {value: [value] for value in values}
    if kind == "taxonomy":
        conditions |= {f"Outer{name}": ["p", "q", "r"], f"Inner{name}": ["q", "r"]}
    declaration = {"flag": "", "listed": f"attribute {name}: p, q, r", "open": f"attribute {name}",
                   "taxonomy": f"attribute {name}: Outer{name}(p, Inner{name}(q, r)), s"}[kind]
    return Attribute(name, declaration, values + [OTHER] * (kind == "open"), conditions)


class Task:
    def __init__(self, seed: int) -> None:
        draw = random.Random(seed)
        self.match, self.tolerance, self.disjuncts = draw.random() < 0.3, draw.choice([0, 0, 1, 2]), 1
        kinds = draw.choices(list(DRAWN), k=draw.randint(1, 3))
        if draw.random() < 0.3:
            self.disjuncts = 2 if "number" in kinds else draw.randint(2, 3)
            kinds = [kinds[0], "flag"]
        elif kinds.count("number") > 1:
            kinds = ["number", "number"]
        elif draw.random() < 0.25:
            kinds = draw.choices(["flag", "flag", "open"], k=5)
        blanks = draw.choice([0, 0.25])

        def row(blank: float, more: bool = False) -> Row:
            extra: dict[str, list[Any]] = {"open": ["s"], "number": [-3, 1, 9]} if more else {}
            return tuple(None if draw.random() < blank else draw.choice(DRAWN[kind] + extra.get(kind, []))
                         for kind in kinds)
        self.rows = [row(0)] + [row(blanks) for _ in range(draw.randint(0, 2 + len(kinds) + 2 * self.tolerance))]
        self.classes = [draw.random() < 1 / max(2, len(kinds)) for _ in self.rows]
        self.new = [row(0.2, more=True) for _ in range(4)]
        self.attributes = [attribute(f"A{i}", kind, [cells[i] for cells in self.rows]) for i, kind in enumerate(kinds)]
        self.objects = list(itertools.product(*(each.values for each in self.attributes)))
        choices = [[self.where(i, each.values), *(self.where(i, values) for values in each.conditions.values())]
                   for i, each in enumerate(self.attributes)]
        conjunctions = {reduce(and_, choice) for choice in itertools.product(*choices)}
        concepts = {0}
        for _ in range(self.disjuncts):
            concepts |= {concept | part for concept in concepts for part in conjunctions}
        boxes = [self.box(cells) for cells in self.rows]
        self.errors = {concept: {i for i, box in enumerate(boxes) if self.errs(concept, box, self.classes[i])}
                       for concept in concepts}

    def where(self, index: int, values: list[Any]) -> int:
        return sum(1 << i for i, cells in enumerate(self.objects) if cells[index] in values)

    def box(self, row: Row) -> int:
        return reduce(and_, (self.where(i, each.values if value is None else [each.place(value)])
                             for i, (each, value) in enumerate(zip(self.attributes, row))))

    def says_yes(self, concept: int, box: int) -> bool:
        return bool(concept & box) if self.match else concept & box == box

    def errs(self, concept: int, box: int, positive: bool) -> bool:
        return not concept & box if positive else self.says_yes(concept, box)

    def space(self, rows: Any) -> list[int]:
        return [concept for concept, errors in self.errors.items() if len(errors.intersection(rows)) <= self.tolerance]

    def concept(self, member: Any) -> int:
        if not isinstance(member, dict):
            return reduce(or_, map(self.concept, member or []), 0)
        return reduce(and_, (self.where(i, each.conditions[member[each.name]] if each.name in member else each.values)
                             for i, each in enumerate(self.attributes)))

    def examples(self, prefix: str, rows: list[Row], classes: list[bool]) -> str:
        lines = []
        for i, (row, positive) in enumerate(zip(rows, classes)):
            told = [each.literal(f"{prefix}{i}", value) for each, value in zip(self.attributes, row)
                    if value is not None]
            lines.append(f"example {'' if positive else '¬'}Goal({prefix}{i}){': ' * bool(told)}{' ∧ '.join(told)}\n")
        return "".join(lines)

    def text(self) -> str:
        declarations = "".join(f"{each.declaration}\n" for each in self.attributes)
        return declarations + self.examples("E", self.rows, self.classes)

    def options(self) -> list[str]:
        return ["--json", "--tolerate", str(self.tolerance), "--max-disjuncts", str(self.disjuncts),
                *["--missing", "match"] * self.match]


def boundaries(space: list[int]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {"specific": [], "general": []}
    for side, kept in found.items():
        for concept in sorted(space, key=int.bit_count, reverse=side == "general"):
            if not any(concept & other == (concept if side == "general" else other) for other in kept):
                kept.append(concept)
    return found


def expect(what: str, got: Any, wanted: Any) -> None:
    if got != wanted:
        raise AssertionError(f"{what}: got {got}, wanted {wanted}")


def compare_view(task: Task, view: Any, space: list[int]) -> None:
    expect("size", view["size"], str(len(space)))
    for side, members in boundaries(space).items():
        expect(side, sorted(map(task.concept, view[side])), sorted(members))
        expect(f"{side}_size", view[f"{side}_size"], str(len(members)))


def compare_steps(task: Task, steps: Any) -> None:
    names = {"specific": ["remove_specific", "generalise_specific"],
             "general": ["specialise_general", "remove_general"]}
    expect("steps", len(steps), sum(bool(task.space(range(i))) for i in range(len(task.rows))))
    for i, step in enumerate(steps):
        compare_view(task, step, task.space(range(i + 1)))
        expect("cases", step["cases"], [names[side][task.classes[i]]
                                        for side, members in boundaries(task.space(range(i))).items()
                                        if any(i in task.errors[member] for member in members)])


def compare_conflict(task: Task, result: Any) -> None:
    rows = [int(name[len("Goal(E"):-1]) for name in result["conflict"]]
    expect("survivors of the conflict", task.space(rows), [])
    expect("conflict_smallest", result["conflict_smallest"], True)
    for fewer in itertools.combinations(range(len(task.rows)), len(rows) - 1):
        expect(f"survivors of {fewer}", bool(task.space(fewer)), True)


def compare_query(task: Task, query: Any, space: list[int]) -> None:
    votes = [sum(concept >> i & 1 for concept in space) for i, cells in enumerate(task.objects) if OTHER not in cells]
    best = max(min(yes, len(space) - yes) for yes in votes)
    expect("next_query", min(int(query["for"]), int(query["against"])) if query else 0, best)
    if query:
        said = query["example"]
        box = task.box(tuple(Fraction(said[each.name]) if "number" in each.declaration else said[each.name]
                             for each in task.attributes))
        expect("votes for next_query", int(query["for"]), sum(bool(concept & box) for concept in space))


def compare_votes(task: Task, predictions: Any, space: list[int]) -> None:
    wanted = []
    for box in map(task.box, task.new if space else []):
        yes, no = sum(task.says_yes(concept, box) for concept in space), sum(not concept & box for concept in space)
        wanted.append((str(yes), str(no), None if yes == no else yes > no))
    expect("votes", [(each["for"], each["against"], each["class"]) for each in predictions], wanted)


def compare(seed: int) -> str:
    """Raises if entail differs from enumeration on the task of this seed. Returns its ending."""
    task = Task(seed)
    space = task.space(range(len(task.rows)))
    with folder({"task.kb": task.text(), "new.kb": task.examples("N", task.new, [True] * len(task.new))}) as place:
        learned = entail("learn", "version-space", "task.kb", "--trace", "--all", "--exact", *task.options(), cwd=place)
        voted = entail("predict", "task.kb", "--on", "new.kb", "--version-space", *task.options(), cwd=place)
    try:
        expect("exit status", (learned.status, voted.status), (0, 0) if space else (1, 1))
        result = learned.json
        compare_view(task, result, space)
        compare_steps(task, result["steps"])
        compare_votes(task, voted.json["predictions"], space)
        if space:
            compare_query(task, result["next_query"], space)
            wrong = result["counts"]["false_positive"] + result["counts"]["false_negative"]
            expect("the result is among the best", wrong <= min(len(task.errors[each]) for each in space), True)
        else:
            compare_conflict(task, result)
    except AssertionError as error:
        raise AssertionError(f"seed {seed} {task.options()}: {error}\n{task.text()}{learned.err}{voted.err}") from None
    return str(result["status"])
