import random
import unittest
from typing import Any

from tests.harness import entail, folder

AGES = "attribute Age: number\nAge(Ann, 17.5)\nAge(Bob, 18)\n∀x, n Age(x, n) ∧ n ≥ 18 ⇒ Adult(x)\n"
BREEZES = "¬P11\nB11 ⇔ P12 ∨ P21\nB21 ⇔ P11 ∨ P22 ∨ P31\n¬B11\nB21\n"
SHAPES = """attribute Color: Red, Green, Blue
∀x Square(x) ⇒ Polygon(x)
example Good(One): Color(One, Red)
hypothesis red: ∀x Good(x) ⇔ Color(x, Red)
hypothesis neither: ∀y Good(y) ⇔ ¬Color(y, Green) ∧ ¬Color(y, Blue)
hypothesis squares: ∀x Square(x) ⇒ Good(x)
hypothesis polygons: ∀x Polygon(x) ⇒ Good(x)
"""
FAMILY = """closed Parent, Above
Parent(Al, Bo); Parent(Bo, Cy)
example Above(Al, Bo)
hypothesis direct: Parent(x, y) ⇒ Above(x, y)
hypothesis left: Parent(x, y) ⇒ Above(x, y)
hypothesis left: Above(x, y) ∧ Parent(y, z) ⇒ Above(x, z)
hypothesis right: Parent(x, y) ⇒ Above(x, y)
hypothesis right: Parent(x, y) ∧ Above(y, z) ⇒ Above(x, z)
"""


def result(status: int, *arguments: str, kb: str | None = None) -> Any:
    with folder({"given.kb": kb or ""}) as path:
        run = entail(*arguments, *([path / "given.kb"] if kb else []), "--json")
    if run.status != status:
        raise AssertionError(f"{arguments} exited with {run.status}: {run.out}{run.err}")
    return run.json


class Worlds(unittest.TestCase):
    def test_values_of_values_are_left_out(self) -> None:
        holds, fails = result(1, "ask", "Adult(Carl)", kb=AGES)["models"]
        self.assertEqual(sorted(fails["objects"]), ["Ann", "Bob", "Carl"])
        self.assertEqual(fails["false"], ["Adult(Carl)"])
        self.assertIn("Adult(Carl)", holds["true"])
        self.assertEqual(sum(fact.startswith("Age(") for fact in fails["true"]), 3)

    def test_a_large_world_is_shown_around_the_question(self) -> None:
        kb = "".join(f"Knows(N{i}, N{i + 1})\n" for i in range(50)) + "∀x, y Knows(x, y) ⇒ ¬Knows(y, x)\n"
        world = result(1, "ask", "Rich(N30)", kb=kb)["models"][1]
        self.assertEqual(world["objects"][:2], ["N30", "N31"])
        self.assertEqual(len(world["objects"]) + world["objects_left_out"], 51)

    def test_a_made_up_name_is_not_the_users(self) -> None:
        world = result(0, "models", "∃x ¬P(x) ∧ P(Object1) ∧ R(x, x)")["model"]
        self.assertEqual(sorted(world["objects"]), ["Object1", "Object2"])
        self.assertIn("R(Object2, Object2)", world["true"])

    def test_no_world_breaks_arithmetic(self) -> None:
        for sentence, kb in [("Age(Ann) > 10", "Age(Ann) > 18"), ("∃x x > 5", None)]:
            with folder({"given.kb": kb or ""}) as path:
                self.assertIn(entail("ask", sentence, path / "given.kb").status, [0, 3], sentence)


