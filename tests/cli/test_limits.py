"""Input at and past the limits of docs/limits.md. EVERY_ROUTE=1 sends each sentence to every command."""
import os
import resource
import subprocess
import unittest

from tests.cli.extremes import DEEPEST, PAST, ROUTES, WITHIN, chain, files, nest, variables
from tests.cli.terminal import ENDLESS, Terminal
from tests.harness import ENTAIL, ROOT, entail, folder

PATIENT = ["--timeout", "120", "--threads", "1"]


def routes(turn, count):
    names = list(ROUTES)
    return names if os.environ.get("EVERY_ROUTE") else [names[(turn * count + i) % len(names)] for i in range(count)]


def send(sentence, route, *options):
    words, typed = ROUTES[route]
    with folder({name: text for name, text in files(sentence).items() if name in words}) as home:
        return entail(*words, *options, stdin=typed.replace("S", sentence), cwd=home)


class Case(unittest.TestCase):
    def ends(self, done, *statuses):
        self.assertIn(done.status, statuses, done.err[:2000])
        self.assertNotRegex(done.err, "Sanitizer|runtime error")


class PastALimit(Case):
    def test_sentences_are_refused(self):
        for turn, (name, (make, said)) in enumerate(PAST.items()):
            for route in routes(turn, 1):
                with self.subTest(name=name, route=route):
                    done = send(make(), route, *PATIENT)
                    self.ends(done, 2)
                    self.assertRegex(done.err, said + "|too long for the prompt")
                    self.assertLess(len(done.err), 20_000)

    def test_other_formats_are_refused(self):
        for name, text in [("a.p", f"fof(a, axiom, {nest('(', 1_000_000, 'p')})."),
                           ("a.p", f"fof(a, axiom, {'~' * 1_000_000}p)."),
                           ("a.p", f"fof(a, axiom, p({nest('f(', 1_000_000, 'a')}))."),
                           ("a.pl", f"p({nest('f(', 1_000_000, 'a')})."),
                           ("a.pl", f"p({nest('[', 1_000_000, 'a', ']')}).")]:
            with self.subTest(text[:30]), folder({name: text}) as home:
                done = entail(*(["prove"] if name == "a.p" else ["ask", "q"]), name, *PATIENT, cwd=home)
                self.ends(done, 2)
                self.assertIn("2000", done.out + done.err)

    def test_unify_refuses(self):
        done = entail(stdin=f"unify {nest('F(', 100_000, 'x')}; y")
        self.ends(done, 2)
        self.assertIn("2000", done.err)

    def test_a_line_without_end_is_refused(self):
        done = entail(stdin="P(" + "A" * 9_000_000)
        self.ends(done, 2)
        self.assertIn("too long for the prompt", done.err)

    def test_a_file_is_refused_unread(self):
        with folder({"a.kb": ""}) as home:
            os.truncate(home / "a.kb", 3 << 30)
            done = entail("ask", "P", "a.kb", "--memory", "20", cwd=home)
            self.ends(done, 2)
            self.assertIn("2000 MB", done.err)

    def test_includes(self):
        deep = {f"{i}.kb": f'include "{i + 1}.kb"' for i in range(120)}
        mutual = {"a.kb": 'include "b.kb"\nP', "b.kb": 'include "a.kb"\nQ',
                  "a.pl": ":- consult(b).\np.", "b.pl": ":- consult(a).\nq.",
                  "a.p": "include('b.p').\nfof(p, axiom, p).", "b.p": "include('a.p').\nfof(q, conjecture, p)."}
        with folder({**deep, **mutual}) as home:
            self.assertIn("nested 100 deep", entail("ask", "P", "0.kb", cwd=home).err)
            self.ends(entail("ask", "P & Q", "a.kb", cwd=home), 0)
            self.ends(entail("ask", "p & q", "a.pl", cwd=home), 0)
            self.ends(entail("prove", "a.p", cwd=home), 0, 2)


