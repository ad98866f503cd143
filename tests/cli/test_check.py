import unittest

from tests.harness import ROOT, entail, folder

RESTAURANT = ROOT / "kb/restaurant.kb"
RELATIONAL = """∀x, y Parent(x, y) ⇒ ¬Parent(y, x)
example Proud(A): Parent(A, B) ∧ Clever(B)
example ¬Proud(B): ∀y ¬Parent(B, y)
example Proud(C): Parent(C, A)
"""


def check(text, *options):
    return entail("check", "--json", "-", *options, stdin=text)


def outcomes(hypothesis):
    return [(failure["example"], failure["outcome"]) for failure in hypothesis["failures"]]


class Check(unittest.TestCase):
    def test_the_restaurant(self):
        result = entail("check", "--json", RESTAURANT)
        hypotheses = result.json["hypotheses"]
        self.assertEqual([h["verdict"] for h in hypotheses], ["eliminated"] * 4 + ["explains"])
        self.assertEqual(outcomes(hypotheses[2]),
                         [("WillWait(X4)", "false_negative"), ("WillWait(X12)", "false_negative")])
        self.assertEqual(hypotheses[2]["failures"][0]["reason"], "says no because Patrons(X4, Full)")
        self.assertEqual(result.status, 0)

    def test_every_verdict_with_background(self):
        hypotheses = entail("check", "--json", ROOT / "kb/plants.kb").json["hypotheses"]
        self.assertEqual([h["verdict"] for h in hypotheses],
                         ["explains", "consistent", "eliminated", "contradictory"])

    def test_a_model_beside_numbers_gets_more_than_one_turn(self):
        rows = [("Red", 3, "Red"), ("Red", 1, "Blue"), ("Blue", 2, "Red"), ("Blue", 3, "Red"), ("Red", 0, "Green"),
                ("Red", 4, "Red"), ("Blue", 1, "Red"), ("Blue", 4, "Red")]
        links = "06 51 02 16 20 34 41 64 44 13 66".split()
        text = ("attribute C\nattribute D: Red, Blue, Green\nattribute N: number\nclosed R\nR(E1, Red)\n"
                + "".join(f"R(E{one}, E{other})\n" for one, other in links)
                + "".join(f"example {'¬' * (c != 'Red')}G(E{i}): D(E{i}, {d}) ∧ N(E{i}, {n}) ∧ C(E{i}, {c})\n"
                          for i, (d, n, c) in enumerate(rows))
                + "hypothesis h: ∀x (∀y ∀v (R(x, y) ∧ C(y, v) ⇒ D(x, v)) ⇒ G(x))")
        [hypothesis] = check(text, "--threads", "1", "--timeout", "60").json["hypotheses"]
        self.assertEqual((hypothesis["verdict"], hypothesis["counts"]["undetermined"]), ("consistent", 6))

    def test_relations_between_objects(self):
        for hypothesis, verdict, failures in [
            ("∀x Proud(x) ⇔ ∃y Parent(x, y)", "explains", []),
            ("∀x Proud(x) ⇔ ∃y Parent(x, y) ∧ Clever(y)", "consistent", [("Proud(C)", "undetermined")]),
            ("∀x Proud(x) ⇔ ∃y Parent(y, x)", "eliminated",
             [("Proud(B)", "false_positive"), ("Proud(C)", "undetermined")]),
            ("∀x Parent(x, x)", "contradictory", []),
        ]:
            with self.subTest(hypothesis):
                judged = check(f"{RELATIONAL}hypothesis h: {hypothesis}").json["hypotheses"][0]
                self.assertEqual((judged["verdict"], outcomes(judged)), (verdict, failures))

    def test_examples_can_eliminate_only_together(self):
        text = "P(A) ∨ P(C)\nexample ¬G(A)\nexample ¬G(B)\nexample ¬G(C)\nexample G(D)\n" \
               "hypothesis h: ∀x G(x) ⇔ P(x)"
        self.assertEqual(check(text).json["hypotheses"][0]["verdict"], "eliminated")
        steps = entail("eliminate", "--json", "--proof", "-", stdin=text).json["steps"]
        self.assertEqual([step["eliminated"] for step in steps], [[], [], ["h"], []])

    def test_inconsistent_examples_are_no_fault_of_a_hypothesis(self):
        for text, lines in [("∀x P(x) ⇒ G(x)\nexample G(B): Q(B)\nexample ¬G(A): P(A)", [1, 3]),
                            ("A = B\nexample G(A)\nexample G(C)\nexample ¬G(B)", [1, 2, 4]),
                            ("R(C, D)\n∀x, y ¬R(x, y)\nexample G(A): Q(A)", [1, 2])]:
            with self.subTest(text):
                result = check(text + "\nhypothesis h: ∀x G(x) ⇔ Q(x)")
                self.assertEqual((result.json["verdict"], result.status), ("inconsistent", 1))
                self.assertEqual(sorted(statement["line"] for statement in result.json["core"]), lines)

    def test_an_undetermined_example_says_what_is_missing(self):
        text = "example ¬Wait(X2): Patrons(X2, Full)\nhypothesis h: ∀x Wait(x) ⇔ Patrons(x, Some)"
        said = entail("check", "-", stdin=text).out
        self.assertIn("nothing rules out Patrons(X2, Some)", said)
        self.assertIn("`attribute Patrons` would", said)
        self.assertEqual(check("attribute Patrons\n" + text).json["hypotheses"][0]["verdict"], "explains")

    def test_failures_are_cut_at_twenty_unless_all_are_wanted(self):
        text = "".join(f"example G(X{i}): ¬P(X{i})\n" for i in range(30)) + "hypothesis h: ∀x G(x) ⇔ P(x)"
        self.assertEqual(len(check(text).json["hypotheses"][0]["failures"]), 20)
        self.assertEqual(len(check(text, "--all").json["hypotheses"][0]["failures"]), 30)

    def test_reasons_for_many_hypotheses_are_left_out_only_of_json(self):
        text = "example G(A): ¬P(A)\n" + "".join(f"hypothesis h{i}: ∀x G(x) ⇔ P(x)\n" for i in range(51))
        self.assertNotIn("reason", check(text).json["hypotheses"][0]["failures"][0])
        self.assertIn("reason", check(text, "--all").json["hypotheses"][50]["failures"][0])
        self.assertEqual(entail("check", "-", stdin=text).out.count("because ¬P(A)"), 51)

    def test_goal_picks_among_predicates(self):
        text = "example G(A): P(A)\nexample ¬H(A)\nhypothesis h: ∀x G(x) ⇔ P(x)"
        self.assertEqual(check(text).json["hypotheses"][0]["verdict"], "consistent")
        self.assertEqual(check(text, "--goal", "G").json["hypotheses"][0]["verdict"], "explains")
        self.assertEqual(check(text, "--goal", "K").status, 2)

    def test_why_gives_the_proof(self):
        for name in "X2", "WillWait(X2)", "¬WillWait(X2)":
            result = entail("check", "--json", RESTAURANT, "--hypothesis", "h1", "--why", name)
            why = result.json["hypotheses"][0]["why"]
            self.assertEqual((why["verdict"], why["proof"][-1]["clause"]), ("refuted", "⊥"))
        self.assertEqual(entail("check", RESTAURANT, "--why", "X99").status, 2)

    def test_roles(self):
        text = """∀x P(x) ⇒ Q(x)
            Kind(x, k) ≻ G(x)
            example G(A): Kind(A, K) ∧ P(A)
            hypothesis a: ∀x ¬Q(x) ⇒ ¬P(x)
            hypothesis b: ∀x Kind(x, K) ⇒ G(x)
            hypothesis c: ∀x P(x) ⇒ G(x)"""
        self.assertEqual([h["role"] for h in check(text, "--role").json["hypotheses"]],
                         ["explanation-based", "relevance-based", "inductive"])

    def test_nothing_to_judge_is_an_error(self):
        self.assertEqual(check("example G(A)").status, 2)
        self.assertEqual(check("hypothesis h: P").status, 2)


