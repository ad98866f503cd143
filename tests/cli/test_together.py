"""Verdicts where features meet, and at the sizes where other routes take over."""
import unittest
from typing import Any

from tests.harness import entail, folder

MANY_FACTS = "".join(f"Pad(P{i})\n" for i in range(1100))
MANY_EXAMPLES = "".join(f"example Goal(E{i}): Pad(E{i})\n" for i in range(70))
SIZES = "size,windy,Goal\n1,yes,yes\n2,no,no\n4,no,no\n"
PEOPLE = "name,hair,Goal\nann,red,yes\nbob,dark,no\nCy Young,red,yes\n"


def ask(query: str, text: str, files: dict[str, str] | None = None) -> Any:
    with folder({"k.kb": text, **(files or {})}) as here:
        return entail("ask", "--json", query, here / "k.kb").json


def answers(result: Any) -> list[str]:
    return [answer["x"] for answer in result["answers"]]


class Padding(unittest.TestCase):
    def holds_at_every_size(self, text: str, verdicts: dict[str, str]) -> None:
        for before, after in ("", ""), (MANY_FACTS, ""), ("", MANY_EXAMPLES), (MANY_FACTS, MANY_EXAMPLES):
            for query, verdict in verdicts.items():
                with self.subTest(query=query, facts=bool(before), examples=bool(after)):
                    self.assertEqual(ask(query, before + text + after, {"t.csv": SIZES})["verdict"], verdict)

    def test_what_is_told_of_a_value_counts(self) -> None:
        self.holds_at_every_size(
            "attribute Colour\nattribute Twin\nColour(A, Red); Warm(Red); Twin(B, A)\n"
            "example Goal(C): Colour(C, Blue)\nexample Goal(Blue): ¬Warm(Blue)\n",
            {"∀v Colour(A, v) ⇒ Warm(v)": "entailed", "∃v Colour(C, v) ∧ Warm(v)": "refuted",
             "∀v, w Twin(B, v) ∧ Colour(v, w) ⇒ Warm(w)": "entailed", "∀v Colour(B, v) ⇒ Warm(v)": "undetermined"})

    def test_what_is_told_of_a_computed_number_counts(self) -> None:
        self.holds_at_every_size("attribute Colour\nOdd(3)\nexample Goal(4): ¬Odd(4)\n",
                                 {"Odd(1 + 2)": "entailed", "Odd(2 * 2)": "refuted", "Odd(2 + 3)": "undetermined"})

    def test_a_row_does_not_clash_with_itself(self) -> None:
        self.holds_at_every_size('table "t.csv"\n', {"∃n size(Row2, n) ∧ n ≥ 2": "entailed"})

    def test_idle_facts_do_not_burden_the_search_for_a_world(self) -> None:
        text = "closed C\nattribute N: number\n∀x Red(x) ⇒ ∃n N(x, n) ∧ n > 2\n"
        self.assertEqual(ask("Red(A)", MANY_FACTS + text)["verdict"], "undetermined")


