"""`entail prove` on TPTP files."""
import os
import random
import unittest
from unittest import mock

from tests.harness import Run, entail, folder

# Only the finite model finder satisfies this, with six elements.
GROUP = ("fof(g, axiom, ! [X, Y, Z] : (m(m(X, Y), Z) = m(X, m(Y, Z)) & m(e, X) = X & m(i(X), X) = e)). "
         "fof(h, axiom, m(c, d) != m(d, c)). ")


def prove(text: str, *options: str) -> Run:
    with folder({"t.p": text}) as place:
        return entail("prove", "t.p", "--threads", "1", *options, cwd=place)


def pigeons(holes: int) -> str:
    seats = [f"cnf(a, axiom, {' | '.join(f'p{i}_{j}' for j in range(holes))})." for i in range(holes + 1)]
    apart = [f"cnf(b, axiom, ~p{i}_{j} | ~p{k}_{j})."
             for j in range(holes) for i in range(holes + 1) for k in range(i)]
    return "\n".join(seats + apart)


def random_formula(rng: random.Random, predicates: list[str], terms: list[str], depth: int) -> str:
    if depth == 0:
        return f"{rng.choice(['', '~'])}{rng.choice(predicates)}({rng.choice(terms)})"
    if rng.random() < 0.3:
        variable = f"V{depth}"
        inner = random_formula(rng, predicates, [*terms, variable], depth - 1)
        return f"({rng.choice('!?')} [{variable}] : {inner})"
    sides = [random_formula(rng, predicates, terms, rng.randrange(depth)) for _ in range(2)]
    return f"({sides[0]} {rng.choice(['&', '|', '=>', '<=>'])} {sides[1]})"


def random_definitions(seed: int) -> tuple[str, str]:
    """A theory whose definitions may have conditions, cycles and rivals; and the same without any <=> on top."""
    rng = random.Random(seed)
    names = ["p", "q", "r", "s", "t"]
    defined = implied = "".join(f"fof(a, axiom, {random_formula(rng, names, ['a', 'b'], rng.randrange(3))}).\n"
                                for _ in range(rng.randint(1, 4)))
    for name in rng.choices(names, k=rng.randint(2, 5)):
        others = names if rng.random() < 0.1 else [other for other in names if other != name]
        body = random_formula(rng, others, ["X", "X", "a"], rng.randrange(4))
        condition = f"{random_formula(rng, others, ['X'], 0)} => " if rng.random() < 0.3 else ""
        defined += f"fof(d, axiom, ! [X] : ({condition}({name}(X) <=> {body}))).\n"
        implied += f"fof(d, axiom, ! [X] : ({condition}(({name}(X) => {body}) & ({body} => {name}(X))))).\n"
    return defined, implied


