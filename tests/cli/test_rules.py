"""`learn rules`, and the options that all learners share."""
import itertools
import random
import signal
import unittest
from pathlib import Path
from typing import Any

from tests.cli.terminal import Terminal
from tests.harness import ROOT, Run, entail, folder

ROUTES = ROOT / "kb" / "routes"
FAMILY = """closed Mother, Father, Grand
Mother(A, B); Mother(B, C); Father(A, D); Father(D, E); Father(B, F); Mother(D, G); Mother(H, I); Father(J, K)
example Grand(A, C); example Grand(A, E); example Grand(A, F); example Grand(A, G)
example ¬Grand(A, B); example ¬Grand(A, D); example ¬Grand(A, I); example ¬Grand(A, K); example ¬Grand(B, C)
example ¬Grand(B, E); example ¬Grand(D, C); example ¬Grand(D, F); example ¬Grand(B, G); example ¬Grand(D, E)
"""
COLOURS = "colour(a,red). colour(b,red). colour(c,blue). colour(d,green).\n"


def learn(files: dict[str, str | bytes], *arguments: str) -> Run:
    with folder(files) as place:
        return entail("learn", "rules", *(arguments or files), "--json", cwd=place)


def table(header: str, rows: Any) -> dict[str, str | bytes]:
    return {"t.csv": header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)}


def says(truth: bool) -> str:
    return "yes" if truth else "no"


def random_labels(rows: int, columns: int) -> dict[str, str | bytes]:
    """Nothing explains these, so the best program is never proved best."""
    draw = random.Random(1)
    return table(",".join(f"a{n}" for n in range(columns)) + ",goal",
                 ([*(draw.choice("pqr") + str(n) for n in range(columns)), says(draw.random() < 0.5)]
                  for _ in range(rows)))


