"""Random sentences, and their spelling for entail, cvc5 and E. What a declaration means is written out
here from the manual, not taken from entail."""
import random
from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Node:
    """A term, an atom, a connective with its parts, or a quantifier with its variable and body."""
    head: str
    parts: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def node(head: str, *parts: Node | str) -> Node:
    return Node(head, tuple(part if isinstance(part, Node) else Node(part) for part in parts))


def either(cases: list[Node]) -> Node:
    return cases[0] if len(cases) == 1 else node("∨", cases[0], either(cases[1:]))


def both(cases: list[Node]) -> Node:
    return cases[0] if len(cases) == 1 else node("∧", cases[0], both(cases[1:]))


SMT = {"∧": "and", "∨": "or", "⇒": "=>", "⇔": "=", "⊕": "xor", "¬": "not", "∀": "forall", "∃": "exists"}
TPTP = {"∧": "&", "∨": "|", "⇒": "=>", "⇔": "<=>", "⊕": "<~>", "=": "=", "∀": "!", "∃": "?"}
VARIABLES = "xyzuvw"


def as_kb(n: Node) -> str:
    parts = [as_kb(part) for part in n.parts]
    if n.head in "∀∃":
        return f"({n.head}{parts[0]} ({parts[1]}))"
    if n.head == "¬":
        return f"¬{parts[0]}"
    if n.head in TPTP:
        return f"({parts[0]} {n.head} {parts[1]})"
    return f"{n.head}({', '.join(parts)})" if parts else n.head


def as_smt(n: Node) -> str:
    parts = [as_smt(part) for part in n.parts]
    if n.head in "∀∃":
        return f"({SMT[n.head]} (({parts[0]} U)) {parts[1]})"
    return f"({SMT.get(n.head, n.head)} {' '.join(parts)})" if parts else n.head


def as_tptp(n: Node) -> str:
    parts = [as_tptp(part) for part in n.parts]
    if n.head in "∀∃":
        return f"({TPTP[n.head]} [{parts[0]}] : {parts[1]})"
    if n.head == "¬":
        return f"(~ {parts[0]})"
    if n.head in TPTP:
        return f"({parts[0]} {TPTP[n.head]} {parts[1]})"
    name = n.head.upper() if n.head in VARIABLES else "s" + n.head
    return f"{name}({', '.join(parts)})" if parts else name


UNARY = ["P", "Q", "S", "T"]
OBJECTS = ["Ann", "Bob", "Cy", "Di"]
VALUES = {"Colour": ["Red", "Green", "Blue"], "Size": ["Big", "Small"]}
SMT_SIGNATURE = "(declare-sort U 0)(declare-fun f (U) U)(declare-const Rain Bool)" + "".join(
    [f"(declare-fun {p} (U) Bool)" for p in [*UNARY, "Goal", "Warm"]]
    + [f"(declare-fun {p} (U U) Bool)" for p in ["R", *VALUES]]
    + [f"(declare-const {c} U)" for c in [*OBJECTS, *VALUES["Colour"], *VALUES["Size"]]])


