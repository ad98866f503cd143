"""Every command that works from examples sees inconsistent knowledge as `check` does."""
import random
import unittest
from collections import Counter

from tests.harness import entail, folder

LEARNERS = [["tree"], ["tree", "--relevant"], ["relevance"], ["relevance", "--search"], ["version-space"],
            ["version-space", "--max-disjuncts", "2"], ["current-best"], ["rules"], ["rules", "--noisy"],
            ["foil"], ["foil", "--noisy"], ["inverse"], ["ebl"]]
BACKGROUND = ["∀x D(x) ⇔ Col(x, Red) ∨ Size(x, Big)", "∀x D(x) ⇔ Col(x, Green) ∧ Size(x, Small)",
              "Col(x, c) ≻ G(x)", "Col(x, Red) ⇒ Size(x, Big)", "Size(x, Big) ∧ Col(x, Green) ⇒ G(x)",
              "Size(x, Small) ⇒ ¬G(x)", "Col(X0, Green) ∨ G(X1)"]
ATTRIBUTES = {"Col": ["Red", "Green"], "Size": ["Big", "Small"]}


def knowledge(rng: random.Random, as_table: bool) -> dict[str, str]:
    lines = [f"attribute {name}: {', '.join(values)}" for name, values in ATTRIBUTES.items()]
    lines += rng.sample(BACKGROUND[1:], rng.randint(0, 1)) + rng.sample(BACKGROUND[:1] + BACKGROUND[2:], 1)
    rows = [(f"X{n}", {name: rng.choice(values * 2 + ["?"]) for name, values in ATTRIBUTES.items()},
             n == 0 or n > 1 and rng.random() < 0.5) for n in range(rng.randint(2, 4))]
    table = "name,Col,Size,G\n" + "".join(f"{name},{','.join(cells.values())},{'yes' if positive else 'no'}\n"
                                          for name, cells, positive in rows)
    for name, cells, positive in rows * (not as_table):
        known = " ∧ ".join(f"{attribute}({name}, {value})" for attribute, value in cells.items() if value != "?")
        lines.append(f"example {'' if positive else '¬'}G({name}){': ' * bool(known)}{known}")
    lines += ['table "rows.csv" goal G id name'] * as_table
    return {"k.kb": "\n".join(lines) + "\n", "rows.csv": table, "new.kb": "Col(New, Red)\n",
            "h.kb": "hypothesis h: G(x) ⇔ Col(x, Red)\n", "exercise.kb": 'include "k.kb"\ntask h explains\n'}


class Consistency(unittest.TestCase):
    def test_learners_agree_with_check(self) -> None:
        seen: Counter[str] = Counter()
        for seed in range(40):
            files = knowledge(random.Random(seed), seed % 2 == 1)
            with folder(files) as path:
                checked = entail("check", "k.kb", "h.kb", "--json", cwd=path).json
                clashes = checked.get("verdict") == "inconsistent"
                seen["inconsistent"] += clashes
                for command in [*(["learn", *learner, "k.kb"] for learner in LEARNERS),
                                ["eliminate", "k.kb", "h.kb"], ["predict", "k.kb", "h.kb", "--on", "new.kb"],
                                ["predict", "k.kb", "--version-space", "--on", "new.kb"],
                                ["grade", "exercise.kb", "h.kb"]]:
                    with self.subTest(command=command, told=files["k.kb"], rows=files["rows.csv"]):
                        result = entail(*command, "--json", cwd=path)
                        self.assertNotEqual(result.status, 4, result.out)
                        self.assertEqual(result.json.get("verdict") == "inconsistent", clashes)
                        if clashes:
                            self.assertEqual((result.status, result.json["core"]), (1, checked["core"]))
                        shown = result.json.get("hypothesis")
                        if not shown or result.status or "tree" in command or "--noisy" in command:
                            continue  # A tree's leaves, and noisy rules, may make errors.
                        stated = "".join(f"hypothesis shown: {line}\n" for line in shown.splitlines())
                        judged = entail("check", "k.kb", "-", "--json", stdin=stated, cwd=path).json
                        self.assertIn(judged["hypotheses"][0]["verdict"], ("explains", "consistent"), shown)
                        seen["shown"] += 1
        self.assertGreater(min(seen["inconsistent"], 40 - seen["inconsistent"], seen["shown"]), 8)

    def test_a_version_space_holds_no_member_that_check_eliminates(self) -> None:
        files = {"k.kb": 'attribute Col\n∀x D(x) ⇔ Col(x, Red) ∨ Q(x)\ntable "l.csv" goal G id name\n',
                 "l.csv": "name,P,Q,Col,G\nX0,no,yes,Red,no\nX1,no,no,Red,no\nX2,yes,no,?,yes\n"}
        for options in map(str.split, ("", "--max-disjuncts 2")):
            with self.subTest(options=options), folder(files) as path:
                result = entail("learn", "version-space", "k.kb", *options, "--json", cwd=path).json
                self.assertEqual(result["counts"]["false_negative"], 0)
                self.assertNotIn({"Col": "Red", "P": "yes", "Q": "no", "D": False}, result["specific"])
                self.assertIn({"Col": "Red", "P": "yes", "Q": "no", "D": True}, result["specific"])

    def test_noise_is_no_inconsistency(self) -> None:
        alike = "closed P\nP(A); P(B)\nexample G(A)\nexample ¬G(B)\nexample ¬G(C)\n"
        for told, options, status in ((alike, ["tree"], 0), (alike, ["foil", "--noisy"], 0),
                                      (alike + "example ¬G(A)", ["rules", "--noisy"], 0),
                                      (alike + "example ¬G(A)", ["rules"], 1)):
            with self.subTest(told=told, options=options):
                result = entail("learn", *options, "-", "--json", stdin=told)
                self.assertEqual((result.status, result.json.get("verdict") == "inconsistent"), (status, status == 1))
