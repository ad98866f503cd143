"""The prompt, at a terminal and on a pipe."""
import json
import os
import subprocess
import unittest

from tests.cli.terminal import ENDLESS, Terminal
from tests.harness import ENTAIL, ROOT, entail, folder

RESTAURANT = ROOT / "kb" / "restaurant.kb"


def piped(text, *arguments, cwd=None):
    return entail(*arguments, stdin=text, cwd=cwd)


def results(text, *arguments, cwd=None):
    done = piped(text, "--json", *arguments, cwd=cwd)
    return [json.loads(line) for line in done.out.splitlines()]


def listed(text, *arguments, cwd=None):
    return [entry["text"] for entry in results(text + "\nlist\n", *arguments, cwd=cwd)[-1]["statements"]]


def saved(path):
    """Its lines, without the checksum."""
    return path.read_text().splitlines()[:-1]


class AtATerminal(unittest.TestCase):
    def test_statements_questions_and_errors(self):
        with folder() as home, Terminal(home, LC_ALL="C") as terminal:
            terminal.ready()
            terminal.enter("King(John)")
            terminal.enter("∀x King(x) ⇒", "...> ")
            terminal.enter("  Rich(x)")
            self.assertIn("error", terminal.enter("Poor(John). King(John) ∧ ∧ Q"))
            self.assertIn("John", terminal.enter("ask Rich(x)"))
            self.assertIn("⊥", terminal.enter("why"))
            self.assertNotIn("Poor", terminal.enter("list"))
            terminal.type("\x04")
            self.assertEqual(terminal.status(), 0)

    def test_a_leading_connective_goes_on_with_the_last_statement(self):
        with folder() as home, Terminal(home) as terminal:
            terminal.ready()
            for line in ["Rain", "⇒ Wet", "∧ ∧ Q", "∧ Cold"]:
                terminal.enter(line)
            self.assertRegex(terminal.enter("list"), r"^\s*1\.\s+Rain ⇒ Wet ∧ Cold\s*entail> $")

    def test_ctrl_c_stops_the_query_and_keeps_the_knowledge(self):
        with folder({"a.kb": ENDLESS}) as home, Terminal(home, "a.kb") as terminal:
            terminal.ready()
            terminal.type("ask Less(A, B) --timeout 600\n")
            terminal.until(r"\d s  ")  # The line of progress.
            terminal.type("\x03")
            self.assertIn("interrupted", terminal.ready())
            terminal.enter("Half(", "...> ")
            terminal.type("\x03")
            terminal.ready()
            self.assertIn("entailed", terminal.enter("ask Less(A, Next(A))"))
            terminal.type("quit\n")
            self.assertEqual(terminal.status(), 0)

    def test_completion(self):
        with folder({"kings.kb": "King(John)\nKind(Jöran)"}) as home, Terminal(home) as terminal:
            terminal.ready()
            self.assertIn("2 statements", terminal.enter("loa\t ki\t"))
            terminal.type("ask Kin\t")
            terminal.until("Kind King")
            terminal.until("ask Kin")
            self.assertIn("⊥", terminal.enter("d(Jö\t) --pr\t"))

    def test_history_outlasts_the_session(self):
        with folder() as home:
            for keys in ["ask P ∨ ¬P", "\x1b[A"]:
                with Terminal(home) as terminal:
                    terminal.ready()
                    self.assertIn("entailed", terminal.enter(keys))
            self.assertEqual((home / ".local/state/entail/history").stat().st_mode & 0o077, 0)


