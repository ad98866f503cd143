"""Reasoning with numbers, from the command line."""
import itertools
import operator
import random
import re
import unittest

from tests.harness import entail, folder
from tests.wumpus import STYLES, cave

SLOWLY = ("--timeout", "120")


def ask(query, text=""):
    return entail("ask", "--json", *SLOWLY, "--", query, "-", stdin=text).json


def prove(problem):
    with folder({"problem.p": problem}) as place:
        return entail("prove", *SLOWLY, "problem.p", cwd=place).out.split()[3]


class Verdicts(unittest.TestCase):
    def test_each_kind_of_question(self):
        for text, query, verdict in [
            ("Age(Ann) > 21", "Age(Ann) ≥ 18", "entailed"),
            ("Age(Ann) > 17", "Age(Ann) ≥ 18", "undetermined"),
            ("Age(Ann) > 17; Age(Ann) ∈ ℤ", "Age(Ann) ≥ 18", "entailed"),
            ("Age(Ann) > 18; Age(Ann) < 10", "Happy(Ann)", "inconsistent"),
            ("", "3 + Score(Bob) = Score(Bob) + 3", "entailed"),
            ("A ≤ B; B ≤ A", "F(A) = F(B)", "entailed"),
            ("", "∃x, y ∈ ℤ 3 * x - 3 * y = 1", "refuted"),
            ("2 * A ∈ ℤ", "A ∈ ℤ ∨ A + 0.5 ∈ ℤ", "entailed"),
            ("A ∈ ℤ; 5 * A + B ∈ ℤ", "B ∈ ℤ", "entailed"),
            ("", "∀x, y (x < y ⇒ ∃z (x < z ∧ z < y))", "entailed"),
            ("", "∀x, y ∈ ℤ (x < y ⇒ ∃z ∈ ℤ (x < z ∧ z < y))", "refuted"),
            ("", "∀n ∈ ℕ (n ≥ 8 ⇒ ∃a, b ∈ ℕ n = 3 * a + 5 * b)", "entailed"),
            ("At(0); ∀t At(t) ⇒ At(t + 1)", "At(50)", "entailed"),
            ("At(0); ∀t At(t) ⇒ At(t + 1)", "At(-1)", "undetermined"),
            ("∀x, y ∈ ℤ (x < y ⇒ F(x) < F(y)); ∀x F(x) ∈ ℤ; A ∈ ℤ", "F(A + 2) > F(A) + 1", "entailed"),
            ("A ∈ ℚ; C ∈ ℚ", "∀x ∈ ℚ ∃y ∈ ℚ ((∃z ∈ ℚ (0 * z - 2 * y > 8 ∧ x - C > 11)) ⇔ "
             "(x + 2 * A ≠ -5 ∨ x + y < -2))", "refuted"),
            ("∀x 0 < x ≤ 1 ⇒ P(x)", "P(1) ∧ ¬ 3 > 2 > 2", "entailed"),
            ("∀x 0 < x ≤ 1 ⇒ P(x)", "P(2)", "undetermined"),
            ("", "∀x ∈ 1..3 ∃y (0 < x < y < 4)", "entailed"),
            ("∀x, y x ≥ y ⇒ Max(x, y) = x; ∀x, y x < y ⇒ Max(x, y) = y", "Max(A, B) ≥ A", "entailed"),
            ("", "∀x ∈ ℤ x * x ≥ x", "entailed"),
            ("", "∀x, y (x + y) * (x - y) = x * x - y * y", "entailed"),
            ("A = 100000000000000000000 * B; B > 1", "A > 99999999999999999999", "entailed"),
        ]:
            with self.subTest(text=text, query=query):
                result = ask(query, text)
                self.assertEqual((result["verdict"], result["evidence"]["checked"]), (verdict, "all"))

    def test_what_is_not_settled_is_unknown(self):
        self.assertEqual(entail("ask", "--json", "--timeout", "1", "∃x x * x = 2").json["verdict"], "unknown")

    def test_each_way_of_writing_a_wumpus_world(self):
        for style in STYLES:
            world = cave(style, 4, 2)
            for query, verdict in world.verdicts.items():
                with self.subTest(style=style, query=query):
                    self.assertEqual(ask(query, world.text)["verdict"], verdict)

    def test_a_world_shows_the_square_that_is_asked_about(self):
        out = entail("ask", "Pit([3, 1])", "-", stdin=cave("pairs", 2, 1).text).out
        self.assertRegex(out, r"\[3, 1\] +Pit\(\[3, 1\]\)")
        self.assertRegex(out, r"\[3, 1\] +¬Pit\(\[3, 1\]\)")
        self.assertNotIn("[]", out)

    def test_an_operator_with_laws_is_ordinary_and_a_note_says_so(self):
        result = ask("A + B = B + A", "∀x x + 0 = x; ∀x, y x + S(y) = S(x + y)")
        self.assertEqual(result["verdict"], "undetermined")
        self.assertIn("give + laws of its own", " ".join(result["notes"]))
        self.assertFalse(ask("A + B = B + A").get("notes"))

    def test_a_list_of_all_objects_beside_numbers_is_explained(self):
        for text, explained in ("∀x x = A ∨ x = B; Age(A) > 3", True), ("∀x x = A ∨ x = B; Q; ¬Q", False):
            self.assertEqual("Numbers are objects too" in entail("ask", "P", "-", stdin=text).out, explained)

    def test_a_range_leaves_out_the_cases_that_numerals_settle(self):
        for sentence, expansion in [("∀x, y ∈ 1..2 (x < y ⇒ R(x, y))", "R(1, 2)"),
                                    ("∀x ∈ 1..2 (P(x) ⇔ x = 3 - 1)", "¬P(1) ∧ P(2)"),
                                    ("∀x ∈ 1..2 (P(x) ⇒ x > 1)", "¬P(1)"),
                                    ("∃x ∈ 1..3 (x ≠ 2 ∧ P(x))", "P(1) ∨ P(3)")]:
            self.assertRegex(entail(stdin=f"{sentence}\nlist --expand\n").out, f"(?m) {re.escape(expansion)}$")


