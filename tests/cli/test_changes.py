"""Tells, retractions and questions in turn, beside a list of facts that the test keeps."""
import json
import random
import unittest

from tests.harness import entail, folder

RULES = "two(X,Y) :- edge(X,Z), edge(Z,Y).\n"


class Changes(unittest.TestCase):
    def follow(self, name: str, preamble: str, seed: int) -> None:
        rng = random.Random(seed)
        edges = [(rng.randrange(500), rng.randrange(500)) for _ in range(2000)]
        text = preamble + "".join(f"edge(n{a}, n{b}).\n" for a, b in edges)
        states, lines, expected = [edges], [], []
        for _ in range(200):
            edges, choice = states[-1], rng.random()
            a, b = rng.choice(edges)
            if choice < 0.3:
                b = rng.randrange(600)
                lines.append(f"edge(n{a}, n{b})")
                states.append([*edges, (a, b)])
            elif choice < 0.6:
                lines.append(f"retract edge(n{a}, n{b})")
                states.append([edge for edge in edges if edge != (a, b)])
            elif choice < 0.8 and len(states) > 1:
                lines.append("undo")
                a, b = rng.choice(sorted(set(states.pop()) ^ set(states[-1])) or [(a, b)])
            lines.append(f"ask two(n{a}, x)" + rng.choice(["", "; ask ⊤ expect entailed"]))
            middles = {middle for start, middle in states[-1] if start == a}
            expected.append({f"n{end}" for start, end in states[-1] if start in middles})
        with folder({name: text}) as home:
            done = entail(name, "--json", stdin="\n".join([*lines, "list edge\n"]), cwd=home)
        *results, listing = map(json.loads, done.out.splitlines())
        results = [result.get("queries", [result])[0] for result in results]
        self.assertEqual([{row["x"] for row in result["answers"]} for result in results if "answers" in result],
                         expected)
        self.assertEqual(listing["count"], len(states[-1]) + 1 + ("closed" in preamble or name == "a.pl"))

    def test_prolog(self) -> None:
        self.follow("a.pl", RULES, 1)

    def test_closed_sentences(self) -> None:
        self.follow("a.kb", "closed edge, two\nedge(x, z) ∧ edge(z, y) ⇒ two(x, y)\n", 2)

    def test_open_sentences(self) -> None:
        self.follow("a.kb", "edge(x, z) ∧ edge(z, y) ⇒ two(x, y)\n", 3)

    def test_a_range_of_stored_facts_comes_back(self) -> None:
        with folder({"a.pl": "".join(f"p({n}).\n" for n in range(10))}) as home:
            done = entail("a.pl", "--json", stdin="retract 3-8\nlist\nundo\nlist 2-4\n", cwd=home)
        _, shorter, _, restored = map(json.loads, done.out.splitlines())
        self.assertEqual([entry["text"] for entry in shorter["statements"]],
                         ["p(0)", "p(1)", "p(8)", "p(9)", "closed p"])
        self.assertEqual([entry["source"] for entry in restored["statements"]], ["a.pl:2", "a.pl:3", "a.pl:4"])

    def test_a_determination_is_retracted_by_its_text(self) -> None:
        done = entail("--json", stdin="Nation(x, n) ≻ Tongue(x, l)\nretract Nation(x, n) ≻ Tongue(x, l)\n")
        self.assertEqual(done.json["count"], 1)