class Prove(unittest.TestCase):
    def test_leaving_out_unused_definitions_changes_no_status(self) -> None:
        statuses = set()
        for seed in range(int(os.environ.get("SEEDS", "40"))):
            defined, implied = random_definitions(seed)
            with self.subTest(defined):
                status = prove(implied, "--json").json["status"]
                statuses.add(status)
                self.assertEqual(prove(defined, "--json").json["status"], status)
                self.assertEqual(prove(defined + GROUP * (seed % 4 == 0), "--json", "--proof").json["status"], status)
        self.assertEqual(statuses, {"Satisfiable", "Unsatisfiable"})

    def test_a_model_gives_an_unused_predicate_its_meaning(self) -> None:
        result = prove(GROUP + "fof(b, axiom, ! [X, Y] : (commute(X, Y) <=> m(X, Y) = m(Y, X))). "
                       "fof(c, axiom, ! [X] : (central(X) <=> ! [Y] : commute(X, Y))).", "--proof")
        self.assertRegex(result.out, r'central\(X1\) <=>\s+\( \(X1 = "."\) \)\)')

    def test_statuses(self) -> None:
        objects = " & ".join(f'p("o{i}")' for i in range(150))
        for status, text in [
            ("Theorem", "fof(c, conjecture, ? [X] : ! [Y] : (d(X) => d(Y)))."),
            ("CounterSatisfiable",
             "fof(a, axiom, ! [X] : ? [Y] : r(X,Y)). fof(c, conjecture, ? [Y] : ! [X] : r(X,Y))."),
            ("ContradictoryAxioms", "fof(a, axiom, p & ~p). fof(c, conjecture, q)."),
            ("Unsatisfiable", "cnf(a, axiom, p(X)). cnf(b, negated_conjecture, ~p(a))."),
            ("Satisfiable", "cnf(a, axiom, f(X) != X)."),
            ("CounterSatisfiable", "fof(a, axiom, p). fof(c, conjecture, p). fof(d, conjecture, q)."),
            ("Theorem", "fof(a, axiom, p & q). fof(c, conjecture, p). fof(d, conjecture, q)."),
            ("CounterSatisfiable", "cnf(a, axiom, p(a)). cnf(c, conjecture, p(X))."),
            ("Theorem", 'fof(c, conjecture, "a" != "b" & 1 != 2 & "1" != 1 & 2 = 4/2).'),
            ("CounterSatisfiable", "fof(c, conjecture, \"a\" != a | 'a' != 'b')."),
            ("Theorem", f'fof(a, axiom, {objects}). fof(c, conjecture, "o7" != "o140").'),
            ("Theorem", "fof(c, conjecture, $true)."),
        ]:
            with self.subTest(text[:100]):
                result = prove(text)
                self.assertEqual((result.status, result.out), (0, f"% SZS status {status} for t\n"))

    def test_a_derivation_reads_back(self) -> None:
        result = prove("fof('an axiom', axiom, ! [X] : ? [Y] : 'R'(X,Y)). "
                       "fof(c, conjecture, ? [Z] : 'R'(a,Z)).", "--proof")
        self.assertIn("file('t.p', 'an axiom')", result.out)
        self.assertIn("(? [Y] : 'R'(X,Y) => 'R'(X,sk1(X)))", result.out)
        self.assertIn("introduced(definition, [new_symbols(skolem, [sk1])], []))", result.out)
        self.assertTrue(result.out.endswith("% SZS output end CNFRefutation for t\n"))
        self.assertRegex(prove(result.out).out, "Theorem|ContradictoryAxioms")

    def test_horn_rules_over_many_facts(self) -> None:
        told = "".join(f"fof(e{i}, axiom, edge(a{i}, a{i + 1})).\n" for i in range(600))
        told += "fof(start, axiom, reached(a1)).\n"
        told += "fof(step, axiom, ! [X, Y] : ((reached(X) & edge(X, Y)) => reached(Y))).\n"
        for more, status in [("conjecture, reached(a600)", "Theorem"), ("axiom, ~ reached(a600)", "Unsatisfiable"),
                             ("conjecture, reached(a0)", "CounterSatisfiable")]:
            with self.subTest(more=more):
                self.assertEqual(prove(f"{told}fof(last, {more}).", "--json", "--proof").json["status"], status)

    def test_a_model_settles_the_problem(self) -> None:
        axiom = '! [X] : (f(X) != X & (p(X) <~> p(f(X)))) & p("1") & ~q'
        model = prove(f"fof(a, axiom, {axiom}).", "--proof", "--json").json["model"]
        self.assertIn("Theorem", prove(f"{model} fof(c, conjecture, {axiom}).").out)

    def test_a_model_with_numbers_speaks_of_intervals(self) -> None:
        axioms = "! [X] : (big(X) <=> $greater(X, 5)) & ! [X] : ($less(X, 3) => f(X) = a) & f(4) != a"
        model = prove(f"fof(a, axiom, {axioms}).", "--proof", "--json").json["model"]
        for claim in "big(11/2) & big(6) & big(100) & ~ big(5) & ~ big(-7)", "f(-50) = a & f(2) = a":
            self.assertIn("Theorem", prove(f"{model} fof(c, conjecture, {claim}).").out)
        self.assertNotIn("Theorem", prove(f"{model} fof(c, conjecture, big(0)).", "--timeout=0.3").out)

    def test_json_has_the_steps(self) -> None:
        result = prove("cnf(a, axiom, p(X)).\ncnf(b, negated_conjecture, ~p(a)).", "--proof", "--json").json
        self.assertEqual(result["status"], "Unsatisfiable")
        self.assertEqual([step["source"] for step in result["proof"]], ["t.p:1", "t.p:2", None])
        self.assertEqual(result["proof"][-1]["unifier"], {"X": "a"})

    def test_limits_are_statuses(self) -> None:
        for status, text, option in [("Timeout", pigeons(13), "--timeout=0.2"),
                                     ("MemoryOut", pigeons(50), "--memory=4")]:
            result = prove(text, option)
            self.assertEqual((result.status, result.out.split()[3]), (3, status))

    def test_includes_are_found_above_and_under_tptp(self) -> None:
        files: dict[str, str | bytes] = {
            "top/Problems/X/t.p": "include('Axioms/a.ax'). include('Axioms/b.ax'). "
                                  "fof(c, conjecture, p & q).",
            "top/Axioms/a.ax": "fof(a, axiom, p).", "library/Axioms/a.ax": "fof(a, axiom, ~p).",
            "library/Axioms/b.ax": "fof(b, axiom, q).",
        }
        with folder(files) as place:
            with mock.patch.dict(os.environ, TPTP=str(place / "library")):
                self.assertIn("Theorem", entail("prove", "t.p", cwd=place / "top/Problems/X").out)
            with mock.patch.dict(os.environ, TPTP=""):
                self.assertIn("cannot find Axioms/b.ax", entail("prove", "top/Problems/X/t.p", cwd=place).err)

    def test_bad_input(self) -> None:
        self.assertEqual(prove("% nothing").status, 2)
        result = prove("fof(a, axiom, p &).\nfof(b, axiom, q).\nfof(c, axiom, p(X)).", "--json")
        self.assertEqual((result.status, [error["line"] for error in result.json["errors"]]), (2, [1, 3]))
