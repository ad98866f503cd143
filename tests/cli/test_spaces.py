import json
import random
import unittest

from tests.enumeration import compare
from tests.harness import ROOT, entail, folder

SPORT = ROOT / "kb/enjoy-sport.kb"
FRUIT = """attribute Size: small, large
attribute Colour: red, blue
example Good(A): Size(A, small) ∧ Colour(A, red)
example ¬Good(B): Size(B, large) ∧ Colour(B, blue)
"""
RIVALS = FRUIT + "hypothesis red: ⟨?, red⟩\nhypothesis small: ⟨small, ?⟩\nhypothesis all: ⟨?, ?⟩\n"


def learn(text, *options, name="task.kb"):
    with folder({name: text}) as place:
        return entail("learn", "version-space", name, "--json", *options, cwd=place)


def predict(known, new, *options, names=("known.kb", "new.kb")):
    with folder(dict(zip(names, (known, new)))) as place:
        return entail("predict", names[0], "--on", names[1], "--json", *options, cwd=place)


def votes(result):
    return [(each["class"], int(each["for"]), int(each["against"])) for each in result.json["predictions"]]


def table(rows):
    header = [f"a{n}" for n in range(len(rows[0]) - 1)] + ["goal"]
    return "".join(",".join(row) + "\n" for row in [header, *rows])


def pairs(count):
    """Each negative row differs from the positive one in two columns, which lie far apart."""
    return table([["on"] * 2 * count + ["yes"]] +
                 [["off" if n % count == pair else "on" for n in range(2 * count)] + ["no"] for pair in range(count)])


class Learning(unittest.TestCase):
    def test_every_option_agrees_with_enumeration(self):
        self.assertEqual({compare(seed) for seed in range(40)}, {"open", "converged", "collapsed"})

    def test_an_exponential_boundary_is_counted(self):
        result = learn(pairs(70), name="task.csv").json
        self.assertEqual((result["size"], result["general_size"]), (str(3 ** 70), str(2 ** 70)))
        self.assertEqual(len({json.dumps(member) for member in result["general"]}), 1000)
        self.assertEqual(result["next_query"]["for"], str(3 ** 69))

    def test_a_trace_goes_on_after_steps_that_are_too_costly(self):
        draw = random.Random(4)
        rows = [[draw.choice("pqrs") for _ in range(12)] for _ in range(400)]
        rows = [row + ["no"] for row in rows if row[0] != "p"] + [row + ["yes"] for row in rows if row[0] == "p"]
        result = learn(table(rows), "--trace", name="task.csv").json
        self.assertEqual((result["steps_complete"], result["steps"][0]["example"]), (False, "goal(Row1)"))
        last = result["steps"][-1]
        self.assertEqual((last["class"], last["size"], last["specific"]), (True, "1", [{"a0": "p"}]))

    def test_all_lists_a_boundary_if_it_can(self):
        self.assertEqual(len(learn(pairs(11), "--all", name="task.csv").json["general"]), 2048)
        self.assertIn("at most 1000000", learn(pairs(21), "--all", name="task.csv").json["errors"][0]["message"])

    def test_a_space_too_hard_to_count_still_gives_a_conjunction(self):
        draw = random.Random(1)
        rows = [["on"] * 80 + ["yes"]] + [draw.choices(["on", "off"], [9, 2], k=80) + ["no"] for _ in range(300)]
        result = learn(table(rows), "--memory", "16", name="task.csv")
        self.assertEqual((result.status, result.json["limit"], result.json["size"]), (3, "memory", None))
        self.assertEqual(result.json["counts"]["true_negative"], 300)

    def test_check_accepts_the_saved_sentence(self):
        for name in "enjoy-sport", "obstacles", "rectangle", "size-colour":
            with self.subTest(name), folder() as place:
                entail("learn", "version-space", ROOT / f"kb/{name}.kb", "--save", place / "h.kb")
                checked = entail("check", ROOT / f"kb/{name}.kb", place / "h.kb", "--hypothesis", "learned", "--json")
                self.assertEqual(checked.json["hypotheses"][0]["verdict"], "explains")

    def test_the_sentence_avoids_a_guess(self):
        result = learn(FRUIT.replace("Size(A, small) ∧ ", "")).json
        self.assertEqual(len(result["specific"]), 2)
        self.assertEqual(result["hypothesis"], "∀x Good(x) ⇔ Colour(x, red)")

    def test_derived_predicates_and_partial_attributes(self):
        result = learn("""attribute Fur of Animal: short, long
            ∀x Cat(x) ⇒ Animal(x)
            example Pet(A): Cat(A) ∧ Fur(A, long)
            example ¬Pet(B): ¬Animal(B)""", "--use", "Fur,Animal").json
        self.assertEqual(result["general"], [{"Fur": "long"}, {"Animal": True}])

    def test_groups_of_numbers_keep_their_members(self):
        result = learn("""attribute N: Odd(1, 3), Even(2, 4)
            example Good(A): N(A, 1)
            example Good(B): N(B, 3)
            example ¬Good(C): N(C, 2)""").json
        self.assertEqual((result["status"], result["general"]), ("converged", [{"N": "Odd"}]))

    def test_contradictory_descriptions_are_no_collapse(self):
        result = learn(FRUIT + "example ¬Good(C): Size(C, small) ∧ Colour(C, red)\nColour(A, blue)\n")
        self.assertEqual((result.status, result.json["verdict"]), (1, "inconsistent"))

    def test_disjunction_erodes_generalisation(self):
        stages = learn(FRUIT, "--max-disjuncts", "2").json["by_disjuncts"]
        self.assertEqual([(stage["size"], stage["agreed"]) for stage in stages], [("3", 2), ("4", 2)])

    def test_refusals(self):
        for text, options, cause in [
            (FRUIT, ["--missing", "skip"], "takes the value match"),
            (FRUIT, ["--max-disjuncts", "0"], "above 0"),
            (FRUIT, ["--use", "Color"], "not an attribute"),
            ("example Likes(A, B)", [], "one argument"),
            ("example G(A): " + " ∧ ".join(f"P{n}(A)" for n in range(17)), ["--max-disjuncts", "2"], "100000 objects"),
        ]:
            with self.subTest(cause):
                result = learn(text, *options)
                self.assertEqual(result.status, 2)
                self.assertIn(cause, result.json["errors"][0]["message"])

    def test_one_example_at_a_time_at_the_prompt(self):
        lines = FRUIT.splitlines()
        typed = [*lines[:3], "learn version-space", lines[3], "learn version-space", "undo", "learn version-space"]
        out = entail(stdin="\n".join(typed) + "\n").out
        self.assertEqual([line.split()[6] for line in out.splitlines() if line.startswith("learned")], ["4", "3", "4"])

    def test_drawings(self):
        self.assertEqual(entail("learn", "version-space", SPORT, "--dot").out.count(" -> "), 7)
        self.assertEqual(entail("learn", "version-space", SPORT, "--html").out.count("<svg"), 6)


