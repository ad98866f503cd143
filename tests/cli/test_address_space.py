"""Under `ulimit -v` a command gives its usual result or ends with the memory limit. It never aborts."""
import json
import unittest
from pathlib import Path

from tests.cli.test_prove import pigeons
from tests.harness import ENTAIL, Run, folder, run


def limited(megabytes: int, *words: str, stdin: str = "", cwd: Path | None = None) -> Run:
    return run(["sh", "-c", f'ulimit -v {megabytes << 10} && exec "$@"', "sh", ENTAIL, *words], stdin, cwd)


@unittest.skipIf(b"__asan_init" in Path(ENTAIL).read_bytes(), "ASan needs terabytes of address space")
class AddressSpace(unittest.TestCase):
    def sweep(self, sizes: range, verdict: str, *words: str, text: str) -> None:
        """The sizes must span the least that is enough."""
        seen = set()
        for megabytes in sizes:
            with self.subTest(megabytes=megabytes):
                done = limited(megabytes, *words, "--json", "--timeout=60", stdin=text)
                self.assertIn(done.status, (0, 1, 3), done.err)
                seen.add(done.json.get("limit") or done.json["verdict"])
        self.assertEqual(seen, {"memory", verdict})

    def test_the_sat_solver(self) -> None:
        chain = "\n".join(f"P{i} | Q{i} | ~P{i + 1}" for i in range(20_000))
        self.sweep(range(20, 180, 12), "undetermined", "ask", " | ".join(f"Q{i}" for i in range(50)), "-", text=chain)

    def test_a_large_encoding(self) -> None:
        for megabytes in range(24, 100, 15):
            done = limited(megabytes, "prove", "-", "--timeout=1", stdin=pigeons(60))
            self.assertRegex(done.out, "status (MemoryOut|Timeout)", done.err)

    def test_large_numbers(self) -> None:
        facts = "\n".join(f"P(1e99999 * 1e99999 * {i + 2})" for i in range(40))
        self.sweep(range(14, 90, 8), "entailed", "ask", "exists x P(x)", "-", text=facts)

    def test_threads_that_do_not_fit_are_done_without(self) -> None:
        for megabytes in (60, 200, 400):
            done = limited(megabytes, "prove", "-", "--threads=64", stdin=pigeons(7))
            self.assertIn("status Unsatisfiable", done.out, done.err)

    def test_the_prompt_goes_on_and_the_message_names_the_cause(self) -> None:
        rule = "closed P, Q\nP(x) & P(y) & P(z) => Q(x, y, z)\n" + "\n".join(f"P(A{i})" for i in range(300))
        with folder({"a.kb": rule}) as home:
            done = limited(60, stdin="load a.kb\nask Q(x, y, z)\nask P(A1) --json\n", cwd=home)
        self.assertIn("ulimit -v", done.out)
        self.assertEqual(json.loads(done.out[done.out.index("{"):])["verdict"], "entailed")
