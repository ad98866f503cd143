"""What every command shares: options, errors, limits, formats and the terminal."""
import os
import subprocess
import unittest

from tests.cli.terminal import ENDLESS, Terminal
from tests.harness import ENTAIL, entail, folder


class Usage(unittest.TestCase):
    def test_options_stand_anywhere(self):
        for words in [["--json", "ask", "P|~P"], ["--timeout", "2.5", "ask", "P|~P", "--json"],
                      ["ask", "--threads=1", "--json", "--", "-P|P"], ["--proof", "ask", "--json", "P|~P"]]:
            self.assertEqual(entail(*words).json["verdict"], "entailed", words)

    def test_bad_usage_names_the_cause(self):
        for words, said in [
            (["chek", "a.kb"], "did you mean check?"), (["ask", "P", "--prof"], "did you mean --proof?"),
            (["ask", "P", "--why", "X"], "an option of `check`"), (["ask"], "write ask SENTENCE"),
            (["ask", "-P(A) & Q"], "put -- before"), (["ask", "P", "--timeout"], "needs a value"),
            (["ask", "P", "--timeout", "soon"], "number of seconds"), (["ask", "P", "--memory=0"], "above 0"),
            (["ask", "P", "--threads", "-1"], "whole number"), (["ask", "P", "--proof=no"], "no value"),
            (["ask", "P", "none.kb"], "cannot read none.kb"), (["none.kb"], "cannot read none.kb"),
            (["save", "a.kb"], "command of the prompt"), (["help", "aks"], "did you mean ask?"),
            (["ask", "P", "&", "Q"], "each sentence in quotes"), (["ask", "a.kb", "P(x)"], "ask SENTENCE [FILE"),
            ([b"\xff\x1b[2J"], "\\x1b[2J"),
        ]:
            done = entail(*words)
            self.assertEqual((done.status, done.out), (2, ""), words)
            self.assertIn(said, done.err)
            self.assertTrue(entail(*words, "--json").json["errors"][0]["message"])

    def test_help_and_version(self):
        self.assertRegex(entail("--version").out, r"^entail \d+\.\d+\.\d+\n$")
        overview = entail("--help").out
        for command in entail("help", "--json").json["commands"]:
            self.assertIn(command["summary"], overview)
            self.assertRegex(command["summary"], r"^[A-Z]")
            own = entail(*command["name"].split(), "-h")
            self.assertEqual(own.status, 0)
            for option in command["options"]:
                self.assertIn("--" + option["name"], own.out)
                self.assertRegex(option["help"], r"^[A-Z]")

    def test_an_error_has_its_place(self):
        with folder({"a.kb": "P\n漢 ∧ ∧ Q\n"}) as home:
            done = entail("run", "a.kb", "--json", cwd=home)
        error = done.json["errors"][0]
        self.assertEqual((done.status, error["file"], error["line"], error["column"]), (2, "a.kb", 2, 5))
        self.assertIn("    漢 ∧ ∧ Q\n         ^\n", done.err)

    def test_a_limit_while_loading_is_unknown(self):
        facts = "".join(f"P(A{number})\n" for number in range(100000))
        for option, value, limit in [("--memory", "1", "memory"), ("--timeout", "0.0001", "time")]:
            done = entail("ask", "P(A1)", "-", option, value, "--json", stdin=facts)
            self.assertEqual((done.status, done.json), (3, {"verdict": "unknown", "limit": limit}))
            self.assertIn(option, entail("ask", "P(A1)", "-", option, value, stdin=facts).out)

    def test_a_full_disk_is_an_error_and_a_closed_pipe_is_not(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run([ENTAIL, "ask", "P|~P"], stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(done.returncode, 2)
        self.assertIn("No space left", done.stderr)
        reading, writing = os.pipe()
        os.close(reading)
        done = subprocess.run([ENTAIL, "ask", "P"], stdout=writing, stderr=subprocess.PIPE, text=True)
        os.close(writing)
        self.assertEqual((done.returncode, done.stderr), (1, ""))

    def test_ascii_reads_back(self):
        for sentence in ["∀x ∃y ¬P(x) ∧ x ≠ y ⇒ Q('a ∧ b', y) ∨ ⊥", "(A ⊕ B) ⇔ ¬∀x R(x) ∧ x ≤ 2 ∨ ⊤",
                         "S('it\\'s ¬') ∧ ¬T(\"'∨\")"]:
            spelled = entail("--ascii", stdin=sentence + "\nlist").out.split(".", 1)[1]
            self.assertNotRegex(spelled, "[∀∃≠⇒⇔⊕≤⊤⊥]")
            self.assertEqual(entail(stdin=spelled + "\nlist").out, entail(stdin=sentence + "\nlist").out)

    def test_colour_only_on_a_terminal(self):
        self.assertNotIn("\x1b", entail("ask", "P|~P").out)
        for variables, coloured in [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]:
            with folder() as home, Terminal(home, "ask", "P|~P", **variables) as terminal:
                self.assertEqual("\x1b[1;32m" in terminal.until("entailed"), coloured)

    def test_ctrl_c_is_unknown(self):
        with folder({"a.kb": ENDLESS}) as home:
            with Terminal(home, "ask", "Less(A, B)", "a.kb", "--timeout", "600") as terminal:
                terminal.until(r"\d s  ")
                terminal.type("\x03")
                terminal.until("interrupted")
                self.assertEqual(terminal.status(), 3)