class Prediction(unittest.TestCase):
    def test_only_survivors_vote(self):
        result = predict(RIVALS, "Size(C, small) ∧ Colour(C, red)\nSize(D, small)\nColour(D, blue)\nColour(E, blue)")
        self.assertEqual(result.json["survivors"], ["red", "small"])
        self.assertEqual(votes(result), [(True, 2, 0), (None, 1, 1), (False, 0, 1)])
        self.assertEqual([each["example"] for each in result.json["predictions"]], ["Good(C)", "Good(D)", "Good(E)"])

    def test_a_given_class_is_only_compared_and_a_name_may_return(self):
        for options, count in ([], 2), (["--version-space"], 3):
            result = predict(RIVALS, "example Good(A): Size(A, large) ∧ Colour(A, blue)", *options)
            self.assertEqual(votes(result), [(False, 0, count)])
            self.assertIs(result.json["predictions"][0]["given"], True)

    def test_background_may_rule_out_the_goal(self):
        result = predict(RIVALS + "∀x Rotten(x) ⇒ ¬Good(x)", "Rotten(C)\nColour(D, red)")
        self.assertEqual(votes(result), [(False, 0, 2), (True, 1, 0)])

    def test_relations_in_a_closed_world(self):
        known = """closed Parent, Proud
            Parent(A, B)
            example Proud(A)
            example ¬Proud(B)
            hypothesis h: ∀x, y Parent(x, y) ⇒ Proud(x)"""
        self.assertEqual(votes(predict(known, "Parent(C, D)\nexample Proud(D)\nexample ¬Proud(C)")),
                         [(False, 0, 1), (True, 1, 0)])

    def test_tables_and_descriptions_mix(self):
        rows = "Warm,Wet,Good\nyes,no,yes\nno,yes,no\n"
        described = "example Good(A): Warm(A) ∧ ¬Wet(A)\nexample ¬Good(B): ¬Warm(B) ∧ Wet(B)"
        for known in ("known.csv", rows), ("known.kb", described):
            for new in ("new.csv", "Wet,Warm\nno,yes\nyes,yes\n"), ("new.kb", "Warm(C) ∧ ¬Wet(C)\nWarm(D) ∧ Wet(D)"):
                with self.subTest(known=known[0], new=new[0]):
                    result = predict(known[1], new[1], "--version-space", names=(known[0], new[0]))
                    self.assertEqual(votes(result), [(True, 3, 0), (False, 1, 2)])

    def test_a_denied_flag_is_the_cell_no_unless_another_is_told(self):
        with folder({"t.csv": "Wet,Good\nno,yes\nyes,no\n", "h.kb": "hypothesis h: ∀x Good(x) ⇔ Wet(x, no)",
                     "new.kb": "¬Wet(C)\nWet(D)\n¬Wet(E) ∧ Wet(E, damp)"}) as place:
            result = entail("predict", "t.csv", "h.kb", "--on", "new.kb", "--json", cwd=place)
        self.assertEqual(votes(result), [(True, 1, 0), (False, 0, 1), (False, 0, 1)])

    def test_a_missing_column_is_noted(self):
        result = predict(RIVALS, "Sise,Colour\nsmall,red\n", names=("known.kb", "new.csv"))
        self.assertIn("no column for Size", result.out + result.err)

    def test_nothing_is_predicted_without_voters(self):
        noisy = RIVALS + "example ¬Good(C): Size(C, small) ∧ Colour(C, red)"
        for known, new in (noisy, "Size(D, small)"), (RIVALS, "Size(D, small) ∧ Size(D, large)"):
            for options in [], ["--version-space"]:
                result = predict(known, new, *options)
                self.assertEqual((result.status, result.json["predictions"]), (1, []))

    def test_refusals(self):
        for result, cause in [
            (entail("predict", SPORT, "--json"), "file of objects"),
            (predict(FRUIT, "Size(C, small)"), "no hypothesis"),
            (predict(RIVALS, "# nothing"), "nothing to classify"),
            (predict(RIVALS, "Size(C, small)", "--tolerate", "1"), "for the version space"),
        ]:
            self.assertEqual(result.status, 2)
            self.assertIn(cause, result.json["errors"][0]["message"])