class Programs(unittest.TestCase):
    def learned(self, result: Run, size: int) -> Any:
        self.assertEqual((result.status, result.json.get("size"), result.json.get("optimal")), (0, size, True),
                         result.out)
        return result.json

    def test_recursion(self) -> None:
        found = self.learned(entail("learn", "rules", ROUTES, "--json"), 5)
        self.assertEqual((found["counts"]["true_positive"], found["counts"]["true_negative"]), (6, 6))

    def test_recursion_in_four_rules(self) -> None:
        result = entail("learn", "rules", ROUTES, "--use", "road,ferry", "--max-body", "2", "--json")
        self.assertEqual(self.learned(result, 10)["prolog"].count("reach("), 6)

    def test_invention_is_saved_and_read_back(self) -> None:
        with folder({"f.kb": FAMILY}) as place:
            found = self.learned(entail("learn", "rules", "f.kb", "--invent", "--max-vars", "3", "--save", "h.kb",
                                        "--json", cwd=place), 7)
            (place / "p.pl").write_text(found["prolog"])
            judged = entail("check", "f.kb", "h.kb", "p.pl", "--json", cwd=place).json["hypotheses"]
            self.assertEqual([(each["name"], each["verdict"]) for each in judged],
                             [("learned", "explains"), ("p", "explains")])
            entail("learn", "rules", "f.kb", "--invent", "--max-vars", "3", "--save", "b.kb", "--as-background",
                   cwd=place)
            self.assertEqual(entail("ask", "Grand(A, G)", "f.kb", "b.kb", cwd=place).status, 0)

    def test_attributes_are_compared(self) -> None:
        rows = ((a, b, c, says(a == b)) for a, b, c in itertools.product("pqr", "pqr", "st"))
        self.assertEqual(self.learned(learn(table("a,b,c,goal", rows)), 3)["prolog"], "goal(A) :- a(A,B), b(A,B).")

    def test_comparisons_are_confirmed_on_many_rows(self) -> None:
        rows = [(*row, says(row[0] == row[1] and row[2] == row[3])) for row in itertools.product("pqr", repeat=4)]
        counts = self.learned(learn(table("a,b,c,d,goal", rows * 200)), 5)["counts"]
        self.assertEqual((counts["true_positive"], counts["true_negative"]), (1800, 14400))

    def test_numbers_get_thresholds(self) -> None:
        rows = ((age, says(18 <= age < 65)) for age in range(90, 0, -1))
        found = self.learned(learn(table("age,goal", rows), "t.csv", "--id", "none"), 4)
        self.assertEqual(sorted(found["prolog"].rstrip(".").split(", ")[1:]), ["B < 65", "B >= 18"])

    def test_a_rule_is_found_among_hundreds_of_relations(self) -> None:
        draw = random.Random(1)
        step = {place: draw.randrange(80) for place in range(80)}
        text = "closed G, Step" + "".join(f", R{n}" for n in range(150)) + "\n"
        text += "".join(f"R{n}(P{draw.randrange(80)}, P{draw.randrange(80)})\n" for n in range(150) for _ in range(40))
        for place, then in step.items():
            text += f"Step(P{place}, P{then}); example G(P{place}, P{step[then]})\n"
            text += f"example ¬G(P{place}, P{(step[then] + draw.randrange(1, 80)) % 80})\n"
        with folder({"task.kb": text}) as home:
            result = entail("learn", "rules", "task.kb", "--json", cwd=home).json
        self.assertEqual((result["optimal"], result["prolog"]), (True, "'G'(A,B) :- 'Step'(A,C), 'Step'(C,B)."))

    def test_an_unknown_number_of_a_negative_example_may_be_any(self) -> None:
        rows = "".join(f"{n * 5 % 17},{'yes' if 4 < n * 5 % 17 < 12 else 'no'}\n" for n in range(17))
        with folder({"task.csv": "n,g\n" + rows + "?,no\n"}) as home:
            result = entail("learn", "rules", "task.csv", "--json", cwd=home).json
            noisy = [entail("learn", method, "task.csv", "--json", "--noisy", cwd=home).json
                     for method in ("rules", "foil")]
        self.assertEqual((result["reason"]["cause"], result["reason"]["examples"][1]),
                         ("indistinguishable", "g(Row18)"))
        self.assertEqual([(each["size"], each["counts"]["undetermined"]) for each in noisy], [(4, 1)] * 2)

    def test_an_unknown_cell_helps_no_rule(self) -> None:
        rows = [("p", "s", "yes"), ("p", "s", "yes"), ("?", "t", "no"), ("q", "s", "no"), ("q", "t", "no")]
        self.assertEqual(self.learned(learn(table("a,b,goal", rows)), 3)["counts"]["undetermined"], 0)

    def test_noise_is_cheaper_than_a_rule(self) -> None:
        rows = [("p", "yes")] * 9 + [("p", "no"), ("q", "yes")] + [("q", "no")] * 9
        found = self.learned(learn(table("a,goal", rows), "t.csv", "--noisy"), 2)
        self.assertEqual(found["cost"], 4)

    def test_noise_may_give_an_atom_both_labels(self) -> None:
        text = "".join(f"p({n}). pos(f({n})).\n" for n in range(5)) + "neg(f(0)). neg(f(9))."
        counts = self.learned(learn({"a.pl": text}, "a.pl", "--noisy"), 2)["counts"]
        self.assertEqual((counts["true_positive"], counts["false_positive"], counts["true_negative"]), (5, 1, 1))

    def test_an_open_goal_is_defined(self) -> None:
        text = "closed P\nP(A, B); P(B, C)\nexample G(A, C)\nexample ¬G(A, B)\nexample ¬G(B, C)"
        self.assertIn("G(x, y) ⇔ ∃", self.learned(learn({"a.kb": text}), 3)["hypothesis"])

    def test_no_positives_need_no_rules(self) -> None:
        for closed in ("P", "P, G"):
            found = self.learned(learn({"a.kb": f"closed {closed}\nP(A)\nexample ¬G(A)"}), 0)
            self.assertEqual(found["counts"]["true_negative"], 1)

    def test_constants_where_the_bias_allows(self) -> None:
        popper = {"bk.pl": COLOURS, "exs.pl": "pos(f(a)). pos(f(b)). neg(f(c)). neg(f(d)).",
                  "bias.pl": "head_pred(f,1). body_pred(colour,2). constant(red,hue)."}
        aleph = {"t.b": ":- modeh(1,f(+thing)). :- modeb(*,colour(+thing,#hue)).\n" + COLOURS,
                 "t.f": "f(a). f(b).", "t.n": "f(c). f(d)."}
        for result in (learn(dict(popper), "."), learn(dict(aleph), "t.b")):
            self.assertEqual(self.learned(result, 2)["prolog"], "f(A) :- colour(A,red).")

    def test_aleph_limits_the_depth(self) -> None:
        modes = ":- modeh(1,f(+n)). :- modeb(*,e(+n,-n)). e(a,b). e(b,c). e(c,d).\n"
        for setting, status in (("", 1), (":- set(i,3).", 0)):
            self.assertEqual(learn({"t.b": modes + setting, "t.f": "f(a).", "t.n": "f(b)."}, "t.b").status, status)

    def test_threads_do_not_change_the_program(self) -> None:
        results = [learn(random_labels(90, 8), "t.csv", "--noisy", "--max-body", "3", "--threads", threads).out
                   for threads in "14"]
        self.assertIn('"optimal": true', results[0])
        self.assertEqual(results[0], results[1])


