import json
import unittest

from tests.harness import ROOT, entail, folder

# Every model is infinite, and resolution never runs out of conclusions.
ENDLESS = """∀x ∃y Less(x, y)
∀x ¬Less(x, x)
∀x, y, z Less(x, y) ∧ Less(y, z) ⇒ Less(x, z)
∀x, y Less(x, y) ⇒ ∃z Less(x, z) ∧ Less(z, y)
∀x, y Less(x, y) ∨ x = y ∨ Less(y, x)
∀x, y Less(x, y) ⇒ Less(F(x), F(y))
"""


def ask(query, text="", *options):
    return entail("ask", "--json", *options, "--", query, "-", stdin=text)


class Verdicts(unittest.TestCase):
    def test_each_verdict_has_its_status_and_evidence(self):
        for text, query, verdict, status, evidence in [
            ("P(A); ∀x P(x) ⇒ Q(x)", "Q(A)", "entailed", 0, "proof"),
            ("P(A); ∀x P(x) ⇒ Q(x)", "¬Q(A)", "refuted", 1, "proof"),
            ("P(A); ∀x P(x) ⇒ Q(x)", "Q(B)", "undetermined", 1, "models"),
            ("P(A); ¬P(A)", "Q(B)", "inconsistent", 1, "core"),
            ("P(A); ¬P(A); Q(B)", "Q(B)", "inconsistent", 1, "core"),
        ]:
            with self.subTest(text=text, query=query):
                result = ask(query, text)
                self.assertEqual((result.json["verdict"], result.status), (verdict, status))
                self.assertTrue(result.json[evidence])

    def test_declarations_mean_what_the_manual_says(self):
        for text, query, verdict in [
            ("attribute C: R, G\nC(A, R)", "C(A, G)", "refuted"),
            ("attribute C: R, G\n¬C(A, R)", "C(A, G)", "entailed"),
            ("attribute C\nC(B, G); ¬C(A, R)", "C(A, G)", "undetermined"),
            ("attribute C\nC(A, R)", "C(A, Unseen)", "refuted"),
            ("attribute C", "∀x ∃v C(x, v)", "entailed"),
            ("attribute C: R, G\nC(A, R); C(B, G)", "A = B", "refuted"),
            ("attribute C: R, G", "∀x, y x = y", "refuted"),
            ("attribute C of Car: R, G\nC(A, R)", "Car(A)", "entailed"),
            ("attribute C of Car: R, G\n¬C(A, R)", "C(A, G)", "undetermined"),
            ("attribute S: Polygon(Square, Kite), Disc\n¬Polygon(A)", "S(A, Disc)", "entailed"),
            ("attribute C\n∀x Pet(x) ⇒ C(A, x)\nPet(B); Pet(D); Tame(B)", "Tame(D)", "entailed"),
            ("distinct " + ", ".join(f"N{i}" for i in range(100)), "N3 = N67", "refuted"),
            ("distinct " + ", ".join(f"N{i}" for i in range(100)), "N3 = M", "undetermined"),
        ]:
            with self.subTest(text=text[:60], query=query):
                self.assertEqual(ask(query, text).json["verdict"], verdict)

    def test_a_limit_is_never_a_no(self):
        result = ask("Less(A, F(A))", ENDLESS, "--timeout", "0.3")
        self.assertEqual((result.json["verdict"], result.json["limit"], result.status), ("unknown", "time", 3))

    def test_an_endless_side_does_not_hide_an_easy_one(self):
        self.assertEqual(ask("Less(A, A)", ENDLESS, "--timeout", "60").json["verdict"], "refuted")

    def test_a_name_that_nothing_uses_is_pointed_out(self):
        said = entail("ask", "mortal(socrates)", "-", stdin="Man(Socrates); ∀x Man(x) ⇒ Mortal(x)").out
        self.assertIn("did you mean Mortal?", said)
        self.assertIn("did you mean Socrates?", said)

    def test_a_core_is_minimal(self):
        result = ask("true", "A ⇒ B\nC\nA ∨ C\nA\nB ⇒ D\nE\n¬D").json
        self.assertEqual([statement["line"] for statement in result["core"]], [1, 4, 5, 7])

    def test_a_long_core_is_minimal(self):
        chain = [f"∀x P{i}(x) ⇒ P{i + 1}(x)" for i in range(60)]
        for detour in [], ["∀x P3(x) ⇒ Q(x) ∨ P4(x)", "∀x Q(x) ⇒ P4(x)", "∀x P9(x) ⇒ P10(x) ∧ R(x)"]:
            with self.subTest(detour=detour):
                result = ask("S", "\n".join(["P0(A)", *detour, *chain, "¬P60(A)"])).json
                core = [entry["statement"] for entry in result["core"]]
                self.assertTrue(result["core_minimal"])
                self.assertEqual(len(core), 62 + ("∀x Q(x) ⇒ P4(x)" in core))

    def test_classifications_are_never_premises(self):
        text = "example G(A): P(A)\nhypothesis h: ∀x G(x) ⇔ P(x)"
        self.assertEqual(ask("G(A)", text).json["verdict"], "undetermined")
        self.assertEqual(ask("G(A)", text, "--assume", "h").json["verdict"], "entailed")
        self.assertIn("did you mean h?", entail("ask", "G(A)", "-", "--assume", "H", stdin=text).err)


