"""`learn foil`, `learn inverse`, `lgg` and `subsumes`."""
import itertools
import random
import re
import unittest

from tests.harness import ROOT, entail, folder

PARENTS = [("A", "B"), ("A", "C"), ("B", "D"), ("B", "E"), ("C", "F"), ("G", "H"), ("G", "I"), ("H", "J"), ("F", "K")]
PEOPLE = "ABCDEFGHIJK"
FAMILY = "closed Parent, Goal\n" + "".join(f"Parent({a}, {b})\n" for a, b in PARENTS)


def examples(holds, arity, objects=PEOPLE):
    return "".join(f"example {'' if holds(*each) else '¬'}Goal({', '.join(each)})\n"
                   for each in itertools.product(objects, repeat=arity))


def learn(method, text, *options, name="task.kb"):
    with folder({name: text}) as place:
        return entail("learn", method, name, "--json", *options, cwd=place)


def errors(result):
    return sum(result.json["counts"][name] for name in ("false_positive", "false_negative", "undetermined", "unknown"))


def is_grandparent(a, b):
    return any((a, c) in PARENTS and (c, b) in PARENTS for c in PEOPLE)


def is_sibling(a, b):
    return a != b and any((c, a) in PARENTS and (c, b) in PARENTS for c in PEOPLE)


class Foil(unittest.TestCase):
    def test_kinds_of_literal(self):
        ages = {person: 7 * n + 3 for n, person in enumerate("KDAGBJEHCFI")}
        aged = FAMILY + "closed Age\n" + "".join(f"Age({person}, {age})\n" for person, age in ages.items())
        for why, text, expected in [
            ("a chain", FAMILY + examples(is_grandparent, 2), "'Parent'(A,C), 'Parent'(C,B)"),
            ("an inequality", FAMILY + examples(is_sibling, 2), "A \\= B"),
            ("a negated ∃", FAMILY + examples(lambda a: a in "DEIJK", 1), "\\+ 'Parent'(A,_)"),
            ("a threshold", aged + examples(lambda a: ages[a] > 30, 1), "'Age'(A,B), B >= 31"),
            ("a comparison", aged + examples(lambda a, b: ages[a] < ages[b], 2), "C < D"),
            ("no negative examples", FAMILY + "".join(line for line in examples(is_grandparent, 2).splitlines(True)
                                                      if "¬" not in line), "'Parent'(A,C), 'Parent'(C,B)"),
        ]:
            with self.subTest(why):
                result = learn("foil", text)
                self.assertEqual((result.status, errors(result)), (0, 0))
                self.assertIn(expected, result.json["prolog"])
                self.assertEqual(len(result.json["prolog"].splitlines()), 1)

    def test_negation_can_be_forbidden(self):
        result = learn("foil", FAMILY + examples(is_sibling, 2), "--no-negation")
        self.assertEqual((result.status, result.json["verdict"]), (3, "unknown"))

    def test_trace_has_gains_and_determinate_literals(self):
        steps = learn("foil", FAMILY + examples(is_grandparent, 2), "--trace").json["steps"]
        self.assertEqual((steps[0]["positive"], steps[0]["negative"]), (5, 116))
        self.assertIn("Parent(z, y)", steps[0]["determinate"])
        self.assertAlmostEqual(steps[0]["candidates"][0]["gain"], 22.985, places=2)  # 5 log₂(121 / 5)
        self.assertEqual(steps[-1]["event"], "kept")

    def test_recursion_says_whether_prolog_ends(self):
        for edges, cyclic in ((["AB", "BC", "CD", "DE", "EF", "GH"], False),
                              (["AB", "BC", "CD", "DE", "EC", "GH", "HF"], True)):
            paths = set(edges)
            for _ in edges:
                paths |= {a + d for a, b in paths for c, d in edges if b == c}
            text = "closed Edge, Goal\n" + "".join(f"Edge({a}, {b})\n" for a, b in edges)
            result = learn("foil", text + examples(lambda a, b: a + b in paths, 2, "ABCDEFGH"), "--recursion")
            self.assertEqual((result.status, result.json["size"], result.json["needs_tabling"]), (0, 5, cyclic))

    def test_tables_with_numbers_gaps_and_noise(self):
        rng = random.Random(1)
        rows = [(rng.randrange(100), rng.choice("rgbk"), rng.choice("pq?")) for _ in range(400)]

        def table(noise):
            return "size,colour,other,ok\n" + "".join(
                f"{size},{colour},{other},"
                f"{'yes' if (size >= 40 and colour != 'r') != (rng.random() < noise) else 'no'}\n"
                for size, colour, other in rows)

        clean = learn("foil", table(0), name="task.csv")
        self.assertEqual((clean.status, errors(clean), clean.json["size"]), (0, 0, 4))
        noisy = learn("foil", table(0.05), "--noisy", name="task.csv")
        self.assertEqual((noisy.status, noisy.json["size"]), (0, 4))

    def test_random_concepts_are_fitted_within_the_limits(self):
        objects = [f"O{n}" for n in range(9)]
        for seed in range(12):
            rng = random.Random(seed)
            facts = {(name, a, b) for name in "RS" for a in objects for b in objects if rng.random() < 0.15}
            bodies = [[(rng.choice("RS"), *rng.sample(pair, 2)) for pair in ("xz", "zy")] for _ in range(2)]

            def holds(x, y):
                return any(all((name, *({"x": x, "y": y, "z": z}[v] for v in pair)) in facts for name, *pair in body)
                           for body in bodies for z in objects)

            text = "closed R, S, Goal\n" + "".join(f"{n}({a}, {b})\n" for n, a, b in sorted(facts))
            text += examples(holds, 2, objects)
            for method in ("foil", "inverse"):
                with self.subTest(seed=seed, method=method):
                    result = learn(method, text, "--max-vars", "3", "--max-body", "3")
                    self.assertEqual((result.status, errors(result)), (0, 0))
                    self.assertNotIn("D", result.json["prolog"])


