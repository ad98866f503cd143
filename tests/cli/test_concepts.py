"""learn current-best, learn tree and learn relevance."""
import itertools
import random
import unittest

from tests.harness import ROOT, entail, folder

RESTAURANT = ROOT / "kb" / "restaurant.kb"
METHODS = ["current-best", "tree", "relevance"]


def learn(method, text, *options, name="in.kb"):
    with folder({name: text}) as place:
        return entail("learn", method, name, "--json", *options, cwd=place)


def wrong(result):
    return sum(count for outcome, count in result["counts"].items() if not outcome.startswith("true"))


def noise(count):
    draw = random.Random(2)
    return [dict(zip("ABCDEFGHIJKLMNOPQRST", draw.choices("abcd?", [4, 4, 4, 4, 1], k=20)),
                 Goal=draw.choice(["yes", "no"])) for _ in range(count)]


def as_csv(rows):
    return "\n".join([",".join(rows[0]), *(",".join(row.values()) for row in rows)])


def classes_reached(node, row):
    """An unknown cell may hide any value, even one without a branch."""
    if "class" in node:
        return {node["class"]}
    reached = {"(other)": {False}}
    cell = row[node["attribute"]]
    for branch in node["branches"]:
        if cell == "?" or branch["value"] in (cell, "(other)"):
            reached[branch["value"]] = classes_reached(branch, row)
    return set().union(*reached.values()) if cell == "?" else reached.get(cell, reached["(other)"])


class EveryMethod(unittest.TestCase):
    def test_a_note_says_that_relations_are_not_tested(self):
        text = "closed Owns\nOwns(A, Car)\nexample Rich(A): Old(A)\nexample ¬Rich(B): ¬Old(B)\n"
        self.assertIn("does not test relations such as Owns", " ".join(learn("tree", text).json["notes"]))
        self.assertFalse(learn("tree", text, "--use", "Old").json.get("notes"))

    def test_what_is_saved_explains_a_table_with_unknown_cells_and_numbers(self):
        draw = random.Random(1)
        rows = [[str(draw.randrange(10000)), *(draw.choice(["a", "b", "c", "?"]) for _ in range(2)),
                 draw.choice(["y", "n", "?"]), draw.choice(["yes", "no"])] for _ in range(40)]
        table = "\n".join(",".join(row) for row in [["Size", "A", "B", "Flag", "Goal"], *rows])
        for method in METHODS:
            with self.subTest(method), folder({"t.csv": table}) as place:
                self.assertEqual(entail("learn", method, "t.csv", "--save", "h.kb", cwd=place).status, 0)
                checked = entail("check", "t.csv", "h.kb", "--json", cwd=place)
                self.assertEqual(checked.json["hypotheses"][0]["verdict"], "explains")

    def test_examples_that_cannot_be_told_apart_are_named(self):
        text = "example G(A): P(A) & Q(A); example ~G(B): P(B); example ~G(C): ~P(C)"
        for method, status in zip(METHODS, [1, 0, 1]):
            with self.subTest(method):
                result = learn(method, text)
                self.assertEqual((result.status, result.json["indistinguishable"]), (status, [["G(A)", "G(B)"]]))

    def test_partial_knowledge_is_never_a_certain_no(self):
        text = "attribute C: R, S, T; example G(A): ~C(A, R); example ~G(B): C(B, R)"
        for method in ["current-best", "relevance"]:
            self.assertEqual(learn(method, text).status, 3)

    def test_a_closed_goal_gets_a_safe_rule(self):
        program = "bird(a). bird(b). swims(b). swims(c). pos(flies(a)). neg(flies(b)). neg(flies(c))."
        for method in METHODS:
            self.assertEqual(wrong(learn(method, program, name="in.pl").json), 0)
        with folder({"in.pl": program}) as place:
            entail("learn", "tree", "in.pl", "--save", "h.kb", cwd=place)
            self.assertEqual(entail("check", "in.pl", "h.kb", cwd=place).status, 0)
        self.assertIn("taken as open", learn("tree", "closed P, G; P(B); example G(A); example ~G(B)").err)

    def test_a_relation_is_refused(self):
        for method in ["current-best", "tree"]:
            self.assertIn("one argument", learn(method, "example G(A, B)").json["errors"][0]["message"])