class Answers(unittest.TestCase):
    def test_only_definite_bindings_are_answers(self):
        for text, query, answers, complete in [
            ("P(A); P(B); Q(C)", "P(x)", ["A", "B"], True),
            ("P(A) ∨ P(B)", "P(x)", [], True),
            ("P(A) ∨ P(B); P(C)", "P(x)", ["C"], True),
            ("∃x P(x)", "P(x)", [], True),
            ("P(A); A = B; Q(C)", "P(x)", ["A", "B"], True),
            ("P(A) ∨ Q; P(A) ∨ ¬Q", "P(x)", ["A"], True),
            ("attribute C: R, G\n¬C(A, R)", "C(A, x)", ["G"], True),
            ("attribute Age: number\nAge(A, 17.5); Age(B, 3)", "Age(A, x)", ["17.5"], True),
            ("P(F(A))", "P(x)", ["F(A)"], True),
            ("", "x = 2 + 3", ["5"], None),
        ]:
            with self.subTest(text=text, query=query):
                result = ask(query, text).json
                self.assertEqual(sorted(answer["x"] for answer in result["answers"]), answers)
                if complete:
                    self.assertTrue(result["answers_complete"])

    def test_endless_answers_are_marked_incomplete(self):
        result = ask("N(x)", "N(Z); ∀x N(x) ⇒ N(S(x))").json
        self.assertIn({"x": "S(S(Z))"}, result["answers"])
        self.assertFalse(result["answers_complete"])

    def test_the_answers_of_a_definite_program_come_to_an_end(self):
        result = ask("Append(x, y, [A, B])",
                     "∀y Append([], y, y)\n∀h, x, y, z Append(x, y, z) ⇒ Append([h | x], y, [h | z])").json
        self.assertEqual([answer["x"] for answer in result["answers"]], ["[]", "[A]", "[A, B]"])
        self.assertTrue(result["answers_complete"])

    def test_a_choice_is_said_in_words(self):
        self.assertIn("one of these", entail("ask", "P(x)", "-", stdin="P(A) ∨ P(B)").out)