class Inverse(unittest.TestCase):
    def test_worked_examples(self):
        for name, options, expected, operator in [
            ("grandparent", [], "∀x, y, z Parent(x, z) ∧ Parent(z, y) ⇒ Grandparent(x, y)", "absorption"),
            ("ancestor", ["--recursion"], "Parent(x, z) ∧ Ancestor(z, y) ⇒ Ancestor(x, y)", "absorption"),
            ("medical", [], "∀x, y Antibiotic(x) ∧ Bacterial(y) ⇒ Works(x, y)", "identification"),
            ("invention", ["--invent"], "inv1(x, z) ∧ inv1(z, y) ⇒ Grandparent(x, y)", "intra-construction"),
        ]:
            with self.subTest(name), folder() as place:
                task, saved = ROOT / "kb" / f"{name}.kb", place / "learned.kb"
                result = entail("learn", "inverse", task, *options, "--trace", "--json", "--save", saved)
                self.assertEqual(result.status, 0)
                self.assertIn(expected, result.json["hypothesis"])
                self.assertIn(operator, [step["operator"] for step in result.json["steps"]])
                self.assertEqual(entail("check", task, saved, "--json").json["hypotheses"][0]["counts"],
                                 result.json["counts"])

    def test_recursion_in_an_open_world(self):
        text = (ROOT / "kb" / "ancestor.kb").read_text().replace("closed Parent, Ancestor", "")
        result = learn("inverse", text, "--recursion")
        self.assertEqual((result.status, result.json["size"], result.json["counts"]["true_positive"]), (0, 5, 6))

    def test_invention_names_a_shared_part(self):
        objects = ["".join(bits) for bits in itertools.product("ny", repeat=8)]
        text = "closed Goal, Thing, " + ", ".join(f"P{n}" for n in range(8)) + "\n"
        text += "".join(f"P{n}(o{name})\n" for name in objects for n in range(8) if name[n] == "y")
        text += examples(lambda a: a.startswith("oyyyy") and (a[5:7] == "yy" or a[7:] == "yy"), 1,
                         ["o" + name for name in objects])
        result = learn("inverse", text, "--invent", "--trace")
        self.assertEqual((result.status, errors(result)), (0, 0))
        self.assertLess(result.json["size"], 14)
        self.assertIn("inv1", result.json["prolog"])

    def test_an_open_goal_is_defined_where_that_settles_the_negatives(self):
        result = learn("inverse", "example Flies(A): Bird(A) ∧ ¬Penguin(A)\nexample ¬Flies(B): Bird(B) ∧ Penguin(B)\n"
                                  "example ¬Flies(C): ¬Bird(C) ∧ ¬Penguin(C)\n")
        self.assertEqual((result.status, errors(result)), (0, 0))
        self.assertIn("⇔", result.json["hypothesis"])

    def test_a_rule_that_the_background_refutes_is_not_kept(self):
        result = learn("inverse", "P(A); Q(A); P(B); R(B) ∨ S(B)\nR(x) ⇒ ¬G(x)\nS(x) ⇒ ¬G(x)\nexample G(A)\n")
        self.assertEqual(result.json["hypothesis"], "∀x Q(x) ⇒ G(x)")

    def test_what_cannot_be_learned_is_unknown_and_bad_options_are_refused(self):
        unsafe = "closed P, G\nP(B)\nexample G(A)\nexample ¬G(B)\n"
        for method in ("foil", "inverse"):
            for options, status in (([], 3), (["--use", "Nothing"], 2), (["--max-vars", "0"], 2),
                                    (["--max-body", "99"], 2)):
                self.assertEqual(learn(method, unsafe, *options).status, status, (method, options))


