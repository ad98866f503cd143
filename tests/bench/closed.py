"""Relational jobs beside SWI-Prolog and clingo, and ten million facts."""
import random
import re
import runpy
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests.bench import Figure, weighed, workload
from tests.harness import ENTAIL, SHARED, Run, folder

SPEED_UP, PEER_MEGABYTES = 10, 3000
Counts = list[tuple[int, int]]


def measured(command: list[str], cwd: Path, seconds: int) -> Run:
    limits = ["prlimit", f"--cpu={seconds}", f"--data={PEER_MEGABYTES << 20}", "--core=0"]
    return weighed([*limits, *command], "", cwd)


def own_shape(kind: str, size: int, into: Path) -> None:
    shared: dict[str, Any] = runpy.run_path(str(SHARED / "workload"))
    rng = random.Random(1)
    if kind == "same-generation":
        facts = {("parent", rng.randrange(child // 3, child // 2 + 1), child) for child in range(1, size)}
        pairs = {(a, rng.randrange(a // 2, size)) for a in rng.choices(range(size), k=5 * size)}
        rules = [[[("parent", "z", "x"), ("parent", "z", "y")],
                  [("parent", "z", "x"), ("parent", "w", "y"), ("goal", "z", "w")]]]
    else:
        names = ["red", "green", "blue"]
        facts = {(name, a, (a + rng.randint(-12, 12)) % size)
                 for name in names for a in range(size) for _ in range(4)}
        pairs = {(a, (a + rng.randint(-12, 12)) % size) for a in range(size) for _ in range(2)}
        rules = [[[(rng.choice(names), link[0], link[1]) for link in ("xz", "zy", "yw", "wx", "zw")]]
                 for _ in range(50)]
    files = shared["relational"](facts, shared["labelled"](pairs, rng), rules, kind == "same-generation")
    for name, text in files.items():
        (into / name).write_text(text)


def peer_counts(name: str, result: Run) -> Counts:
    if name == "SWI-Prolog":
        return [(int(p), int(n)) for p, n in re.findall(r"^(\d+),(\d+)$", result.out, re.MULTILINE)]
    shown = sorted((int(h), int(p), int(n)) for h, p, n in re.findall(r"c\((\d+),(\d+),(\d+)\)", result.out))
    return [(p, n) for _, p, n in shown]


def race(kind: str, size: int) -> Figure:
    with folder() as path:
        if kind in ("closure", "family"):
            workload(kind, size, path)
        else:
            own_shape(kind, size, path)
        command = [ENTAIL, "check", "job.pl", "job.kb", "--json", "--timeout", "120"]
        runs = [measured(command, path, 120) for _ in range(3 if size < 100000 else 1)]
        ours = min(runs, key=lambda result: result.cpu)
        counts = [(h["counts"]["true_positive"], h["counts"]["false_positive"]) for h in ours.json["hypotheses"]]
        # A peer runs until it has lost by the target, or to the other peer, and small jobs to their end.
        seconds = max(6, int(1.5 * SPEED_UP * ours.cpu) + 2)
        results, notes = [], []
        for name, peer in (("SWI-Prolog", ["swipl", "peer.pl"]), ("clingo", ["clingo", "peer.lp"])):
            result = measured(peer, path, seconds)
            found = peer_counts(name, result)
            if found != counts[:len(found)]:
                raise RuntimeError(f"{kind} {size}: {name} has other counts")
            finished = len(found) == len(counts)
            state = "" if finished else "stopped unfinished at "
            notes.append(f"{name} {state}{result.cpu:.2f} s, {result.megabytes:.0f} MB")
            if finished or result.megabytes < PEER_MEGABYTES / 2:
                results.append(result)
            if finished:
                seconds = int(result.cpu) + 1
    best = min(results, key=lambda result: result.cpu, default=None)
    met = best is None or (SPEED_UP * ours.cpu <= best.cpu and ours.megabytes <= best.megabytes)
    return Figure(f"check {kind} {size:,}", f"{ours.cpu:.3f} s CPU, {ours.megabytes:.0f} MB", "; ".join(notes),
                  "a tenth of the faster's CPU time, in no more memory", met)


def many_facts(local: bool) -> Figure:
    nodes, degree, rng = 1_000_000, 10, random.Random(1)
    with folder({"rules.kb": "closed reach\nedge(x, y) ∨ (∃z reach(x, z) ∧ edge(z, y)) ⇒ reach(x, y)\n"}) as path:
        with open(path / "facts.pl", "w") as facts:
            for a in range(nodes):
                ends = [a + k * k + 1 if local else rng.randrange(nodes) for k in range(degree)]
                facts.write("".join(f"edge(n{a},n{b}).\n" for b in ends))
        command = [ENTAIL, "ask", "reach(n0, n999999)", "facts.pl", "rules.kb", "--json", "--timeout", "120"]
        result = measured(command, path, 120)
    if result.json["verdict"] != "entailed":
        raise RuntimeError(f"ten million facts: {result.out[:200]}")
    return Figure(f"load ten million {'local' if local else 'random'} edges, and derive a path across them",
                  f"{result.cpu:.1f} s CPU, {result.megabytes:.0f} MB", "", "within 1 GB", result.megabytes <= 1024)


def measure() -> Iterator[Figure]:
    for kind in ("closure", "family"):
        for size in (2000, 10000, 20000, 100000):
            yield race(kind, size)
    yield race("same-generation", 10000)
    yield race("cyclic join", 10000)
    yield many_facts(local=True)
    yield many_facts(local=False)
