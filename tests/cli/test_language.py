"""Files in .kb notation, as they are saved, included and converted."""
import unittest

from tests.harness import entail, folder

WEATHER = "sky,windy,heat,play\nsun,no,30,yes\nrain,yes,?,no\nsun,yes,12,no\n"


class Files(unittest.TestCase):
    def test_a_fact_beside_a_table_is_checked_wherever_it_stands(self) -> None:
        for padding in 0, 3000:
            facts = "".join(f"Pad{n % 2}(N{n})\n" for n in range(padding)) + "Color(Old, Red)\nColor(New, red)\n"
            with folder({"t.csv": "Color,G\nRed,yes\nBlue,no\n", "k.kb": facts}) as path:
                result = entail("ask", "Color(Row1, Red)", "t.csv", "k.kb", cwd=path)
            self.assertRegex(result.err, f"k.kb:{padding + 2}.*red")

    def test_files_that_include_each_other_are_read_once(self) -> None:
        with folder({"a.kb": 'P\ninclude "in/b.kb"', "in/b.kb": 'include "../a.kb"\ninclude "c.pl"\nQ',
                     "in/c.pl": "r(a)."}) as place:
            lines = entail("convert", place / "a.kb", place / "in/b.kb", "--to", "kb").out.splitlines()
        self.assertEqual([line for line in lines if not line.startswith("closed")], ["P", "r(a)", "Q"])

    def test_a_long_chain_of_includes_is_refused(self) -> None:
        with folder({f"{i}.kb": f'include "{i + 1}.kb"' for i in range(150)}) as place:
            self.assertIn("100 deep", entail("run", place / "0.kb").err)

    def test_other_encodings_must_be_named(self) -> None:
        for encoding in ("utf-16", "windows-1252"):
            with self.subTest(encoding), folder({"a.kb": "Stadt(Köln)\r\n".encode(encoding)}) as place:
                refused = entail("ask", "Stadt(Köln)", place / "a.kb")
                self.assertEqual(refused.status, 2)
                self.assertIn("--encoding", refused.err)
                self.assertEqual(entail("ask", "Stadt(Köln)", place / "a.kb", "--encoding", encoding).status, 0)

    def test_whether_a_file_loads_does_not_depend_on_the_question(self) -> None:
        for text, loads in (("P(a) ⇒ Q(a)", True), ("P(Ann)\nP(a) ⇒ Q(a)", False), ("Man(m) ⇒ Q(m)", False)):
            for question in ("¬P(a) ∨ Q(a)", "Q(m)", "Q(Ann)"):
                with self.subTest(text=text, question=question):
                    self.assertEqual(entail("ask", question, "-", stdin=text).status != 2, loads)

    def test_queries_keep_to_a_tables_columns(self) -> None:
        with folder({"w.csv": WEATHER, "w.kb": 'table "w.csv" goal play as Go\nhypothesis h: <sun, no, ?>'}) as place:
            self.assertIn("sky(x, value)", entail("ask", "sky(Row1)", place / "w.kb").err)
            self.assertEqual(entail("ask", "windy(Row2) ∧ windy(Row2, yes)", place / "w.kb").status, 0)
            self.assertEqual(entail("check", "--json", place / "w.kb").json["hypotheses"][0]["verdict"], "explains")


class Convert(unittest.TestCase):
    def test_a_table_becomes_examples_with_the_same_counts(self) -> None:
        for condition in ("¬windy(x)", "windy(x, no)", "heat(x, 30)"):
            with self.subTest(condition), folder({"w.csv": WEATHER,
                                                  "h.kb": f"hypothesis h: play(x) ⇔ {condition}"}) as place:
                files = (place / "w.csv", place / "h.kb")
                text = entail("convert", *files, "--to", "kb").out
                self.assertEqual(entail("check", "--json", "-", stdin=text).json["hypotheses"][0]["counts"],
                                 entail("check", "--json", *files).json["hypotheses"][0]["counts"])

    def test_tptp_assumes_only_what_is_chosen(self) -> None:
        text = ("attribute Size: small, large\nexample G(A): Size(A, small)\nexample ¬G(B): Size(B, large)\n"
                "hypothesis good: G(x) ⇔ Size(x, small)\nhypothesis bad: G(x)\n")
        for options, more, status in (("--assume good", "", "Theorem"),
                                      ("--assume bad", "", "CounterSatisfiable"),
                                      ("", "ask G(A)", "CounterSatisfiable"), ("", "ask A ≠ B", "Theorem")):
            problem = entail("convert", "-", "--to", "tptp", *options.split(), stdin=text + more).out
            with self.subTest(options=options, more=more), folder({"a.p": problem}) as place:
                self.assertIn(f"SZS status {status}", entail("prove", place / "a.p").out)

    def test_tptp_becomes_kb(self) -> None:
        with folder({"a.p": "fof(a, axiom, ![X]: p(X)). fof(c, conjecture, p(x))."}) as place:
            self.assertEqual(entail("convert", place / "a.p", "--to", "kb").out, "a: ∀X p(X)\nask p('x')\n")

    def test_latex_keeps_names_as_text(self) -> None:
        text = entail("convert", "-", "--to", "latex", stdin="∀x P(x, '\\input{a}')").out
        self.assertIn("\\forall", text)
        self.assertNotIn("\\input", text)

    def test_what_cannot_be_said_is_refused(self) -> None:
        with folder({"a.pl": "p(a). p(a, b)."}) as place:
            for notation, cause in (("kb", "arguments"), ("tptp", "closed"), ("xml", "--to kb")):
                result = entail("convert", place / "a.pl", "--to", notation)
                self.assertEqual((result.status, result.out), (2, ""))
                self.assertIn(cause, result.err)