class Answers(unittest.TestCase):
    def test_numerals_are_found_and_the_list_is_closed(self):
        for text, query, values in [
            ("Age(Tom) + Age(Sue) = 30; Age(Tom) = 2 * Age(Sue)", "Age(Tom) = x", ["20"]),
            ("Fib(0) = 0; Fib(1) = 1; ∀n ∈ ℕ Fib(n + 2) = Fib(n) + Fib(n + 1)", "Fib(12) = x", ["144"]),
            ("", "x * x = 4", ["-2", "2"]),
            ("", "x > 3 ∧ x < 7 ∧ x ∈ ℤ", ["4", "5", "6"]),
        ]:
            with self.subTest(query=query):
                result = ask(query, text)
                self.assertEqual([answer["x"] for answer in result["answers"]], values)
                self.assertTrue(result["answers_complete"])

    def test_a_number_that_is_not_settled_is_no_answer(self):
        result = ask("Price(A) = x", "Price(A) > 3; Price(A) < 5")
        self.assertEqual(result["answers"], [{"x": "Price(A)"}])

    def test_endless_answers_are_not_called_complete(self):
        self.assertFalse(ask("x > 3")["answers_complete"])


class Typed(unittest.TestCase):
    def test_a_let_means_what_it_says(self):
        axiom = "tff(f, type, f: $int > $int). tff(a, axiom, ![X: $int]: ?[V: $int]: (V = $sum(X, 1) & f(X) = V))."
        self.assertEqual(prove(axiom + "tff(c, conjecture, f(3) = 4)."), "Theorem")
        self.assertEqual(prove(axiom + "tff(c, conjecture, f(3) = 3)."), "CounterSatisfiable")

    def test_products_that_cancel_need_no_elimination(self):
        self.assertEqual(prove("tff(c, conjecture, ?[X: $int, Y: $int]: $product(X, Y) != $product(Y, X))."),
                         "CounterSatisfiable")

    def test_a_printed_model_can_hold_and_settles_the_axioms(self):
        for axioms, claim in [
            ("![X]: (big(X) <=> $greater(X, 5)) & ![X]: ($less(X, 3) => f(X) = a) & f(4) != a", "f(-50) != f(4)"),
            ("![P]: (adult(P) <=> $greatereq(age(P), 18)) & $greater(age(ann), 21) & ~adult(bob)", "adult(ann)"),
            ("![X]: ($less(X, 0) => p(at(X, X))) & ~p(at(2, 2)) & ![X, Y]: (at(X, X) = at(Y, Y) => X = Y)",
             "p(at(-3, -3)) & ~p(at(2, 2))"),
        ]:
            with self.subTest(axioms), folder({"a.p": f"fof(a, axiom, {axioms})."}) as place:
                model = entail("prove", "a.p", "--proof", "--json", cwd=place).json["model"]
                self.assertEqual(prove(f"{model} fof(c, conjecture, {claim})."), "Theorem")
                denied = entail("prove", "-", "--timeout", "0.5", stdin=f"{model} fof(a, axiom, {axioms}).")
                self.assertNotIn("Unsatisfiable", denied.out)

    def test_arithmetic_is_converted_with_types(self):
        for text, status, language in [
            ("Age(Ann) > 17; Age(Ann) ∈ ℤ; ask Age(Ann) ≥ 18", "Theorem", "tff"),
            ("Age(Ann) > 17.5; ask Age(Ann) ≥ 18", "CounterSatisfiable", "tff"),
            ("At(0); ∀t ∈ ℕ (At(t) ⇒ At(t + 1)); ask At(3)", "Theorem", "tff"),
            ("∀x ∈ ℚ P(x); ask P(A)", "CounterSatisfiable", "fof"),
        ]:
            with self.subTest(text):
                written = entail("convert", "-", "--to", "tptp", stdin=text).out
                self.assertEqual({line[:3] for line in written.splitlines()}, {language})
                self.assertEqual(prove(written), status)