class CurrentBest(unittest.TestCase):
    def test_each_textbook_step_is_open(self):
        for start, example, repair in [("h1", "X2", "add the conjunct Patrons(x, Some)"),
                                       ("h2", "X3", "drop the condition Alternate(x)"),
                                       ("h3", "X4", "add the disjunct Patrons(x, Full) ∧ Fri/Sat(x)")]:
            step = entail("learn", "current-best", RESTAURANT, "--start", start, "--trace", "--json").json["steps"][0]
            self.assertEqual(step["example"], f"WillWait({example})")
            self.assertIn(repair, step["open"])

    def test_a_dead_end_is_left_by_backtracking_or_by_splitting(self):
        text = ("example G(A): P(A) & Q(A) & R(A); example G(B): P(B) & ~Q(B) & ~R(B)\n"
                "example ~G(C): P(C) & Q(C) & ~R(C)")
        for options, backtracks in [([], 2), (["--backtracks", "0"], 0)]:
            result = learn("current-best", text, *options).json
            self.assertEqual((result["backtracks"], wrong(result)), (backtracks, 0))
            self.assertEqual(result["steps"][1]["action"], "backtrack")
            self.assertEqual(result["steps"][-1]["hypothesis"], result["hypothesis"])

    def test_a_start_that_is_no_definition_is_refused(self):
        for start in ["P(x) -> G(x)", "G(x) <-> K(x)", "forall x G(x) <-> exists y R(x, y)"]:
            result = learn("current-best", f"example G(A): P(A); hypothesis h: {start}", "--start", "h")
            self.assertIn("cannot start from h", result.json["errors"][0]["message"])


class Tree(unittest.TestCase):
    def test_the_restaurant_gains(self):
        root = entail("learn", "tree", RESTAURANT, "--json").json["tree"]
        self.assertEqual((root["attribute"], round(root["gain"], 3), root["gains"]["Type"]), ("Patrons", 0.541, 0))
        self.assertEqual([branch.get("class") for branch in root["branches"]], [False, True, None])

    def test_thresholds_stand_halfway_and_join_into_intervals(self):
        text = "attribute N: number; example ~G(A): N(A, 1); example G(B): N(B, 2); example ~G(C): N(C, 10)"
        result = learn("tree", text).json
        self.assertEqual(result["tree"]["threshold"], "1.5")
        self.assertIn("∃n (N(x, n) ∧ n > 1.5 ∧ n ≤ 6)", result["hypothesis"])

    def test_a_test_without_gain_is_taken(self):
        result = learn("tree", "P,Q,G\ny,y,no\ny,n,yes\nn,y,yes\nn,n,no\n", name="xor.csv").json
        self.assertEqual((result["tree"]["gain"], result["leaves"], wrong(result)), (0, 4, 0))

    def test_a_deep_tree_is_drawn_in_part_and_said_in_full(self):
        table = "N,G\n" + "".join(f"{3 * n},{'yes' if n % 2 else 'no'}\n" for n in range(600))
        result = learn("tree", table, name="t.csv").json
        self.assertEqual((result["leaves"], wrong(result)), (600, 0))
        self.assertGreater(result["nodes_omitted"], 0)

    def test_a_large_tree_entails_the_classes_of_rows_with_unknown_cells(self):
        result = learn("tree", as_csv(noise(800)), name="t.csv").json
        self.assertEqual(wrong(result), 0)
        self.assertGreater(result["leaves"], 1000)

    def test_a_row_is_undetermined_if_it_can_reach_leaves_of_both_classes(self):
        rows = noise(3000)
        result = learn("tree", as_csv(rows), "--missing", "common", "--all", name="t.csv").json
        undetermined = sum(len(classes_reached(result["tree"], row)) == 2 for row in rows)
        self.assertEqual((result["counts"]["undetermined"], wrong(result)), (undetermined, undetermined))
        self.assertGreater(undetermined, 0)

    def test_limits(self):
        self.assertEqual(entail("learn", "tree", RESTAURANT, "--max-depth", "1", "--json").json["leaves"], 3)
        for option, value, leaves in ("--min-leaf", "4", 3), ("--min-leaf", "7", 1), ("--min-share", "0.3", 3):
            self.assertEqual(entail("learn", "tree", RESTAURANT, option, value, "--json").json["leaves"], leaves)
        self.assertEqual(entail("learn", "tree", RESTAURANT, "--missing", "some").status, 2)

    def test_relevant_keeps_to_a_determination(self):
        text = "example G(A): P(A) & Q(A); example ~G(B): ~P(B) & ~Q(B)\n"
        self.assertEqual(learn("tree", text, "--relevant").json["relevant"], ["P"])
        self.assertEqual(learn("tree", text + "Q(x) ≻ G(x)", "--relevant").json["tree"]["attribute"], "Q")


