"""Programs whose goals stand in any order, beside SWI-Prolog as it runs them: the same answers, or a refusal.

CASES in the environment chooses how many programs."""
import json
import os
import random
from collections.abc import Iterator
from pathlib import Path

from tests.harness import SHARED, entail, folder, run
from tests.prolog_programs import PROGRAMS, TASKS

COUNT = int(os.environ.get("CASES", 500))
OUTCOME = "catch((t -> R = true ; R = false), _, R = error), nl, print(R)"


def program(rng: random.Random) -> str:
    """Four layers of binary predicates, so that Prolog ends."""
    def term() -> str:
        return rng.choice("XXYYZZ12")

    def goal(layer: int, depth: int) -> str:
        kind = rng.random()
        if kind < 0.55 or depth == 2:
            return f"p{rng.randrange(layer)}({term()},{term()})"
        if kind < 0.7:
            return f"\\+ ({goals(layer, depth + 1)})"
        if kind < 0.8:
            return f"({goals(layer, depth + 1)} ; {goals(layer, depth + 1)})"
        return rng.choice(["%s = %s", "%s \\= %s", "%s == %s", "%s \\== %s", "dif(%s,%s)"]) % (term(), term())

    def goals(layer: int, depth: int) -> str:
        return ", ".join(goal(layer, depth) for _ in range(rng.randint(1, 2)))

    lines = [f"p0({rng.randint(1, 3)},{rng.randint(1, 3)})." for _ in range(5)]
    for layer in (1, 2, 3):
        body = [goals(layer, 0), f"p{rng.randrange(layer)}(X,Z)", f"p{rng.randrange(layer)}(Y,_)"]
        rng.shuffle(body)
        lines.append(f"p{layer}(X,Y) :- {', '.join(body)}.")
    return "\n".join(lines) + "\n"


def compare_program(seed: int, compared: list[str]) -> Iterator[str]:
    asked = [f"p{layer}({first},{second})" for layer in (1, 2, 3) for first in ("x", "1") for second in ("y", "2")]
    # Prolog finds an answer once for each of its proofs, which can be too many.
    goals = [f"\\+ \\+ (call_with_inference_limit(findall([{','.join(v.upper() for v in 'xy' if v in atom)}], "
             f"{atom.replace('x', 'X').replace('y', 'Y')}, L), 200000, _), (var(L) -> print(null) ; print(L)), nl)"
             for atom in asked]
    with folder({"a.pl": program(random.Random(seed))}) as path:
        ours = entail("a.pl", "--json", stdin="".join(f"ask {atom}\n" for atom in asked), cwd=path).out.splitlines()
        theirs = run(["swipl", "-g", ", ".join(goals), "-t", "halt", "a.pl"], cwd=path).out.splitlines()
    for atom, line, listed in zip(asked, ours, theirs, strict=True):
        result = json.loads(line)
        if "errors" in result or listed == "null":
            continue
        compared.append(atom)
        answers = result.get("answers", [{}] * (result["verdict"] == "entailed"))
        found = {tuple(int(value) for value in answer.values()) for answer in answers}
        if found != set(map(tuple, json.loads(listed))):
            yield f"program {seed}, {atom}: {sorted(found)}, but SWI-Prolog has {listed}"


def compare_saved(name: str, method: str, task: Path) -> Iterator[str]:
    """The program that --save writes has, in SWI-Prolog, the counts that the learner gave."""
    count = "forall(member(E, [pos, neg]), (aggregate_all(count, (call(E, G), \\+ \\+ G), N), nl, print(N)))"
    with folder() as path:
        ours = entail("learn", method, task, "--save", path / "h.pl", "--json").json["counts"]
        for files in ([task / "bk.pl", path / "h.pl"], [path / "h.pl", task / "bk.pl"]):
            loads = ", ".join(f"consult('{file}')" for file in [*files, task / "exs.pl"])
            theirs = run(["swipl", "-g", f"dynamic(neg/1), {loads}, {count}", "-t", "halt"]).out.split()
            if theirs != [str(ours["true_positive"]), str(ours["false_positive"])]:
                yield f"{name}: SWI-Prolog covers {theirs} with the saved program, but entail counted {ours}"


def compare() -> Iterator[str]:
    for why, method, files, _ in TASKS:
        with folder(files) as path:
            yield from compare_saved(why, method, path)
    for name in ("ancestor-romanov", "kinship-pi", "path-cwa", "trains1", "zendo1", "iggp-rps-next-score"):
        yield from compare_saved(name, "rules", SHARED / "data/ilp/popper" / name)
    for why, text, recorded, _ in PROGRAMS:
        with folder({"a.pl": text + "\n"}) as path:
            command = ["env", "LC_ALL=C.UTF-8", "swipl", "-g", OUTCOME, "-t", "halt", "a.pl"]
            outcome = run(command, cwd=path).out.split()[-1:]
        if outcome != [recorded]:
            yield f"{why}: SWI-Prolog gives {outcome}, but {recorded} is recorded"
    compared: list[str] = []
    for seed in range(COUNT):
        yield from compare_program(seed, compared)
    print(f"{len(PROGRAMS)} recorded outcomes, and {len(compared)} queries of {COUNT} programs beside SWI-Prolog")
