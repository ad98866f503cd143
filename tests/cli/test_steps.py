"""`entail cnf` and `entail unify`."""
import unittest

from tests.harness import entail


class Cnf(unittest.TestCase):
    def test_clauses(self) -> None:
        for sentence, clauses in [
            ("B ⇔ P ∨ Q", ["¬B ∨ P ∨ Q", "¬P ∨ B", "¬Q ∨ B"]),
            ("P ⊕ Q", ["P ∨ Q", "¬P ∨ ¬Q"]),
            ("∀x ∃y (P(x) ∨ Q(y))", ["P(x) ∨ Q(F(x))"]),
            ("∃x ∀y ∃z R(x, F(y), z, C1)", ["R(C2, F(y), G(y), C1)"]),
            ("(∀x P(x)) ∨ ¬∃x Q(x)", ["P(x) ∨ ¬Q(y)"]),
            ("(∀x P(x)) ⇔ Q", ["¬P(C1) ∨ Q", "¬Q ∨ P(y)"]),
            ("P ∨ ¬P", []),
            ("P ∧ ¬⊤", ["⊥"]),
        ]:
            with self.subTest(sentence):
                self.assertEqual(entail("cnf", sentence, "--json").json["clauses"], clauses)

    def test_only_steps_that_change_something_are_shown(self) -> None:
        steps = entail("cnf", "(P ∧ Q) ⇒ (P ∧ (R ∧ S))", "--trace", "--json").json["steps"]
        self.assertEqual([(step["step"], step["sentence"]) for step in steps], [
            ("Eliminate implications", "¬(P ∧ Q) ∨ (P ∧ R ∧ S)"),
            ("Move ¬ inwards", "¬P ∨ ¬Q ∨ (P ∧ R ∧ S)"),
            ("Distribute ∨ over ∧", "(¬P ∨ ¬Q ∨ P) ∧ (¬P ∨ ¬Q ∨ R) ∧ (¬P ∨ ¬Q ∨ S)"),
            ("Simplify", "(¬P ∨ ¬Q ∨ R) ∧ (¬P ∨ ¬Q ∨ S)"),
        ])

    def test_the_steps_in_ascii(self) -> None:
        text = entail("cnf", "(P ⇒ Q) ∨ (R ∧ S)", "--trace", "--ascii").out
        self.assertIn("alpha => beta becomes ~alpha | beta", text)
        self.assertTrue(text.isascii())

    def test_growth_is_refused_or_avoided(self) -> None:
        for sentence in [" ∨ ".join(f"(P{i} ∧ Q{i})" for i in range(40)),
                         "".join(f"(P{i} ⇔ " for i in range(40)) + "Q" + ")" * 40]:
            result = entail("cnf", sentence)
            self.assertEqual(result.status, 2)
            self.assertIn("--compact", result.err)
            self.assertLess(len(entail("cnf", sentence, "--compact", "--json").json["clauses"]), 400)


class Unify(unittest.TestCase):
    def test_unifiers(self) -> None:
        for arguments, unifier in [
            (["Likes(x, Father(x))", "Likes(Ann, y)"], {"x": "Ann", "y": "Father(Ann)"}),
            (["R(x, y, z)", "R(y, z, G(A))"], {"x": "G(A)", "y": "G(A)", "z": "G(A)"}),
            (["P(A)", "P(A)"], {}),
            (["x", "F(y)"], {"x": "F(y)"}),
            (["¬P(x)", "~P(A)"], {"x": "A"}),
            (["x != B", "¬(A = y)"], {"x": "A", "y": "B"}),
            (["x, F(y)", "(A, F(x))"], {"x": "A", "y": "A"}),
            (["[x | y]", "[1, 2]"], {"x": "1", "y": "[2]"}),
            (["P(a, b)", "P(C, c)", "--variables", "a,b,a"], {"a": "C", "b": "c"}),
        ]:
            with self.subTest(arguments):
                result = entail("unify", *arguments, "--json")
                self.assertEqual((result.status, result.json["unifier"]), (0, unifier))

    def test_failures_name_their_cause(self) -> None:
        for left, right, cause in [
            ("P(x, F(x))", "P(y, y)", "y occurs in F(y)"),
            ("P(F(x))", "P(G(x))", "F(x) and G(x) have different symbols"),
            ("P(x)", "P(x, y)", "different numbers of arguments"),
            ("¬P(x)", "P(A)", "only one is negated\nTheir atoms unify, so the two resolve with {x/A}"),
            ("P(x, x)", "¬P(A, B)", "Nor do their atoms unify: A and B"),
            ("P(X)", "P(a)", "--variables X"),
            ("x", "¬P", "¬P is a sentence"),
            ("x", "A, B", "(A, B) is several"),
            ("R(A, x)", "R(x, B)", "standardized apart"),
        ]:
            with self.subTest(left):
                result = entail("unify", left, right)
                self.assertEqual(result.status, 1)
                self.assertIn(cause, result.out)

    def test_an_exponential_unifier_is_triangular(self) -> None:
        result = entail("unify", f"P({', '.join(f'x{i + 1}' for i in range(60))})",
                        f"P({', '.join(f'F(x{i}, x{i})' for i in range(60))})", "--trace", "--json")
        self.assertEqual((result.status, result.json["triangular"], result.json["instance"]), (0, True, None))
        self.assertEqual(result.json["unifier"], {f"x{i + 1}": f"F(x{i}, x{i})" for i in range(60)})
        result = entail("unify", f"P({', '.join(f'x{i + 1}' for i in range(60))}, x0)",
                        f"P({', '.join(f'F(x{i}, x{i})' for i in range(60))}, x60)")
        self.assertEqual(result.status, 1)
        self.assertIn("x0 occurs in F(x59, x59)", result.out)