class Models(unittest.TestCase):
    def test_status_and_count(self) -> None:
        for sentence, status, count in [("(A ⇒ B) ∧ (C ∨ D)", "satisfiable", "9"), ("A ∨ ¬A", "valid", "2"),
                                        ("P(1) ∧ ¬P(1)", "unsatisfiable", "0"), ("true", "valid", "1")]:
            found = result(int(count == "0"), "models", sentence)
            self.assertEqual((found["status"], found["count"]), (status, count), sentence)
            self.assertEqual(sum(row[-1] for row in found["table"]["rows"]), int(count))

    def test_a_count_past_the_table(self) -> None:
        found = result(0, "models", " ∨ ".join(f"P{i}" for i in range(100)))
        self.assertEqual(found["count"], str(2 ** 100 - 1))
        self.assertNotIn("table", found)

    def test_a_long_clause_across_a_chain(self) -> None:
        rng = random.Random(1)
        links = [" ∨ ".join(f"{rng.choice(['', '¬'])}A{i + k}" for k in rng.sample(range(5), 3)) for i in range(520)]
        across = " ∨ ".join(f"A{i}" for i in range(0, 520, 5))
        within, without = (entail("models", sentence, "-", "--json", stdin="\n".join(links)).json
                           for sentence in (across, f"¬({across})"))
        self.assertEqual(int(within["count"]) + int(without["count"]), int(within["knowledge_count"]))

    def test_sizes(self) -> None:
        pairing = "∀x F(x) ≠ x ∧ F(F(x)) = x"
        self.assertEqual(len(result(0, "models", pairing)["model"]["objects"]), 2)
        self.assertEqual(len(result(0, "models", pairing, "--size", "4")["model"]["objects"]), 4)
        self.assertEqual(result(1, "models", pairing, "--size", "5")["status"], "unsatisfiable")
        self.assertEqual(result(0, "models", "∀x, y x = y", "--size", "1")["status"], "valid")
        self.assertEqual(result(3, "models", "∀x, y R(x, y)", "--size", "100000")["limit"], "memory")
        result(2, "models", pairing, "--size", "0")

    def test_asking_by_table(self) -> None:
        for query, status, verdict, count in [("¬P12", 0, "entailed", "3"), ("P22", 1, "undetermined", "2")]:
            found = result(status, "ask", query, "--method", "table", kb=BREEZES)
            self.assertEqual((found["verdict"], found["count"], found["knowledge_count"]), (verdict, count, "3"))
            self.assertEqual(len(found["table"]["rows"]), 128)
        result(2, "ask", "Adult(Ann)", "--method", "table", kb=AGES)


class Compare(unittest.TestCase):
    def test_long_conjunctions(self) -> None:
        rules = [f"(∀x A{i}(x) ⇒ A{i + 1}(x))" for i in range(140)]
        denials = [f"(¬∃x A{i}(x) ∧ ¬A{i + 1}(x))" for i in range(140)]
        for first, second, relation in [(rules, denials + ["(∀x A0(x) ⇒ A140(x) ∨ B(x))"], "equivalent"),
                                        (rules, denials[:70] + denials[71:], "stronger"),
                                        (rules[1:], denials, "weaker"), (rules[1:], denials[:-1], "incomparable")]:
            found = result(int(relation != "equivalent"), "compare", " ∧ ".join(first), " ∧ ".join(second))
            self.assertEqual(found["relation"], relation)

    def test_slips_are_named_only_when_they_are_the_whole_difference(self) -> None:
        for first, second, relation, slip in [
            ("∀x King(x) ∧ Evil(x)", "¬∃x King(x) ∧ ¬Evil(x)", "stronger", "and_under_forall"),
            ("∃x King(x) ⇒ Evil(x)", "∃x King(x) ∧ Evil(x)", "weaker", "implies_under_exists"),
            ("∃y ∀x Loves(x, y)", "∀x ∃y Loves(x, y)", "stronger", "swapped_quantifiers"),
            ("∀x (Man(x) ⇒ ∃y (Dog(y) ∧ Has(x, y)))", "∃y (Dog(y) ∧ ∀x (Man(x) ⇒ Has(x, y)))", "weaker",
             "swapped_quantifiers"),
            ("∀x Evil(x) ⇒ King(x)", "∀x ¬Evil(x) ⇒ ¬King(x)", "incomparable", "converse"),
            ("∀x Likes(x, Ann)", "∀x Likes(Ann, x)", "incomparable", "swapped_arguments"),
            ("∀x King(x) ∧ Evil(x)", "∀x King(x) ⇒ Rich(x)", "incomparable", None),
        ]:
            found = result(1, "compare", first, second)
            self.assertEqual((found["relation"], found.get("slip", {}).get("kind")), (relation, slip), first)

    def test_the_world_is_a_smallest_one(self) -> None:
        found = result(1, "compare", "∀x ∃y Loves(x, y)", "∃y ∀x Loves(x, y)")
        self.assertEqual(len(found["only_first"]["objects"]), 2)
        self.assertNotIn("only_second", found)

    def test_hypotheses_are_compared_by_what_they_cover(self) -> None:
        for first, second, relation in [("red", "neither", "equivalent"), ("squares", "polygons", "more_specific"),
                                        ("polygons", "squares", "more_general"), ("red", "squares", "incomparable")]:
            found = result(int(relation != "equivalent"), "compare", first, second, kb=SHAPES)
            self.assertEqual(found["relation"], relation)
        result(2, "compare", "red", "rde", kb=SHAPES)

    def test_a_closed_goal_is_compared_on_the_facts(self) -> None:
        self.assertEqual(result(0, "compare", "left", "right", kb=FAMILY)["relation"], "equivalent")
        self.assertEqual(result(1, "compare", "left", "direct", kb=FAMILY)["only_first"], {"example": "Above(Al, Cy)"})

    def test_an_inconsistent_knowledge_base_is_pointed_out(self) -> None:
        self.assertTrue(result(0, "compare", "Rain", "¬Rain", kb="Sun ∧ ¬Sun")["inconsistent"])