class Relevance(unittest.TestCase):
    def test_a_language_generalises_and_a_name_does_not(self):
        result = entail("learn", "relevance", ROOT / "kb" / "traveller.kb", "--json", "--proof").json
        self.assertEqual(result["hypothesis"], "∀x Nationality(x, Brazil) ⇒ Language(x, Portuguese)")
        self.assertEqual(result["proof"][-1]["clause"], "⊥")

    def test_rules_for_a_goal_with_a_value_predict(self):
        wires = ROOT / "kb" / "conductance.kb"
        with folder() as place:
            result = entail("learn", "relevance", wires, "--json", "--save", "k.kb", "--as-background", cwd=place).json
            self.assertEqual(result["determinations"], [["Material", "Temperature"]])
            self.assertEqual(entail("ask", "Conductance(W8, x)", wires, "k.kb", "--json",
                                    cwd=place).json["answers"], [{"x": "48"}])

    def test_many_examples_give_the_rules_that_few_do(self):
        lines = [f"example G(E{n}, {n % 6}): A(E{n}, {n % 2}) & B(E{n}, {n % 3})" for n in range(300)]
        few, many = (learn("relevance", "\n".join(["A(x, a) & B(x, b) ≻ G(x, g)", *some])).json
                     for some in (lines[:6], lines))
        self.assertEqual((many["rules"], many["hypothesis"], wrong(many)), (6, few["hypothesis"], 0))

    def test_background_that_breaks_a_determination_is_noticed_among_many_examples(self):
        told = ["attribute Nation", "Nation(x, n) & Big(n) ≻ Speaks(x, l)", "Big(x)",
                "Nation(P, Peru); Nation(Q, Peru); Speaks(P, Es); ~Speaks(Q, Es)"]
        lines = [f"example Speaks(E{n}, L{n % 3}): Nation(E{n}, N{n % 3})" for n in range(60)]
        self.assertEqual(learn("relevance", "\n".join(told + lines)).json["verdict"], "inconsistent")

    def test_background_that_breaks_a_determination_over_columns_is_noticed(self):
        head = "attribute Nation\nNation(x, n) ≻ G(x)\nNation(P, Peru); Nation(Q, Peru)\n"
        lines = [f"example {'~' * (n % 2)}G(E{n}): Nation(E{n}, N{n % 2})" for n in range(60)]
        for told, status in [("G(P); ~G(Q)", 1), ("G(P) <=> ~G(Q)", 1), ("Nation(R, N0); ~G(R)", 1),
                             ("Old(P); ~G(Q); Old(x) => G(x)", 1), ("G(P); G(Q)", 0), ("G(E0)", 0)]:
            for count in (4, 60):
                with self.subTest(told, count=count):
                    result = learn("relevance", head + "\n".join([told, *lines[:count]]))
                    self.assertEqual((result.status, result.json.get("verdict")),
                                     (status, "inconsistent" if status else None))

    def test_unknown_cells_that_must_break_a_determination_are_noticed(self):
        lines = [f"example ~G(E{n}): {'~' * (n % 2)}P(E{n}) & A(E{n}, V{n % 2})" for n in range(60)]
        for told, status in [("P(x) ≻ G(x)", 1), ("A(x, v) ≻ G(x)", 0), ("P(x) & A(x, v) ≻ G(x)", 0),
                             ("P(x) & Q(x) ≻ G(x); example G(Y): P(Y) & Q(Y)", 0),
                             ("A(x, v) ≻ G(x); A(Z, V0) | A(Z, V1)", 1)]:
            for count in (4, 60):
                with self.subTest(told, count=count):
                    text = "\n".join(["attribute A", told, "example G(Z)", *lines[:count]])
                    self.assertEqual(learn("relevance", text).status, status)

    def test_a_found_determination_is_consistent_with_the_background(self):
        text = """attribute A; attribute B; attribute C
            example G(X): A(X, A1) & B(X, B1) & C(X, C1)
            example ~G(Y): A(Y, A2) & B(Y, B2) & C(Y, C1)
            """
        for values, told, expected in [
            ("A3 B3 C1 A3 B4 C1", "G(P); G(Q)", [["A"], ["B"]]),
            ("A3 B3 C1 A3 B4 C1", "G(P); ~G(Q)", [["B"]]),
            ("A3 B3 C1 A3 B4 C1", "G(P) <=> ~G(Q)", [["B"]]),
            ("A3 B3 C1 A3 B3 C2", "G(P); ~G(Q)", [["A", "C"], ["B", "C"]]),
            ("A1 B2 C1 A2 B1 C1", "G(P) <=> G(Q)", [["A", "B"]]),
            ("A3 B3 C1 A3 B3 C1", "G(P); ~G(Q)", []),
        ]:
            facts = "".join(f"{value[0]}({name}, {value})\n" for name, value in zip("PPPQQQ", values.split()))
            with self.subTest(told, values=values):
                result = learn("relevance", text + facts + told, "--trace")
                self.assertEqual((result.status, result.json["determinations"]), (0 if expected else 1, expected))
        self.assertEqual(learn("relevance", text + "G(Y)").json["verdict"], "inconsistent")

    def test_derived_values_of_many_examples_give_the_rules_that_few_do(self):
        told = """Nation(x, n) & Young(x) ≻ Speaks(x, l)
            Born(x, y) & In(y, z) ⇒ Nation(x, z)
            Pupil(x) ⇔ Young(x)
            In(T0, N0); In(T1, N1); In(T2, N1); In(T2, N2)"""
        lines = [f"example Speaks(E{n}, L{int(n % 4 > 0)}{n % 3}): Born(E{n}, T{n % 4})"
                 + [f" & Pupil(E{n})", f" & ~Pupil(E{n})", ""][n % 3] for n in range(48)]
        few, many = (learn("relevance", "\n".join([told, *some])).json for some in (lines[:12], lines))
        self.assertEqual((many["rules"], many["hypothesis"]), (6, few["hypothesis"]))

    def test_the_search_among_many_noisy_rows_finds_what_enumeration_finds(self):
        for unknown in (0, 0.03):
            draw = random.Random(3)
            rows = [{name: "?" if draw.random() < unknown else draw.choice("abcdefgh") for name in "ABCDEFGHIJ"}
                    for _ in range(1500)]
            for row in rows:
                row["Goal"] = "yes" if draw.random() < 0.03 else "no"
            positives = [row for row in rows if row["Goal"] == "yes"]
            gaps = {frozenset(name for name in "ABCDEFGHIJ" if "?" != one[name] != other[name] != "?")
                    for one in positives for other in rows if other["Goal"] == "no"}
            by_size = ([list(names) for names in itertools.combinations("ABCDEFGHIJ", size)
                        if not any(gap.isdisjoint(names) for gap in gaps)] for size in range(11))
            result = learn("relevance", as_csv(rows), name="in.csv").json
            self.assertEqual(result["determinations"], next(filter(None, by_size)))
            self.assertEqual(result["counts"]["false_positive"] + result["counts"]["false_negative"], 0)

    def test_an_object_may_have_several_values(self):
        text = "example G(A, U): N(A, C); example G(A, V); example G(B, U): N(B, D); example ~G(B, V)"
        result = learn("relevance", text).json
        self.assertEqual((result["determinations"], result["rules"]), ([["N"]], 4))

    def test_examples_that_contradict_what_is_told(self):
        told = "Color(x, c) ≻ G(x)\n"
        examples = "example G(A): Color(A, Red) & P(A); example ~G(B): Color(B, Red) & ~P(B)"
        self.assertEqual(learn("relevance", told + examples).json["verdict"], "inconsistent")
        self.assertEqual(learn("relevance", told + examples, "--search").json["verdict"], "inconsistent")
        with folder({"t.csv": "Color,G\nRed,yes\nBlue,no\nRed,no\n", "told.kb": told}) as place:
            result = entail("learn", "relevance", "t.csv", "told.kb", "--json", cwd=place)
            self.assertEqual((result.status, result.json["verdict"]), (1, "inconsistent"))
            self.assertEqual({(part["file"], part["line"]) for part in result.json["core"]},
                             {("told.kb", 1), ("t.csv", 2), ("t.csv", 4)})


