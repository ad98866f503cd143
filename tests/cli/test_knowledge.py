import json
import unittest

from tests.harness import ROOT, entail, folder

BIRDS = """example Flies(Tweety): Bird(Tweety)
hypothesis birds: ∀x Bird(x) ⇒ Flies(x)
hypothesis none: ∀x ¬Flies(x)
"""


def ebl(text, *options):
    return entail("learn", "ebl", "--json", "-", *options, stdin=text)


def session(text, *files):
    return [json.loads(line) for line in entail("--json", *files, stdin=text).out.splitlines()]


class Explanations(unittest.TestCase):
    def test_the_worked_examples(self):
        for name, options, rule in [
            ("lizard", ["--operational", "Roasts,OutOfReach"],
             "∀x, y, z, u Roasts(y, z) ∧ OutOfReach(x, u, y) ⇒ CooksPainlessly(x, y)"),
            ("simplify", [], "∀x Unknown(x) ⇒ Simplify(1 * (0 + x), x)"),
            ("simplify", ["--operational", "Primitive"], "∀x Primitive(x) ⇒ Simplify(1 * (0 + x), x)"),
            ("simplify", ["--example", "Simplify(0 + X, X)"], "∀x Unknown(x) ⇒ Simplify(0 + x, x)"),
            ("stacking", [],
             "∀x, y, z, u Volume(x, z) ∧ Density(x, u) ∧ SideTable(y) ∧ z * u < 5 ⇒ SafeToStack(x, y)"),
        ]:
            with self.subTest(name=name, options=options), folder() as place:
                kb, saved = ROOT / "kb" / f"{name}.kb", place / "rule.kb"
                result = entail("learn", "ebl", kb, "--json", "--save", saved, *options).json
                self.assertEqual(result["hypothesis"], rule)
                self.assertEqual(len(result["proof"][0]["conditions"]),
                                 len(result["generalised_proof"][0]["conditions"]))
                judged = entail("check", kb, saved, "--role", "--json").json["hypotheses"][0]
                self.assertEqual(judged["role"], "explanation-based")

    def test_any_atom_may_be_the_example(self):
        result = ebl("P(A); P(x) ⇒ Q(x); Q(x) ⇒ G(x)", "--example", "G(A)")
        self.assertEqual((result.status, result.json["hypothesis"]), (0, "∀x P(x) ⇒ G(x)"))

    def test_each_kind_of_example_gives_one_rule(self):
        result = ebl("P(x) ∨ Q(x) ⇒ G(x)\nexample G(A): P(A)\nexample G(B): P(B)\nexample G(C): Q(C)\n"
                     "example G(D)").json
        self.assertEqual([each["example"] for each in result["explanations"]], ["G(A)", "G(C)"])
        self.assertEqual((result["unexplained"], result["counts"]["true_positive"]), (1, 3))

    def test_a_row_is_explained_by_its_cells(self):
        table = "name,colour,ripe\nfig,red,yes\npear,green,no\nplum,red,yes\n"
        with folder({"t.csv": table, "b.kb": "colour(x, red) ⇒ Sweet(x); Sweet(x) ⇒ ripe(x)"}) as place:
            result = entail("learn", "ebl", "t.csv", "b.kb", "--id", "name", "--example", "ripe(plum)", "--json",
                            cwd=place)
        self.assertEqual(result.json["hypothesis"], "∀x colour(x, red) ⇒ ripe(x)")

    def test_what_cannot_be_learned_has_its_status(self):
        for text, options, status, words in [
            ("P(x) ⇒ G(x)\nexample G(A)", [], 1, "does not follow"),
            ("G(A)\nexample G(A)", [], 1, "no general rule"),
            ("P(x) ∨ Q(x) ⇒ G(x)\nexample G(A): A = B ∧ P(B)", [], 3, "cases or equations"),
            ("P(x) ⇒ G(x)\nexample G(A): P(A) ∧ ¬P(A)", [], 1, "inconsistent"),
            ("Tall(x) ⇒ G(x)\nexample G(A): Tall(A)", ["--operational", "Tal"], 2, "did you mean Tall"),
            ("P(A)", ["--example", "P(x)"], 2, "not a ground literal"),
            ("closed G\nexample ¬G(A)", ["--example", "G(A)"], 2, "G is closed"),
            ("P(A)", [], 2, "no examples"),
        ]:
            with self.subTest(text=text, options=options):
                result = ebl(text, *options)
                self.assertEqual(result.status, status)
                self.assertIn(words, result.out)


