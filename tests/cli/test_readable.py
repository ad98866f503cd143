"""Proofs, worlds and answers as a student is to read them."""
import itertools
import random
import unittest

from tests.harness import entail, folder

MOTHERS = "m: ∀x ∃y Mother(y, x)\n∀x, y Mother(x, y) ⇒ Older(x, y)\n"
CHAIN = "start: P0\n" + "".join(f"P{n} ⇒ P{n + 1}\n" for n in range(60))


def ask(query, text, *options):
    return entail("ask", query, "-", *options, stdin=text)


class Proofs(unittest.TestCase):
    def test_the_clauses_are_those_of_cnf(self):
        sentence = "∃w (Q(w) ∧ ∀x ∃y, z (R(x, y) ∧ R(z, x) ∧ S(y, z, x)))"
        proof = ask("∃w Q(w) ∧ ∃y, z S(y, z, w)", sentence, "--json").json["proof"]
        premises = {step["clause"] for step in proof if step.get("role") == "background"}
        self.assertEqual(premises, {"Q(C1)", "S(F(x), G(x), x)"})
        self.assertLess(premises, set(entail("cnf", sentence, "--json").json["clauses"]))

    def test_a_name_in_use_is_passed_over(self):
        self.assertIn("Mother(H(x), x)", ask("∃z Older(z, A)", MOTHERS + "F(B)\nLikes(G)\n", "--proof").out)

    def test_cnf_takes_no_name_from_a_later_proof(self):
        typed = MOTHERS + "cnf ∀x ∃y Mother(y, x)\nprove ∃z Older(z, A)\n"
        self.assertRegex(entail(stdin=typed).out, r"1\. Mother\(F\(x\), x\) +background m ")

    def test_chaining_agrees_with_its_proof(self):
        shown = ask("∃x Q(x)", "∃x P(x)\n∃x Q(x)\n", "--proof", "--method", "backward").out
        self.assertEqual((shown.count("Q(C1)"), shown.count("C2")), (2, 0))

    def test_a_failing_rule_keeps_its_label(self):
        self.assertIn("rule7 (<stdin>:3)", ask("Q(B)", "closed P, Q\nP(A)\nrule7: P(x) ⇒ Q(x)\n", "--proof").out)

    def test_a_long_one_is_summarised(self):
        summary = ask("P60", CHAIN, "--proof").out
        self.assertIn("123 lines, which --full-proof shows", summary)
        self.assertIn("background start", summary)
        self.assertRegex(summary, r"122\. +¬?P\d+\n +123\. +⊥")
        self.assertNotIn("resolve", summary)
        for options in (["--full-proof"], ["--proof", "--latex"], ["--html"]):
            self.assertGreaterEqual(ask("P60", CHAIN, *options).out.count("resolve"), 61, options)
        self.assertEqual(len(ask("P60", CHAIN, "--json").json["proof"]), 123)
        self.assertEqual(ask("P40", CHAIN, "--proof").out.count("resolve"), 41)


def holds(prefix, clauses, objects, relation, values=()):
    if len(values) < len(prefix):
        each = all if prefix[len(values)] == "∀" else any
        return each(holds(prefix, clauses, objects, relation, (*values, value)) for value in objects)
    return all(any(((values[i], values[k]) in relation) == sign for sign, i, k in clause) for clause in clauses)


def least_size(prefix, clauses, truth):
    for size in (1, 2, 3):
        pairs = list(itertools.product(range(size), repeat=2))
        for chosen in itertools.product((False, True), repeat=len(pairs)):
            if holds(prefix, clauses, range(size), set(itertools.compress(pairs, chosen))) == truth:
                return size
    return None


class Worlds(unittest.TestCase):
    def test_they_are_true_and_smallest(self):
        rng, larger = random.Random(3), 0
        for _ in range(40):
            prefix = rng.choices("∀∃", k=3)
            clauses = [[(rng.random() < 0.5, rng.randrange(3), rng.randrange(3)) for _ in range(2)] for _ in range(2)]
            matrix = " ∧ ".join("(" + " ∨ ".join(f"{'' if sign else '¬'}R({'xyz'[i]}, {'xyz'[k]})"
                                                 for sign, i, k in clause) + ")" for clause in clauses)
            used = [f"{sign}{name}" for sign, name in zip(prefix, "xyz") if name in matrix]
            sentence = f"{' '.join(used)} ({matrix})"
            for world in entail("ask", sentence, "--json").json.get("models", []):
                relation = {tuple(atom[2:-1].split(", ")) for atom in world["true"]}
                self.assertEqual(holds(prefix, clauses, world["objects"], relation), world["query_holds"], sentence)
                self.assertEqual(len(world["objects"]), least_size(prefix, clauses, world["query_holds"]), sentence)
                larger += len(world["objects"]) > 1
        self.assertGreater(larger, 0)

    def test_names_stay_apart_and_the_hypothesis_holds(self):
        text = "∀x ∃y Likes(x, y)\nTall(A)\nTall(B)\nhypothesis h: ∀x, y Likes(x, y) ⇒ ¬Tall(y)\n"
        for options, size in (([], 2), (["--assume", "h"], 3)):
            worlds = ask("Likes(A, A) ∨ Rich(A)", text, "--json", *options).json["models"]
            self.assertEqual([len(world["objects"]) for world in worlds], [size, size])

    def test_compare_and_run_show_them_too(self):
        sentence = "(∀x ∃y R(x, y)) ⇒ ∃y ∀x R(x, y)"
        self.assertEqual(len(entail("compare", sentence, "⊤", "--json").json["only_second"]["objects"]), 2)
        with folder({"a.kb": f"ask {sentence}\n∀x ¬R(x, x)\n"}) as home:
            worlds = entail("run", "a.kb", "--proof", "--json", cwd=home).json["queries"][0]["models"]
        self.assertEqual([len(world["objects"]) for world in worlds], [1, 2])

    def test_only_the_question_s_vocabulary_is_shown(self):
        text = MOTHERS + "∀x Man(x) ⇒ Mortal(x)\nMan(Bob)\nHappy(Ann) ∧ Likes(Cy, Ann)\nRain\n"
        shown = ask("Mortal(Ann)", text).out
        self.assertRegex(shown, r"Bob +Man\(Bob\), Mortal\(Bob\)\n +Ann +¬Mortal\(Ann\)\n\n")
        self.assertNotIn("Cy", shown)
        self.assertRegex(shown, r"does not touch them: Mother, Older, .*Rain")
        for world in ask("Mortal(Ann)", text, "--json").json["models"]:
            self.assertLess({"Rain", "Happy(Ann)", "Likes(Cy, Ann)"}, set(world["true"]))


class Answers(unittest.TestCase):
    CHOICES = "".join(f"P(A{n}) ∨ P(B{n})\n" for n in range(8))

    def test_choices_do_not_bury_a_definite_answer(self):
        lines = ask("P(x)", self.CHOICES + "P(Sure)\n").out.splitlines()
        self.assertEqual(lines[1:3], ["x = Sure", "There are no other definite answers."])
        self.assertEqual(len(lines), 4)
        self.assertGreater(len(ask("P(x)", self.CHOICES + "P(Sure)\n", "--json").json["one_of"]), 1)

    def test_without_one_that_is_said_first(self):
        self.assertEqual(ask("P(x)", self.CHOICES).out.splitlines()[1], "There is no definite answer.")