class LargeTheories(unittest.TestCase):
    def test_rows_are_asked_about_by_name(self):
        rows = "".join(f"{'red' if i % 3 else 'blue'},{'?' if i == 7 else i % 2},yes\n" for i in range(1, 400))
        with folder({"t.csv": "colour,odd,goal\n" + rows + "red,0,no\n"}) as here:
            for query, verdict in [("colour(Row3, blue)", "entailed"), ("colour(Row4, blue)", "refuted"),
                                   ("odd(Row7, 1)", "undetermined"), ("∀x colour(x, red)", "refuted"),
                                   ("∃x colour(x, blue) ∧ odd(x, 1)", "entailed"), ("Row1 = Row5", "refuted")]:
                with self.subTest(query=query):
                    self.assertEqual(entail("ask", "--json", query, here / "t.csv").json["verdict"], verdict)
            for query, answers in [("colour(Row4, x)", ["red"]), ("odd(Row7, x)", []),
                                   ("colour(x, blue) ∧ ¬odd(x, 1)", [f"Row{i}" for i in range(6, 400, 6)])]:
                with self.subTest(query=query):
                    result = entail("ask", "--json", query, here / "t.csv").json
                    self.assertEqual([answer["x"] for answer in result["answers"]], answers)
                    self.assertTrue(result["answers_complete"])

    def test_stored_facts_take_part(self):
        facts = "".join(f"Next(N{i}, N{i + 1})\n" for i in range(3000))
        rule = "∀x, y, z Next(x, y) ∧ Next(y, z) ⇒ Skip(x, z)\n"
        for extra in "", "∀x ¬Skip(x, x)\n":
            for query, verdict in [("Skip(N2500, N2502)", "entailed"), ("Skip(N2500, N2503)", "undetermined")]:
                with self.subTest(extra=extra, query=query):
                    self.assertEqual(ask(query, facts + rule + extra).json["verdict"], verdict)
        self.assertEqual(ask("Skip(N2500, x)", facts + rule).json["answers"], [{"x": "N2502"}])

    def test_a_derivation_from_stored_facts_is_a_proof(self):
        facts = "".join(f"Next(N{i}, N{i + 1}); Size(N{i}, {i})\n" for i in range(1500))
        rules = "∀x, y, n Next(x, y) ∧ Reached(x) ∧ Size(x, n) ∧ n < 1400 ⇒ Reached(y)\nReached(N0)\n"
        proof = ask("Reached(N1400)", facts + rules).json["proof"]
        sources = {step["clause"]: step["source"] for step in proof}
        self.assertEqual((sources["Next(N1399, N1400)"], proof[-1]["clause"]), ("<stdin>:1400", "⊥"))
        self.assertEqual(ask("Reached(N1401)", facts + rules).json["verdict"], "undetermined")

    def test_a_world_denies_no_fact(self):
        for count in 100, 300:
            with self.subTest(count=count):
                text = "".join(f"∀x Kind{i}(x) ⇒ Thing(x)\n" for i in range(count)) + "Tall(Ada)"
                worlds = ask("(Rich(Ada) ∨ Tall(Ada)) ∧ Wise(Ada)", text).json["models"]
                self.assertEqual(["Tall(Ada)" in world["true"] for world in worlds], [True, True])

    def test_a_world_gives_each_object_the_value_that_is_told(self):
        text = ("attribute C\nattribute N: number\nclosed R\nR(A, E)\nD(A, Red) ∧ N(A, 1) ∧ C(A, Blue)\n"
                "D(B, Red) ∧ N(B, 0) ∧ C(B, Green)\n"
                "hypothesis h: ∀x (∀y ∀v (R(x, y) ∧ C(y, v) ⇒ D(x, v)) ⇒ G(x))")
        worlds = ask("G(A)", text, "--assume", "h").json["models"]
        self.assertEqual([[fact for fact in world["true"] if fact.startswith("N(A,")] for world in worlds],
                         [["N(A, 1)"]] * 2)

    def test_a_new_name_at_the_prompt_is_not_taken_for_a_witness(self):
        text = "∃x Tall(x)\n" + "".join(f"∀x Kind{i}(x) ⇒ Tall(x)\n" for i in range(200))
        result = entail("--json", stdin=text + "ask Tall(Ada)\nask Tall(Ben)\nask Tall(Cem)\n")
        worlds = [json.loads(line)["models"] for line in result.out.splitlines() if '"models"' in line]
        self.assertEqual([fails["false"] for _, fails in worlds], [["Tall(Ada)"], ["Tall(Ben)"], ["Tall(Cem)"]])

    def test_a_domain_of_many_names(self):
        closure = "∀x " + " ∨ ".join(f"x = A{i}" for i in range(100))
        for first, verdict in (0, "entailed"), (1, "undetermined"):
            facts = "".join(f"\nP(A{i})" for i in range(first, 100))
            self.assertEqual(ask("P(B)", closure + facts).json["verdict"], verdict)

    def test_an_attribute_may_have_many_values(self):
        values = [f"V{i}" for i in range(300)]
        declared = f"attribute C: {', '.join(values)}\n"
        denials = "".join(f"¬C(A, {value})\n" for value in values[2:])
        for text, query, verdict in [("C(A, V1)", "C(A, V2)", "refuted"), (denials, "C(A, V1)", "undetermined"),
                                     (denials + "¬C(A, V0)", "C(A, V1)", "entailed"),
                                     (denials, "C(A, V0) ∨ C(A, V1)", "entailed"), ("", "∃v C(A, v)", "entailed")]:
            with self.subTest(query=query, verdict=verdict):
                self.assertEqual(ask(query, declared + text).json["verdict"], verdict)


class Run(unittest.TestCase):
    def test_a_query_in_a_long_file_sees_nothing_that_comes_later(self):
        for count, ending in (100, ""), (1100, ""), (100, "¬Mortal(A0)"):
            with self.subTest(count=count, ending=ending):
                told = "".join(f"Man(A{i})\n" + (i % 50 == 0) * f"ask Mortal(A{i})\nask Mortal(A{i + 1})\n"
                               for i in range(count))
                rules = "∀x Man(x) ⇒ Mortal(x)\n" + "".join(f"Step{i} ⇒ Step{i + 1}\n" for i in range(130))
                result = entail("run", "--json", "-", stdin=rules + told + ending).json
                self.assertEqual([query["verdict"] for query in result["queries"]],
                                 ["entailed", "undetermined"] * (count // 50))

    def test_a_query_sees_only_what_stands_before_it(self):
        result = entail("run", "--json", "-", stdin="ask P\nP\nask P")
        self.assertEqual([query["verdict"] for query in result.json["queries"]], ["undetermined", "entailed"])
        self.assertEqual(result.status, 0)

    def test_a_wrong_expectation_fails_the_run(self):
        self.assertEqual(entail("run", "-", stdin="P\nask P expect refuted").status, 1)

    def test_an_endless_query_leaves_time_for_the_next(self):
        result = entail("run", "--json", "--timeout", "6", "-", stdin=ENDLESS + "ask Less(A, F(A))\nask P ∨ ¬P")
        self.assertEqual([query["verdict"] for query in result.json["queries"]], ["unknown", "entailed"])
        self.assertEqual(result.status, 3)

    def test_proofs_are_in_the_users_names(self):
        proof = entail("ask", "--json", "Fined(Ada)", ROOT / "kb/library.kb").json["proof"]
        self.assertEqual(proof[-1]["clause"], "⊥")
        self.assertIn("Student(Ada)", [step["clause"] for step in proof])