class ClosedPredicates(unittest.TestCase):
    def test_rules_read_a_column_where_a_description_gives_it(self) -> None:
        text = ('table "t.csv"\nclosed Big, Calm, Gusty\nsize(x, y) ∧ y > 3 ⇒ Big(x)\nwindy(x) ⇒ Gusty(x)\n'
                "windy(x, no) ⇒ Calm(x)\nexample Goal(Z): size(Z, 9) ∧ windy(Z, yes)\n")
        for query, expected in (("Big(x)", {"Row3", "Z"}), ("Gusty(x)", {"Row1", "Z"}), ("Calm(x)", {"Row2", "Row3"})):
            self.assertEqual(set(answers(ask(query, text, {"t.csv": SIZES}))), expected)

    def test_a_default_gives_the_same_answers_however_it_is_written(self) -> None:
        told = "closed Odd\nOdd(Pingu); Bird(Pingu); Bird(Sam)\n"
        default = "Bird(x) ∧ ¬Odd(x) ⇒ Flies(x)\n"
        for written in (default, "closed Bird, Flies\n" + default,
                        "closed Bird, Normal\nBird(x) ∧ ¬Odd(x) ⇒ Normal(x)\nNormal(x) ⇒ Flies(x)\n"):
            self.assertEqual(answers(ask("Flies(x)", told + written)), ["Sam"])

    def test_names_that_no_open_sentence_has_still_count(self) -> None:
        told = "closed C, D\nattribute Pet\nC(A); C(B); D(Y); D(Z)\nLoves(A, B)\n"
        for query, verdict in [("∀x C(x) ∨ Odd(x)", "undetermined"), ("∀x C(x) ∧ Odd(x)", "refuted"),
                               ("∀x C(x) ∨ Pet(A, x)", "refuted"), ("∀x Odd(x) ∧ (C(x) ∨ x = Y)", "refuted"),
                               ("∀x, v Pet(x, v) ⇒ v = A", "undetermined")]:
            with self.subTest(query=query):
                self.assertEqual(ask(query, told)["verdict"], verdict)

    def test_each_of_those_names_is_an_answer(self) -> None:
        text = "closed C, D\nC(A); D(X); D(Y); D(Z)\nhypothesis h: ∀x ¬C(x) ⇒ Odd(x)\n"
        self.assertEqual(answers(entail("ask", "--json", "Odd(x)", "--assume", "h", "-", stdin=text).json),
                         ["X", "Y", "Z"])

    def test_a_hypothesis_may_follow_a_closed_relation_to_an_attribute(self) -> None:
        text = ("closed Parent\nattribute Hair: Red, Dark\n"
                + "".join(f"Parent(P{n // 2}, P{n})\n" for n in range(1, 300))
                + "".join(f"example {'' if n // 2 % 3 else '¬'}G(P{n}): Hair(P{n}, {'Red' if n % 3 else 'Dark'})\n"
                          for n in range(40))
                + "hypothesis h: ∀x G(x) ⇔ ∃y Parent(y, x) ∧ Hair(y, Red)\n")
        self.assertEqual(entail("check", "--json", "-", stdin=text).json["hypotheses"][0]["verdict"], "explains")

    def test_forall_in_prolog(self) -> None:
        program = "has(t1, a). has(t1, b). has(t2, a). short(a).\nall(T) :- has(T, _), forall(has(T, C), short(C)).\n"
        self.assertEqual(answers(ask("'all'(x)", 'include "f.pl"', {"f.pl": program})), ["t2"])

    def test_a_reason_names_the_closed_world(self) -> None:
        text = "closed Edge\nEdge(A, B)\nexample G(B)\nhypothesis h: ∀x G(x) ⇒ ∃y Edge(x, y)\n"
        self.assertIn("says no because of the closed world", entail("check", "-", stdin=text).out)

    def test_a_query_in_prolog_style_gets_a_hint(self) -> None:
        with folder({"f.pl": "parent(tom, bob).\n", "g.kb": "Rain"}) as here:
            mixed = entail("ask", "parent(tom, X)", here / "f.pl", here / "g.kb")
            self.assertIn("X, which is read as a name", mixed.out)
            self.assertIn("did you mean parent/2?", entail("ask", "parnt(tom, bob)", here / "f.pl").err)


class Wording(unittest.TestCase):
    def test_a_hypothesis_about_something_else_is_told_so(self) -> None:
        text = "example Goal(A): P(A)\nhypothesis h: ∀x goal(x) ⇔ P(x)\n"
        self.assertIn("does not mention Goal", entail("check", "-", stdin=text).out)

    def test_a_refuted_denial_has_no_double_negative(self) -> None:
        self.assertEqual(entail("ask", "¬P", "-", stdin="P").out, "refuted: its opposite, P, follows.\n")


class Tables(unittest.TestCase):
    def test_a_label_is_the_name_of_its_row(self) -> None:
        text = 'table "p.csv"\nLikes(bob, ann)\n∀x, y Likes(x, y) ∧ hair(y, red) ⇒ Happy(x)\n'
        self.assertEqual(answers(ask("Happy(x) ∧ hair(x, dark)", text, {"p.csv": PEOPLE})), ["bob"])
        self.assertEqual(ask("hair('Cy Young', dark)", text, {"p.csv": PEOPLE})["verdict"], "refuted")

    def test_equal_labels_merge_nothing(self) -> None:
        files = {"p.csv": PEOPLE, "q.csv": "name,hair,Goal\nann,dark,no\ndee,red,yes\n"}
        result = ask("hair(x, dark)", 'table "p.csv"\ntable "q.csv"\n', files)
        self.assertEqual(set(answers(result)), {"bob", "Row4"})
        with folder(files) as here:
            for query, advice in ("hair(dee, red)", "write Row5"), ("hair(Row1, red)", "write ann"):
                self.assertIn(advice, entail("ask", query, "p.csv", "q.csv", cwd=here).err)

    def test_a_world_gives_each_object_one_value(self) -> None:
        result = ask("windy(Row1) ∧ size(Row1, 1) ∧ A = B", 'table "t.csv"\n', {"t.csv": SIZES})
        for world in result["models"]:
            self.assertEqual([fact for fact in world["true"] if fact.startswith("windy(Row1,")], ["windy(Row1, yes)"])