class ToldDeterminations(unittest.TestCase):
    TOLD = "A(x, a) ∧ B(x) ≻ G(x)\n"

    def check(self, rows, text):
        with folder({"t.csv": "A,B,C,G\n" + "\n".join(map(",".join, rows)), "in.kb": text}) as place:
            result = entail("check", "t.csv", "in.kb", "--json", "--id", "none", cwd=place).json
        return result.get("verdict") or [{**one, "evidence": None} for one in result["hypotheses"]]

    def test_check_agrees_with_the_sentence_that_it_stands_for(self):
        meaning = "∀x, y, a A(x, a) ∧ A(y, a) ∧ (B(x) ⇔ B(y)) ⇒ (G(x) ⇔ G(y))\n"
        hypotheses = """hypothesis a: ∀x G(x) ⇔ A(x, a1)
            hypothesis b: ∀x G(x) ⇔ B(x)
            hypothesis c: ∀x G(x) ⇔ C(x, c1)
            hypothesis partly: ∀x C(x, c1) ⇒ G(x)
            hypothesis never: ∀x G(x) ∧ ¬B(x)"""
        draw = random.Random(5)
        for _ in range(40):
            rows = [[draw.choice(["a1", "a2"] * 6 + ["?"]), draw.choice(["yes", "no"]), draw.choice(["c1", "c2"]),
                     draw.choice(["yes", "no"])] for _ in range(draw.randint(2, 4))]
            rest = draw.choice(["", "", "", "A(Z, a1) ∧ B(Z) ∧ C(Z, c2)\n"]) + hypotheses
            with self.subTest(rows=rows, rest=rest):
                self.assertEqual(self.check(rows, self.TOLD + rest), self.check(rows, meaning + rest))

    def test_thousands_of_rows_are_checked(self):
        rows = [[f"a{i % 7}", "yes" if i % 2 else "no", f"c{i % 3}", "yes" if i % 7 == 1 else "no"]
                for i in range(7000)]
        found, = self.check(rows, self.TOLD + "hypothesis h: ∀x G(x) ⇔ A(x, a1)")
        self.assertEqual((found["verdict"], found["counts"]["true_positive"]), ("explains", 1000))