class EveryRuleLearner(unittest.TestCase):
    def test_help_offers_invention_only_where_it_works(self):
        for method in "foil", "inverse", "rules":
            refused = entail("learn", method, ROOT / "kb/invention.kb", "--invent").status == 2
            self.assertEqual("Refused" in entail("help", "learn", method).out, refused, method)

    def test_rules_are_safe(self):
        for why, name, text, options in [
            ("no negative example", "task.csv", "a,b,c\nk,p,yes\nl,q,yes\nk,q,yes\n", []),
            ("no negative example or attribute", "task.kb", "example G(A): P(A)\nexample G(B): Q(B)\n", []),
            ("only numbers", "task.csv", "n,c\n" + "".join(f"{n * n % 37}.5,yes\n" for n in range(30)), []),
            ("one value is ruled out", "task.csv", "a,c\n" + "k,yes\nl,yes\nm,yes\nn,no\n" * 3, []),
            ("nearly all are positive", "task.csv", "a,c\n" + "k,yes\nl,yes\nm,yes\n" * 5 + "k,no\n", ["--noisy"]),
            ("no room for a guard", "task.csv", "a,c\n" + "k,yes\nl,yes\nm,yes\nn,no\n" * 3, ["--max-body", "1"]),
            ("a closed goal", "task.kb", FAMILY + examples(lambda a, b: a != b, 2), []),
        ]:
            for method in ("foil", "inverse", "rules"):
                with self.subTest(why, method=method):
                    result = learn(method, text, *options, "--max-vars", "3", "--timeout", "20", name=name)
                    if name.endswith(".csv"):
                        self.assertEqual(result.status, 0)
                    for rule in result.json.get("prolog", "").splitlines():
                        head, body = rule.split(" :- ")
                        bound = "".join(re.findall(r"(?:^|, )[\w']+(\(.*?\))", body))
                        self.assertLessEqual(set(re.findall(r"[(,](\w+)", head)),
                                             set(re.findall(r"[(,]([A-Z])", bound)), rule)

    def test_contradictory_examples_are_named(self):
        for name, text, expected in [
            ("task.csv", "a,b,c\nk,p,yes\nl,q,no\nl,p,yes\nk,p,no\n", ["c(Row1)", "c(Row4)"]),
            ("task.kb", "closed P, G\nP(A); P(B)\nexample G(A)\nexample ¬G(B)\n", ["G(A)", "G(B)"]),
            ("task.kb", FAMILY + "example Goal(A, D)\nexample Goal(A, K)\nexample ¬Goal(A, E)\n",
             ["Goal(A, D)", "Goal(A, E)"]),
        ]:
            for method in ("foil", "inverse", "rules"):
                with self.subTest(text, method=method):
                    result = learn(method, text, name=name)
                    self.assertEqual((result.status, result.json["reason"]),
                                     (1, {"cause": "indistinguishable", "examples": expected}))
                    self.assertEqual(learn(method, text, "--noisy", name=name).status, 0)

    def test_examples_are_called_alike_only_for_the_rules_of_the_method(self):
        examples = "P(A); P(B); Q(A)\nexample G(A)\nexample ¬G(B)\n"
        for method in ("foil", "inverse", "rules"):
            with self.subTest(method), folder({"task.kb": "closed P, Q, G\n" + examples}) as place:
                self.assertEqual(entail("learn", method, "task.kb", cwd=place).status, 0)
                result = entail("learn", method, "task.kb", "--use", "P", cwd=place)
                text = " ".join(result.out.split())
                self.assertEqual(result.status, 1)
                for claim in ("this method's rules cannot tell", "They use only P,", "no constants", "Widen --use"):
                    self.assertIn(claim, text)
                self.assertEqual("negate no relation" in text, method == "rules")

    def test_examples_that_differ_by_cases_get_no_certain_no(self):
        for one, other, status in [("P(A) ∨ Q(A)", "¬P(B) ∧ ¬Q(B)", 3), ("P(A) ∨ Q(A)", "P(B) ∧ ¬Q(B)", 1)]:
            with self.subTest(other):
                text = f"example G(A): {one}\nexample ¬G(B): {other}\n"
                self.assertEqual(learn("rules", text, name="task.kb").status, status)
                self.assertEqual(learn("foil", text, name="task.kb").status, 3)

    def test_a_limit_gives_no_certain_no_if_rules_may_cover_by_cases(self):
        others = "example ¬G(B): R(B) ∧ ¬S(B) ∧ ¬P(B) ∧ ¬Q(B)\nexample ¬G(C): ¬R(C) ∧ S(C) ∧ ¬P(C) ∧ ¬Q(C)\n"
        for told, status in [("(P(A) ∨ Q(A))", 3), ("¬P(A) ∧ ¬Q(A)", 1)]:
            with self.subTest(told):
                text = f"example G(A): R(A) ∧ S(A) ∧ {told}\n{others}"
                self.assertEqual(learn("rules", text, "--max-body", "1", name="task.kb").status, status)

    def test_examples_that_differ_beyond_the_facts_are_not_called_alike(self):
        crowd = "".join(f"Small(N{n})\n" for n in range(1100))
        for text, status in [
            ("Red(A); Red(C); A = D\nexample G(A)\nexample G(D)\nexample ¬G(B)\n", 0),
            ("Red(A)\nexample G(Box(A))\nexample ¬G(Box(B))\n", 3),
            ("Big(F(A))\nexample G(A)\nexample ¬G(B)\n", 3),
            (crowd + "Big(F(A))\nexample G(A)\nexample ¬G(B)\n", 3),
            ("P(A) ∨ Q(A)\nQ(x) ⇒ P(x)\nexample G(A)\nexample ¬G(B)\n", 3),
            ("Red(A); Red(B)\nexample G(A)\nexample ¬G(B)\n", 1),
        ]:
            with self.subTest(text[-80:]):
                self.assertEqual(learn("inverse", text, name="task.kb").status, status)

    def test_a_box_is_found_among_thousands_of_numbers(self):
        rng = random.Random(6)
        points = [(rng.randrange(10 ** 6), rng.randrange(10 ** 6)) for _ in range(7000)]
        text = "a,b,c\n" + "".join(f"{a},{b},{'yes' if a > 300000 and b < 600000 else 'no'}\n" for a, b in points)
        for method in ("foil", "rules"):
            result = learn(method, text, name="task.csv")
            self.assertEqual((result.status, errors(result), result.json["size"]), (0, 0, 5), method)

    def test_the_limit_that_binds_is_named(self):
        for method in ("foil", "inverse", "rules"):
            result = entail("learn", method, ROOT / "kb/restaurant.kb", "--max-clauses", "1")
            self.assertRegex(result.out, "[Rr]aise --max-clauses")

    def test_equality_and_order_tell_like_objects_apart(self):
        for text in ("P(A); P(B)\nexample G(A, B)\nexample ¬G(A, A)\n",
                     "P(1); P(2)\nexample G(1, 2)\nexample ¬G(2, 1)\n"):
            self.assertEqual(learn("foil", "closed P, G\n" + text).status, 0, text)


class Generality(unittest.TestCase):
    def test_lgg(self):
        result = entail("lgg", "P(A, B) ∧ P(B, C) ⇒ G(A, C)", "P(D, E) ∧ P(E, F) ⇒ G(D, F)", "--json").json
        self.assertEqual(result["lgg"], "P(x, y) ∧ P(y, z) ⇒ G(x, z)")
        self.assertEqual(result["substitutions"][1], {"x": "D", "y": "E", "z": "F"})

    def test_subsumes(self):
        for general, specific, substitution in [
            ("P(x, y) ∨ P(y, x)", "P(z, z)", {"x": "z", "y": "z"}), ("P(x, x)", "P(y, z)", None),
            ("P(x) ⇒ P(F(x))", "P(x) ⇒ P(F(F(x)))", None), ("⊥", "P(A)", {}),
        ]:
            result = entail("subsumes", general, specific, "--json")
            self.assertEqual((result.status, result.json["substitution"]), (int(substitution is None), substitution))
        self.assertEqual(entail("subsumes", "P(x) ∧ Q(x)", "P(A)").status, 2)
