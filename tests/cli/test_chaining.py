import unittest

from tests.harness import ROOT, entail

METHODS = ["forward", "backward"]


def ask(method, query, text, *options):
    return entail("ask", "--json", "--method", method, *options, "--", query, "-", stdin=text)


def outline(node):
    return [node["goal"], *map(outline, node["conditions"])]


class Chaining(unittest.TestCase):
    def test_each_verdict_has_its_status(self):
        for text, query, verdict, status in [
            ("P(A); P(x) ⇒ Q(x)", "Q(A)", "entailed", 0),
            ("P(A); P(x) ⇒ Q(x)", "Q(B)", "not_entailed", 1),
            ("closed P, Q; P(A); P(x) ⇒ Q(x)", "Q(B)", "refuted", 1),
            ("P(Z); P(x) ⇒ P(S(x)); Q(S(x)) ⇒ Q(x)", "Q(A)", "unknown", 3),
        ]:
            for method in METHODS:
                with self.subTest(text=text, method=method):
                    result = ask(method, query, text)
                    self.assertEqual((result.json["verdict"], result.status), (verdict, status))
                    self.assertEqual("proof" in result.json, verdict in ("entailed", "refuted"))

    def test_rounds_list_what_each_adds(self):
        result = ask("forward", "Delivers(x, Kiel)", (ROOT / "kb/chaining.kb").read_text()).json
        self.assertEqual([each["count"] for each in result["rounds"]], [4, 4, 4, 1])
        self.assertEqual(sorted(result["rounds"][0]["facts"]),
                         ["Courier(Mira)", "Route(Kiel, Riga)", "Route(Oslo, Kiel)", "Route(Riga, Oslo)"])
        self.assertEqual((result["answers"], result["fixed_point"]), ([{"x": "Mira"}], True))

    def test_a_yes_ends_the_rounds(self):
        result = ask("forward", "N(2)", "N(0); N(x) ⇒ N(x + 1)").json
        self.assertEqual([each["facts"] for each in result["rounds"]], [["N(1)"], ["N(2)"]])
        self.assertFalse(result["fixed_point"])

    def test_the_tree_has_the_values_of_the_answer(self):
        result = ask("backward", "G(A)", "R(x, x); P(A); R(x, y) ∧ P(y) ⇒ Q(x); Q(x) ∧ 1 < 2 ⇒ G(x)").json
        self.assertEqual(outline(result["trees"][0][0]), ["G(A)", ["Q(A)", ["R(A, A)"], ["P(A)"]], ["1 < 2"]])

    def test_endless_answers_are_incomplete(self):
        for method in METHODS:
            result = ask(method, "N(x)", "N(Z); N(x) ⇒ N(S(x))")
            self.assertEqual((result.status, result.json["answers_complete"]), (0, False))
            self.assertEqual(result.json["answers"][:2], [{"x": "Z"}, {"x": "S(Z)"}])

    def test_answers_outlast_the_limits(self):
        for limit in ["--timeout=0.5"], ["--timeout=60", "--memory=30"]:
            result = ask("backward", "N(x)", "N(0); N(x) ⇒ N(x + 1)", *limit).json
            self.assertEqual((result["verdict"], result["answers_complete"]), ("entailed", False))

    def test_a_long_chain_needs_no_deep_stack(self):
        text = "P0\n" + "".join(f"P{i} ⇒ P{i + 1}\n" for i in range(5000))
        for method in METHODS:
            self.assertEqual(ask(method, "P5000", text, "--proof", "--timeout", "60").status, 0)

    def test_a_refusal_names_the_sentence_and_the_cause(self):
        result = ask("forward", "R", "R\nP(x) ⇒ Q(x) ∨ S(x)")
        error = result.json["errors"][0]
        self.assertEqual((result.status, error["line"]), (2, 2))
        self.assertIn("Q(x) and S(x)", error["message"])

    def test_an_assumed_hypothesis_joins_the_rules(self):
        for closed in ["", "closed P, G\n"]:
            text = closed + "P(A)\nexample G(A)\nhypothesis h: ∀x P(x) ⇒ G(x)"
            for method in METHODS:
                self.assertEqual(ask(method, "G(x)", text, "--assume", "h").json["answers"], [{"x": "A"}])
                self.assertEqual(ask(method, "G(A)", text).status, 1)

    def test_stored_facts_are_fetched_for_each_goal(self):
        links = "".join(f"Link(N{n}, Box(N{n + 1}))\n" for n in range(1500))
        rule = "Link(x, Box(y)) ∧ Link(y, Box(z)) ⇒ Hop(x, z)\n"
        for closed in ["", "closed Link\n"]:
            for method in METHODS:
                text = closed + rule + links + "Link(N1201, Box(N7))"
                self.assertEqual(ask(method, "Hop(N1200, x)", text).json["answers"], [{"x": "N1202"}, {"x": "N7"}])
                self.assertEqual(len(ask(method, "Hop(x, y)", text).json["answers"]), 1501)
                self.assertEqual(ask(method, "Hop(N1200, N1201)", text).status, 1)
        trees = ask("backward", "Link(N1400, x)", rule + links).json["trees"]
        self.assertEqual(trees[0][0]["reason"], "fact (<stdin>:1402)")