class Adopting(unittest.TestCase):
    def test_a_proof_says_that_it_rests_on_what_was_learned(self):
        adopted, asked = session(BIRDS + "adopt birds\nBird(Pingu)\nask Flies(Pingu)\n")[-2:]
        self.assertEqual(adopted["adopted"], ["∀x Bird(x) ⇒ Flies(x)"])
        self.assertIn(("learned", "birds"), [(step.get("role"), step.get("name")) for step in asked["proof"]])

    def test_a_later_contradiction_points_to_it(self):
        core = session(BIRDS + "adopt birds\nBird(Pingu)\n¬Flies(Pingu)\nask Flies(Pingu)\n")[-1]["core"]
        self.assertEqual([each["name"] for each in core if each["learned"]], ["birds"])

    def test_what_is_refused_or_undone_leaves_nothing(self):
        for text in ["adopt none\n", "¬Flies(Pingu) ∧ Bird(Pingu)\nadopt birds\n", "adopt birds\nundo\n"]:
            with self.subTest(text=text):
                self.assertNotIn("learned", entail(stdin=BIRDS + text + "list\n").out.splitlines()[-1])
        self.assertEqual(session(BIRDS + "adopt none\n")[-1]["verdict"], "inconsistent")

    def test_a_rule_that_breaks_the_closed_world_is_refused(self):
        text = ("closed P, Q, G, H\nP(A)\nexample G(B)\nP(x) ∧ ¬G(x) ⇒ Q(x)\nP(x) ∧ ¬Q(x) ⇒ H(x)\n¬H(A)\n"
                "hypothesis h: P(x) ⇒ G(x)\nadopt h\n")
        self.assertEqual(session(text)[-1].get("verdict"), "inconsistent")

    def test_misuse_is_refused(self):
        for text in ["adopt\n", "adopt bird\n", "adopt birds none\n", "adopt birds\nadopt birds\n"]:
            self.assertEqual(entail(stdin=BIRDS + text).status, 2, text)

    def test_a_hypothesis_keeps_its_own_predicates_closed_and_is_saved(self):
        text = ("closed P, G\nP(A)\nexample G(A)\nexample ¬G(B)\nhypothesis h: P(x) ⇒ Own(x)\n"
                "hypothesis h: Own(x) ⇒ G(x)\nadopt h\nsave all.kb\n")
        with folder() as place:
            self.assertEqual(entail(stdin=text, cwd=place).status, 0)
            self.assertEqual(entail("ask", "G(B)", "all.kb", "--json", cwd=place).json["verdict"], "refuted")
            self.assertIn("was learned", entail("ask", "G(A)", "all.kb", cwd=place).out)

    def test_grandparent_is_shorter_once_parent_is_learned(self):
        kb = ROOT / "kb" / "cumulative.kb"
        grandparent = ["learn", "rules", "--goal", "Grandparent", "--json", kb]
        with folder() as place:
            saved = place / "parent.kb"
            entail("learn", "rules", kb, "--goal", "Parent", "--save", saved, "--as-background")
            self.assertEqual([entail(*grandparent).json["size"], entail(*grandparent, saved).json["size"]], [12, 3])
        typed = session("learn rules --goal Parent\nadopt\nlearn rules --goal Grandparent\n", kb)
        self.assertEqual(typed[-1]["size"], 3)