@dataclass
class Vocabulary:
    """What one random theory may use. `attributes` maps a name to listed, open, of or taxonomy."""
    rng: random.Random
    relations: bool = False
    equality: bool = False
    functions: bool = False
    attributes: dict[str, str] = field(default_factory=dict)
    distinct: list[str] = field(default_factory=list)

    def term(self, bound: str) -> Node:
        leaf = Node(self.rng.choice(bound if bound and self.rng.random() < 0.75 else OBJECTS))
        return node("f", leaf) if self.functions and self.rng.random() < 0.15 else leaf

    def feature(self, subject: Node) -> Node:
        if self.attributes and self.rng.random() < 0.45:
            name = self.rng.choice(sorted(self.attributes))
            if self.attributes[name] == "taxonomy" and self.rng.random() < 0.3:
                return node("Warm", subject)
            return node(name, subject, self.rng.choice(VALUES[name]))
        return node(self.rng.choice(UNARY), subject)

    def atom(self, bound: str) -> Node:
        roll = self.rng.random()
        if self.equality and roll < 0.2:
            return node("=", self.term(bound), self.term(bound))
        if self.relations and 0.2 <= roll < 0.45:
            return node("R", self.term(bound), self.term(bound))
        if self.relations and self.attributes and bound and 0.45 <= roll < 0.52:
            return node(self.rng.choice(sorted(self.attributes)), self.term(bound), self.rng.choice(bound))
        return node("Rain") if roll > 0.96 else self.feature(self.term(bound))

    def combine(self, left: Node, right: Node) -> Node:
        return node(self.rng.choice("∧∧∨∨∨⇒⇒⇒⇔⊕"), left, right)

    def signed(self, atom: Node) -> Node:
        return node("¬", atom) if self.rng.random() < 0.4 else atom

    def sentence(self, depth: int, bound: str = "") -> Node:
        if depth == 0:
            return self.signed(self.atom(bound))
        if len(bound) < 3 and self.rng.random() < (0.3 if bound else 0.6):
            variable = VARIABLES[len(bound)]
            return node(self.rng.choice("∀∀∃"), variable, self.sentence(depth, bound + variable))
        return self.combine(self.sentence(depth - 1, bound), self.sentence(self.rng.randrange(depth), bound))

    def condition(self, depth: int, subject: str = "x") -> Node:
        """About one object only."""
        if depth == 0:
            return self.signed(self.feature(Node(subject)))
        return self.combine(self.condition(depth - 1, subject),
                            self.condition(self.rng.randrange(depth), subject))

    def declarations(self) -> list[str]:
        tails = {"listed": ": {}", "open": "", "of": " of T: {}", "taxonomy": ": Warm(Red, Green), Blue"}
        lines = [f"attribute {name}" + tails[kind].format(", ".join(VALUES[name]))
                 for name, kind in self.attributes.items()]
        return lines + ([f"distinct {', '.join(self.distinct)}"] if self.distinct else [])

    def axioms(self, sentences: list[Node]) -> list[Node]:
        """What the declarations mean beside these sentences."""
        groups, axioms = [self.distinct], []
        for name, kind in self.attributes.items():
            used = {n.parts[1].head for s in sentences for n in s.walk() if n.head == name}
            values = [value for value in VALUES[name] if kind != "open" or value in used]
            groups.append(values)
            has = node(name, "x", "v")
            some = node("∃", "v", has) if kind == "open" else either([node(name, "x", v) for v in values])
            axioms.append(node("∀", "x", node("⇒", node("T", "x"), some) if kind == "of" else some))
            one = node("⇒", node("∧", has, node(name, "x", "w")), node("=", "v", "w"))
            axioms.append(node("∀", "x", node("∀", "v", node("∀", "w", one))))
            if kind == "of":
                axioms.append(node("∀", "x", node("∀", "v", node("⇒", has, node("T", "x")))))
            if kind == "taxonomy":
                warm = either([node(name, "x", "Red"), node(name, "x", "Green")])
                axioms.append(node("∀", "x", node("⇔", node("Warm", "x"), warm)))
        return axioms + [node("¬", node("=", a, b))
                         for group in groups for i, a in enumerate(group) for b in group[:i]]


def vocabulary(rng: random.Random, local: bool) -> Vocabulary:
    chosen = Vocabulary(rng)
    if rng.random() < 0.6:
        chosen.attributes["Colour"] = rng.choice(["listed", "open", "of", "taxonomy"])
    if rng.random() < 0.3:
        chosen.attributes["Size"] = rng.choice(["listed", "open"])
    if not local:
        chosen.relations, chosen.equality = rng.random() < 0.6, rng.random() < 0.6
        chosen.functions = rng.random() < 0.3
        chosen.distinct = rng.sample(OBJECTS, rng.choice([0, 0, 2, 3]))
    return chosen