class Eliminate(unittest.TestCase):
    def test_each_example_resolves_against_the_disjunction(self):
        result = entail("eliminate", "--json", "--proof", RESTAURANT).json
        self.assertEqual([step["eliminated"] for step in result["steps"]][:5],
                         [[], ["h1"], ["h2"], ["h3"], ["h4"]])
        self.assertEqual(result["survivors"], ["h5"])
        clauses = [step["clause"] for step in result["steps"][1]["proofs"]["h1"]]
        self.assertIn("h1 ∨ h2 ∨ h3 ∨ h4 ∨ h5", clauses)
        self.assertEqual(clauses[-2:], ["¬h1", "h2 ∨ h3 ∨ h4 ∨ h5"])

    def test_no_survivor_is_a_no(self):
        result = entail("eliminate", "--json", "--proof", "-",
                        stdin="example G(A): P(A)\nhypothesis h: ∀x ¬G(x)\nhypothesis k: ¬P(A)")
        self.assertEqual((result.json["survivors"], result.json["contradictory"], result.status), ([], ["k"], 1))


class Instances(unittest.TestCase):
    def test_an_example_may_be_the_value_of_an_attribute(self):
        told = "attribute Colour\nColour(Cy, Red)\nexample Goal(Ann)\nexample ¬Goal(Bob)\nP(Ann) ∨ P(Bob)\n"
        for condition in "∃y (P(y) ∧ Colour(Cy, x))", "∀y (P(y) ⇒ Colour(Cy, x))":
            judged = check(f"{told}hypothesis h: ∀x Goal(x) ⇔ {condition}").json["hypotheses"][0]
            self.assertEqual((judged["verdict"], judged["counts"]["undetermined"]), ("consistent", 2), condition)

    def test_a_proof_may_use_a_clause_with_arithmetic_left_in_it(self):
        rows = ("hat,coat,shoe,height,width,worn,fits\nblue,blue,grey,2.5,3,yes,yes\nblue,blue,green,3,2.5,no,no\n"
                "grey,red,green,7,2.5,yes,no\nblue,blue,green,0,0,yes,no\ngrey,grey,green,1,0,no,no\n")
        sizes = "height(x, u) ∧ width(x, v)"
        hypothesis = (f"hypothesis h: ∀x. fits(x) ⇔ (((∀u, v. {sizes} ⇒ u * u ≥ 2 * v) ⇒ (∃u. hat(x, u) ∧ shoe(x, u)))"
                      f" ⇔ ((∃u, v. {sizes} ∧ 2 - 3 > v) ⇒ (∃u. shoe(x, u) ∧ coat(x, u))))")
        with folder({"rows.csv": rows}) as home:
            result = check(hypothesis, home / "rows.csv", "--threads", "1", "--timeout", "120")
        self.assertIn(("fits(Row1)", "false_negative"), outcomes(result.json["hypotheses"][0]))