class WithinTheLimits(Case):
    def test_every_command_ends_in_order(self):
        for turn, (name, make) in enumerate(WITHIN.items()):
            for route in routes(turn, 2):
                with self.subTest(name=name, route=route):
                    done = send(make(), route, "--timeout", "0.2", "--memory", "200")
                    self.ends(done, 0, 1, 3, *([2] if route in ("closed", "cnf", "prompt") else []))

    def test_deep_sentences_follow_from_themselves(self):
        for name in ["brackets", "negations", "300 equivalences", "terms", "list", "sums", "name", "division by zero"]:
            with self.subTest(name):
                self.ends(send(WITHIN[name](), "proof", *PATIENT), 0)

    def test_deep_problems_are_proved(self):
        for formula in ["~" * DEEPEST + "p", f"p({nest('f(', DEEPEST, 'a')})", nest("(p# <=> ", 300, "q"),
                        chain("&", 5000, "p{}")]:
            with self.subTest(formula[:30]):
                done = entail("prove", "-", *PATIENT, stdin=f"fof(a, axiom, {formula}). fof(c, conjecture, {formula}).")
                self.ends(done, 0)
                self.assertIn("Theorem", done.out)

    def test_deep_terms_unify(self):
        self.ends(entail("unify", nest("F(", DEEPEST, "x"), nest("F(", DEEPEST, "A"), *PATIENT), 0)
        doubling = chain(",", 100, "G(x{0}, x{0})")
        self.ends(entail("unify", f"P({variables(101)[4:]})", f"P({doubling})", *PATIENT), 0, 2, 3)

    def test_a_proof_under_many_witnesses_is_checked(self):
        steps = " & ".join(f"(P(x{i}) => P(x{i + 1}))" for i in range(299))
        done = entail("ask", "Z", "-", "--json", *PATIENT, stdin=f"exists {variables(300)}. P(x0) & ~P(x299) & {steps}")
        self.assertEqual(done.json["verdict"], "inconsistent")

    def test_arithmetic_is_never_guessed(self):
        done = entail("ask", chain("*", 10, "1e99999") + " > 0", "--json", *PATIENT)
        self.assertEqual((done.json["verdict"], done.json["limit"]), ("unknown", "arithmetic"))
        self.assertEqual(entail("ask", "1 / 0 > 0", "--json", *PATIENT).json["verdict"], "undetermined")


class Resources(Case):
    def test_memory_runs_out_while_reading(self):
        for name, text in [("a.kb", chain("&", 200_000)), ("a.p", f"fof(a, axiom, {chain('&', 200_000, 'p{}')})."),
                           ("a.pl", chain("\n", 200_000, "p(a{}).")),
                           ("a.csv", "a,b\n" + chain("\n", 400_000, "v{},no"))]:
            with self.subTest(name), folder({name: text}) as home:
                done = entail("ask", "Z", name, "--memory", "4", "--json", *PATIENT, cwd=home)
                self.assertEqual(done.json, {"verdict": "unknown", "limit": "memory"})

    def test_answers_count_against_memory(self):
        facts = "closed P, Q\nP(x) & P(y) => Q(x, y)\n" + chain("\n", 150, "P(A{})")
        self.assertEqual(entail("ask", "Q(x, y)", "-", "--memory", "10", "--json", *PATIENT, stdin=facts).json,
                         {"verdict": "unknown", "limit": "memory"})

    def test_a_full_disk_and_a_closed_pipe(self):
        for words, typed in [(["check", "kb/restaurant.kb"], ""), (["cnf", "P <=> Q"], ""), (["models", "P"], ""),
                             (["convert", "kb/restaurant.kb", "--to", "kb"], ""), (["prove", "kb/drinker.p"], ""),
                             (["unify", "x", "A"], ""), ([], "P\nask P\n")]:
            reading, writing = os.pipe()
            os.close(reading)
            with self.subTest(words), open("/dev/full", "w") as full, open(writing, "w") as closed:
                to_full, to_closed = [subprocess.run([ENTAIL, *words], input=typed, stdout=out, stderr=subprocess.PIPE,
                                                     text=True, cwd=ROOT) for out in (full, closed)]
                self.assertEqual(to_full.returncode, 2)
                self.assertIn("No space left", to_full.stderr)
                self.assertEqual((to_closed.returncode, to_closed.stderr), (0, ""))

    def test_a_save_that_does_not_fit_keeps_the_old_file(self):
        with folder({"a.kb": "Old\n"}) as home:
            done = subprocess.run([ENTAIL], input=chain("\n", 200) + "\nsave a.kb\n", capture_output=True, text=True,
                                  cwd=home, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
            self.assertEqual(done.returncode, 2)
            self.assertEqual({path.name: path.read_text() for path in home.iterdir()}, {"a.kb": "Old\n"})

    def test_long_work_says_what_it_is(self):
        with folder({"a.kb": ENDLESS}) as home, Terminal(home, "ask", "Less(A, B)", "a.kb", *PATIENT) as terminal:
            self.assertRegex(terminal.until(r"\d s  looking for .* clauses"), "proof")