class NoProgram(unittest.TestCase):
    def test_reasons(self) -> None:
        parity = table("a,b,goal", [("p", "s", "yes"), ("p", "t", "no"), ("q", "s", "no"), ("q", "t", "yes")])
        cases: list[tuple[dict[str, str | bytes], list[str], Any]] = [
            (table("a,goal", [("p", "yes"), ("q", "no"), ("p", "no")]), [],
             {"cause": "indistinguishable", "examples": ["goal(Row1)", "goal(Row3)"]}),
            (parity, ["--max-body", "1"], {"cause": "limits", "examples": ["goal(Row1)"], "limits": ["max-body"]}),
            (parity, ["--max-clauses", "1"], {"cause": "limits", "examples": [], "limits": ["max-clauses"]}),
            ({"a.pl": "e(a,b). e(b,c). pos(f(a)). neg(f(b)). neg(f(c)). e(d,a). e(d,b). neg(f(x)). e(x,c)."},
             ["--max-vars", "2"], {"cause": "limits", "examples": ["f(a)"], "limits": ["max-vars"]}),
        ]
        for files, options, reason in cases:
            result = learn(files, next(iter(files)), *options)
            self.assertEqual((result.status, result.json["reason"]), (1, reason))

    def test_too_few_rules_are_counted_in_words(self) -> None:
        text = entail("learn", "rules", ROOT / "kb/restaurant.kb", "--max-clauses", "1").out
        self.assertIn("but 1 rule cannot cover all. Raise --max-clauses", text)

    def test_a_definition_that_the_background_rules_out(self) -> None:
        result = learn({"a.kb": "G(x) ⇒ Big(x)\nexample G(A): Red(A)\nexample ¬G(B): ¬Red(B)\nRed(C); ¬Big(C)"})
        self.assertEqual((result.status, result.json["verdict"], result.json["optimal"]), (3, "contradictory", False))

    def test_optimal_says_what_was_not_tried(self) -> None:
        text = entail("learn", "rules", ROOT / "kb/ancestor.kb").out
        self.assertIn("without negated relations, recursion or invention, no program has fewer than 14", text)

    def test_refusals(self) -> None:
        cases: list[tuple[str, list[str], str]] = [
            (FAMILY, ["--use", "Mothr"], "did you mean Mother"),
            (FAMILY, ["--max-vars", "99"], "at most 16 variables"),
            (FAMILY, ["--max-body", "0"], "allows no rule"),
            (FAMILY, ["--save", "a.kb"], "would replace the input"),
            (FAMILY, ["--as-background"], "add --save"),
            (FAMILY + "example Other(A)", [], "pick one"),
            (FAMILY.replace(", Grand", ""), ["--recursion"], "closed Grand"),
            (FAMILY + "Grand(x, y) ⇒ Grand(y, x)", [], "from the goal"),
            ("P(A, B)\nexample G(A, B)", [], "nothing to make rules from"),
        ]
        for text, options, words in cases:
            result = learn({"a.kb": text}, "a.kb", *options)
            self.assertEqual(result.status, 2, options)
            self.assertIn(words, result.out)


class Anytime(unittest.TestCase):
    def test_a_timeout_gives_the_best_so_far(self) -> None:
        result = learn(random_labels(600, 30), "t.csv", "--noisy", "--timeout", "1.5")
        self.assertEqual((result.status, result.json["optimal"], result.json["limit"]), (0, False, "time"))

    def test_stop_at(self) -> None:
        found = learn(random_labels(600, 30), "t.csv", "--noisy", "--stop-at", "280").json
        self.assertLessEqual(found["cost"], 280)
        self.assertFalse(found["optimal"])

    def test_progress_and_interruption(self) -> None:
        with folder(random_labels(600, 30)) as place:
            with Terminal(Path(place), "learn", "rules", "t.csv", "--noisy") as terminal:
                terminal.until("best has size [1-9]")
                terminal.process.send_signal(signal.SIGINT)
                self.assertIn("not proved optimal", terminal.until("examples rightly"))


class HeldOut(unittest.TestCase):
    def test_a_table(self) -> None:
        files = table("a,goal", [("p", "yes"), ("q", "no"), ("p", "yes")])
        files["u.csv"] = "a,goal\np,no\nq,no\nq,no\n"
        counts = learn(files, "t.csv", "--test", "u.csv").json["test_counts"]
        self.assertEqual((counts["false_positive"], counts["true_negative"], counts["true_positive"]), (1, 2, 0))

    def test_prolog_with_its_own_facts(self) -> None:
        counts = learn({"u.pl": "road(fir,gum). pos(reach(ash,gum)). neg(reach(gum,ash))."},
                       str(ROUTES), "--test", "u.pl").json["test_counts"]
        self.assertEqual((counts["true_positive"], counts["true_negative"]), (1, 1))