RELATIONS = {"<": operator.lt, "≤": operator.le, "=": operator.eq, "≠": operator.ne}
VALUES = range(-2, 3)


def random_formula(rng, names, size):
    """Its text, and its truth as a function of the variables' values."""
    if size > 1:
        (left, first), (right, second) = (random_formula(rng, names, size // 2) for _ in range(2))
        sign, join = rng.choice([("∧", all), ("∨", any)])
        return f"({left} {sign} {right})", lambda values: join((first(values), second(values)))
    factors = [rng.randint(-3, 3) for _ in names]
    sign, bound = rng.choice(list(RELATIONS)), rng.randint(-4, 4)
    total = " + ".join(f"({factor}) * {name}" for factor, name in zip(factors, names))
    return f"{total} {sign} {bound}", lambda values: RELATIONS[sign](sum(map(operator.mul, factors, values)), bound)


class Random(unittest.TestCase):
    def test_quantifiers_over_a_few_integers_agree_with_enumeration(self):
        lines = []
        for seed in range(60):
            rng = random.Random(seed)
            text, holds = random_formula(rng, "xyz", 4)
            kinds = [rng.choice([all, any]) for _ in "xyz"]
            truths = [holds(values) for values in itertools.product(VALUES, repeat=3)]
            for kind, name in zip(reversed(kinds), "zyx"):
                truths = [kind(truths[at:at + len(VALUES)]) for at in range(0, len(truths), len(VALUES))]
                bounds = f"{name} ≥ {VALUES[0]} ∧ {name} ≤ {VALUES[-1]}"
                text = f"∀{name} ∈ ℤ ({bounds} ⇒ {text})" if kind is all else f"∃{name} ∈ ℤ ({bounds} ∧ {text})"
            lines.append(f"ask {text} expect {'entailed' if truths[0] else 'refuted'}")
        with folder({"random.kb": "\n".join(lines)}) as place:
            result = entail("run", "random.kb", *SLOWLY, cwd=place)
        self.assertEqual(result.status, 0, result.out + result.err)