class OnAPipe(unittest.TestCase):
    def test_exit_status(self):
        for text, status in [
            ("", 0), ("P\nask P\n", 0), ("P\nask Q\n", 0), ("P\nask Q expect entailed\nask P\n", 1),
            ("P\nask P expect entailed", 0), ("P ∧ ∧\nask P\n", 2), ("P(", 2), ("quit\nP ∧ ∧ Q\n", 0),
            (ENDLESS + "ask Less(A, B) --timeout 0.05\n", 3), ("P\0\n", 2),
            ("ask " + "/* " * 300000, 2), ("ask " + '\\" ' * 300000, 2), ("P(\n" + "A,\n" * 3000, 2),
        ]:
            self.assertEqual(piped(text).status, status, text)

    def test_it_reads_what_a_file_would_give(self):
        text = "\ufeffRain\r\n  ⇒ Wet # so\r\n\r\n# more\r\n  ∧ Cold\r\nP(A,\r\nB) /* two\r\nlist\r\n*/\r\nQ"
        with folder({"a.kb": text}) as home:
            self.assertEqual(listed(text), listed("", "a.kb", cwd=home))
        self.assertEqual(listed(text.replace("\r\n", "\r")), listed(text))
        self.assertEqual(listed(RESTAURANT.read_text()),
                         [text for text in listed("", RESTAURANT) if not text.startswith("ask")])

    def test_errors_and_proofs_give_the_line(self):
        error, answer = results("P\n\nQ ∧ ∧ R\nS\nask S --proof\n")
        self.assertEqual(error["errors"][0]["line"], 3)
        self.assertIn("<stdin>:4", json.dumps(answer["proof"]))

    def test_a_long_run_of_statements_loses_only_the_bad_ones(self):
        lines = [f"P(A{number})" if number % 700 else "P(A) ∧ ∧ Q" for number in range(1, 3001)]
        *errors, undone = results("\n".join(lines) + "\nundo\n")
        self.assertEqual([error["errors"][0]["line"] for error in errors], [700, 1400, 2100, 2800])
        self.assertEqual(undone["statements"], 2995)

    def test_an_answer_does_not_wait_for_the_next_line(self):
        with subprocess.Popen([ENTAIL, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                              bufsize=1) as process:
            process.stdin.write("P\nask P\n")
            self.assertEqual(json.loads(process.stdout.readline())["verdict"], "entailed")

    def test_command_names_are_names_where_a_sentence_goes_on(self):
        statements = ["list(A)", "save ⇒ help", "check: undo", "load = Heavy"]
        self.assertEqual(listed("\n".join(statements) + "\ntell why"), [*statements, "why"])

    def test_sentences_need_no_quotes(self):
        with folder({"more.kb": "Q(B)", "my file.kb": "Q(B)"}) as home:
            for question in [
                "ask P('a --b') ∧ P('a --b')  # comment", "ask --proof ∃x P(x)", "ask Q(B) more.kb",
                "ask Q(B) ∧ Q(B) 'my file.kb' --timeout=5", 'ask "∃x P(x)"', "ask -Q(A) --> -Q(A).",
                'ask "it rains"', "ask Q(B) mo*.kb", "ask ∃x (P(x)\n)", "ask ∃x P(x);",
            ]:
                answers = results(f"P('a --b')\n'it rains'\n{question}\n", cwd=home)
                self.assertEqual([answer.get("verdict") for answer in answers], ["entailed"], question)

    def test_two_sentences(self):
        for typed in ["P ∧ Q; P", "P∧Q P", "(P ∧ Q), P", "'P ∧ Q' 'P'", "P ∧\nQ ; P --threads 1"]:
            self.assertEqual(results(f"compare {typed}\n")[0].get("relation"), "stronger", typed)
        self.assertIn("compare A; B", piped("compare P ∧ Q P\n").err)

    def test_a_commands_files_are_for_it_alone(self):
        with folder({"a.kb": "P(A) ⇒ Q"}) as home:
            answers = results("P(A)\nask Q a.kb\nask Q\nundo\nlist\n", cwd=home)
        self.assertEqual([answer["verdict"] for answer in answers[:2]], ["entailed", "undetermined"])
        self.assertEqual(answers[-1]["count"], 0)

    def test_retract_and_undo(self):
        told = ["P(A)", "P(B)", "P(C)", "r: ∀x P(x) ⇒ Q(x)", "example G(A): R(A)", "hypothesis h: G(A)"]
        with folder({"a.kb": "\n".join(told)}) as home:
            for what, gone in [
                ("2", [1]), ("1-3", [0, 1, 2]), ("P( C )", [2]), ("r", [3]), ("forall x P(x) -> Q(x)", [3]),
                ("G(A)", [4]), ("h", [5]), ("hypothesis h:G(A)", [5]), ("a.kb", range(6)), ("P(D)", []),
            ]:
                left = [text for at, text in enumerate(told) if at not in gone]
                self.assertEqual(listed(f"retract {what}", "a.kb", cwd=home), left, what)
                if gone:
                    self.assertEqual(listed(f"retract {what}\nS\nundo\nundo", "a.kb", cwd=home), told)

    def test_what_others_rely_on_cannot_be_retracted(self):
        told = ["closed P", "P(A)", "closed Q", "∀x P(x) ⇒ Q(x)"]
        self.assertEqual(listed("\n".join(told) + "\nretract 1"), told)

    def test_loading_a_file_again_replaces_it(self):
        with folder({"a.kb": "P\nQ"}) as home:
            self.assertEqual(listed("R\nload ./a.kb", "a.kb", cwd=home), ["R", "P", "Q"])
            self.assertEqual(listed("R\nload a.kb none.kb", "a.kb", cwd=home), ["P", "Q", "R"])

    def test_list_narrows(self):
        text = "P(A)\nQ(Bo) ∨ P(Bo)\nhypothesis h: Q(A)\n"
        for what, numbers in [("P", [1, 2]), ("A", [1, 3]), ("hypotheses", [3]), ("2-9", [2, 3]), ("Z", [])]:
            found = results(f"{text}list {what}\n")[0]["statements"]
            self.assertEqual([entry["number"] for entry in found], numbers, what)

    def test_why_explains_an_example(self):
        self.assertIn("⊥", piped("why WillWait(X2)\n", RESTAURANT).out)
        self.assertEqual(piped("why\n").status, 2)

    def test_set_gives_defaults(self):
        first, second = piped("set --ascii\nP ∧ Q\nlist\nset\nlist\n").out.splitlines()
        self.assertIn("P & Q", first)
        self.assertIn("P ∧ Q", second)

    def test_a_mistyped_command_is_pointed_out(self):
        self.assertIn("did you mean check?", piped("chek\n").err)
        self.assertIn("`retract`", piped("retrct P(A)\n").err)

    def test_a_lone_word_is_not_told(self):
        self.assertEqual(listed("clear\nls # files\nHelp\nhalt.\nreset;\nP(A)"), ["P(A)"])
        self.assertIn("write `tell clear`", piped("clear\n").err)
        self.assertEqual(len(listed("P(A)\n" * 50 + "clear\n" + "P(B)\n" * 150)), 200)

    def test_what_help_syntax_shows_can_be_typed(self):
        for form in results("help syntax\n")[0]["syntax"]:
            with self.subTest(form["meaning"]):
                typed = [results(f"{example}\nlist\n") for example in form["examples"]]
                self.assertFalse([result for each in typed for result in each if "errors" in result])
                if "≻" not in form["examples"][0]:  # A determination is listed as it was written.
                    self.assertEqual(typed[0], typed[-1])

    def test_a_proposition_is(self):
        self.assertEqual(listed("Rain\np\nb11\nwet.\ntell clear\nfog ⇒ damp\nfog\nhail\n ⇒ p"),
                         ["Rain", "p", "b11", "wet", "clear", "fog ⇒ damp", "fog", "hail ⇒ p"])

    def test_prove_asks_unless_it_is_given_a_file(self):
        asked, valid, problem = results("P(A)\nprove P(x)\nprove Q \\/ ~Q\nprove kb/drinker.p\n", cwd=ROOT)[-3:]
        self.assertEqual((asked["answers"], valid["verdict"], problem["status"]), ([{"x": "A"}], "entailed", "Theorem"))
        self.assertIn("⊥", piped("prove P ⇒ P\n").out)
        self.assertIn("cannot read", piped("prove missing.p\n").err)


class Saving(unittest.TestCase):
    def reloads(self, files, arguments, questions, typed=""):
        with folder({**files, "out/.keep": ""}) as home:
            before = results(f"{typed}\nsave out/all.kb\n{questions}", *arguments, cwd=home)
            self.assertIn("saved", before[-2], before)
            return before[-1], results(questions, "all.kb", cwd=home / "out")[-1]

    def test_every_kind_of_statement(self):
        text = """attribute Shape of Thing: Polygon(Quad(Square, Kite), Triangle), 'x', Round(Circle)
                  attribute Size: number
                  attribute Colour
                  distinct A, 'New York'
                  'odd name': Nation(x, n) ≻ Language(x, l)
                  example ¬Good(A): Thing(A) ∧ Size(A, 1/3)
                  hypothesis h: ∀x Good(x) ⇔ Polygon(x)
                  ask Thing(x) expect entailed"""
        before, after = self.reloads({"a.kb": text}, ["a.kb"], "list")
        self.assertEqual(*([entry["text"] for entry in side["statements"]] for side in (before, after)))
        self.assertIn("Polygon(Quad(Square, Kite), Triangle), 'x', Round(Circle)", str(after))

    def test_tables_with_the_way_they_were_read(self):
        table = "grün,a\nrot,b\ngrün,a\nrot,b\n".encode("latin-1")
        before, after = self.reloads(
            {"my data/t.csv": table}, ["my data/t.csv", "--no-header", "--goal", "c2=a", "--encoding", "latin1"],
            "check", "hypothesis h: ∀x c2(x) ⇔ c1(x, grün)")
        self.assertEqual(after["hypotheses"][0]["counts"], before["hypotheses"][0]["counts"])
        self.assertEqual(after["hypotheses"][0]["verdict"], "explains")

    def test_prolog(self):
        rules = "edge(a, b). edge(b, c).\npath(X, Y) :- edge(X, Y).\npath(X, Z) :- edge(X, Y), path(Y, Z).\n"
        for program in [rules, rules + "edge(a, b, 3).\n"]:
            _, after = self.reloads({"g.pl": program}, ["g.pl"], "ask path(a, x)")
            self.assertEqual(sorted(answer["x"] for answer in after["answers"]), ["b", "c"])

    def test_a_learning_task_stays_whole_or_is_refused(self):
        task = {"task/bk.pl": "p(a). q(b).", "task/exs.pl": "pos(g(a)). neg(g(b)).",
                "task/bias.pl": "head_pred(g, 1). body_pred(p, 1)."}
        before, after = self.reloads(task, ["task"], "list", "Rain")
        self.assertEqual(*([entry["text"] for entry in side["statements"]] for side in (before, after)))
        with folder(task) as home:
            self.assertIn("not written", piped("retract g(a)\nsave a.kb\n", "task", cwd=home).err)
            self.assertFalse((home / "a.kb").exists())

    def test_tell_takes_a_quoted_statement(self):
        self.assertEqual(listed('tell "P(A, B)"\ntell "New York"'), ["P(A, B)", "'New York'"])

    def test_endings_in_capitals(self):
        task = {"T.B": ":- modeh(1,g(+t)). :- modeb(1,p(+t)).\np(a). t(a). t(b).\n", "T.F": "g(a).", "T.N": "g(b)."}
        with folder(task) as home:
            self.assertEqual(piped("load T.B\nsave X.KB\n", cwd=home).status, 0)
            self.assertEqual(saved(home / "X.KB"), ["include 'T.B'"])
            self.assertEqual(listed("", "X.KB", cwd=home), listed("", "T.B", cwd=home))
            self.assertEqual(piped("P\nsave X.PL\n", cwd=home).status, 2)

    def test_a_background_file_is_saved_without_its_folder(self):
        with folder({"task/bk.pl": "p(a). q(X) :- p(X), !."}) as home:
            self.assertEqual(piped("load task/bk.pl\nsave x.kb\n", cwd=home).status, 0)
            self.assertEqual(saved(home / "x.kb"), ["include 'task/bk.pl'"])

    def test_prolog_arithmetic_is_saved_exactly(self):
        program = ("n(-7). n(7). d(-2). d(2).\n"
                   "r(X,Y,A,B,C,D,E) :- n(X), d(Y), A is X mod Y, B is X rem Y, C is X // Y, D is X div Y,\n"
                   "    E is max(abs(Y), min(X, 3)).")
        expected = [(-7, -2, -1, -1, 3, 3, 2), (-7, 2, 1, -1, -3, -4, 2), (7, -2, -1, 1, -3, -4, 3),
                    (7, 2, 1, 1, 3, 3, 3)]
        with folder({"a.pl": program}) as home:
            piped("save a.kb\n", "a.pl", cwd=home)
            self.assertNotIn("include", (home / "a.kb").read_text())
            (home / "b.kb").write_text(entail("convert", "a.pl", "--to", "kb", cwd=home).out)
            for name in ("a.pl", "a.kb", "b.kb"):
                answers = entail("ask", "r(x, y, x1, x2, x3, x4, x5)", name, "--json", cwd=home).json["answers"]
                self.assertEqual(sorted(tuple(map(int, row.values())) for row in answers), expected)

    def test_links_and_permissions_stay(self):
        with folder({"real.kb": "Old", "t.csv": "data"}) as home:
            os.symlink("real.kb", home / "link.kb")
            (home / "real.kb").chmod(0o640)
            self.assertEqual(piped("New\nsave link.kb --force\nsave t.csv\n", cwd=home).status, 2)
            self.assertEqual(saved(home / "real.kb"), ["New"])
            self.assertEqual((home / "real.kb").stat().st_mode & 0o777, 0o640)
            self.assertEqual((home / "t.csv").read_text(), "data")
