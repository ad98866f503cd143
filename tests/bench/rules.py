"""`learn rules` on the Popper tasks, beside Popper's recorded results.

Popper was timed on another day, and is not among the programs that `make setup-peers` installs. Its times are scaled by
E, which was recorded too and does run here: the factor is E's CPU time now over its recorded time, on the TPTP problems
that took it between 0.1 and 0.6 s. A target must also hold unscaled. SWI-Prolog confirms the counts of every program.
"""
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median

from tests.bench import Figure
from tests.harness import SHARED, Run, entail, folder, run
from tests.tables import tsv_rows
from tests.tptp import copy_problems

ILP = SHARED / "data" / "ilp"
PATIENCE, MATCH_SECONDS, MEGABYTES = 30, 3, 500
TRUE_COSTS = {"trains1": 6}  # Popper finds this one, and then reports a smaller program that is wrong.
OUTCOMES = ["true_positive", "false_negative", "true_negative", "false_positive"]


def machine_factor() -> float:
    recorded = {row["name"]: float(row["e26_cpu"]) for row in tsv_rows(SHARED / "data" / "tptp" / "peers.tsv")
                if row["e26_status"] not in ("Timeout", "Error") and 0.1 <= float(row["e26_cpu"]) <= 0.6}
    with folder() as place:
        return median(run(["eprover", "--auto", "-s", "--cpu-limit=5", problem.path]).cpu / recorded[problem.name]
                      for problem in copy_problems(place, "") if problem.name in recorded)


def learn(*arguments: str | Path) -> Run:
    """The middle one of three runs, if they are short."""
    runs = [entail("learn", "rules", *arguments, "--threads", "1", "--json")]
    if runs[0].status != 0:
        raise RuntimeError(f"entail ended with {runs[0].status} on {arguments}: {runs[0].out}")
    if runs[0].cpu < 0.5:
        runs += [entail("learn", "rules", *arguments, "--threads", "1", "--json") for _ in range(2)]
    return sorted(runs, key=lambda each: each.cpu)[len(runs) // 2]


def confirm(result: Run, background: str, examples: str) -> None:
    program = result.json["prolog"]
    heads = {rule.split(" :- ")[0].rstrip(".") for rule in program.splitlines()}
    tables = "".join(f":- table {name}/{arity}.\n"
                     for name, arity in {(head.split("(")[0], head.count(",") + 1) for head in heads})
    query = ("n(S,T,N) :- aggregate_all(count, (call(S,A), (call(A) -> T = yes ; T = no)), N).\n"
             ":- n(pos,yes,A), n(pos,no,B), n(neg,no,C), n(neg,yes,D), print([A,B,C,D]), halt.\n")
    text = f":- style_check(-discontiguous).\n{background}\n{examples}\n{tables}{program}\n{query}"
    with folder({"peer.pl": text}) as place:
        theirs = run(["swipl", "-q", "peer.pl"], cwd=place)
    if theirs.out.strip() != "[" + ",".join(str(result.json["counts"][name]) for name in OUTCOMES) + "]":
        raise RuntimeError(f"SWI-Prolog counts {theirs.out} {theirs.err[:300]} for {result.out}")


def popper_tasks(factor: float, peaks: list[float]) -> Iterator[Figure]:
    speedups = []
    for row in tsv_rows(ILP / "peers.tsv"):
        if not row["peer"].startswith("Popper"):
            continue
        task, cpu = ILP / "popper" / row["task"], float(row["cpu_s"]) * factor
        cost = TRUE_COSTS.get(row["task"], int(row["mdl"]))
        noisy = ["--noisy"] if row["task"].startswith("noisy") else []
        whole = learn(task, *noisy, "--timeout", str(PATIENCE))
        confirm(whole, (task / "bk.pl").read_text(), (task / "exs.pl").read_text())
        best = learn(task, *noisy, "--stop-at", str(whole.json["cost"]))
        peaks.append(whole.megabytes)
        proof = f"proved in {whole.cpu:.3f} s" if whole.json["optimal"] else f"not proved in {whole.cpu:.0f} s"
        ours = f"cost {whole.json['cost']} in {best.cpu:.3f} s, {proof}"
        if row["status"] == "optimal":
            speedups.append(cpu / whole.cpu)
            ours += f" ({speedups[-1]:.0f}x)"
            target, met = "proved, 3x faster", whole.json["optimal"] and speedups[-1] / max(factor, 1) >= 3
        else:
            target = f"cost {cost} in {MATCH_SECONDS} s, proved"
            met = best.cpu <= MATCH_SECONDS and whole.json["optimal"]
        yield Figure(f"Rules for {row['task']}", ours, f"Popper: {row['status']}, cost {row['mdl']}, {cpu:.2f} s",
                     target, met and whole.json["cost"] <= cost)
    mean = geometric_mean(speedups)
    yield Figure(f"Time to the proof on the {len(speedups)} that Popper proves, geometric mean",
                 f"{mean:.0f}x faster ({mean / factor:.0f}x unscaled)",
                 f"Popper's recorded times × {factor:.2f}, as E's scale here", "20x", mean / max(factor, 1) >= 20)


def aleph_task(peaks: list[float]) -> Figure:
    task = ILP / "aleph" / "alzheimer-acetyl" / "alzheimer-acetyl"
    result = learn(task.with_suffix(".b"), "--timeout", str(PATIENCE))
    peaks.append(result.megabytes)
    background = "".join(line for line in task.with_suffix(".b").open() if not line.startswith(":-"))
    confirm(result, background, "".join(f"{sign}({line.strip().rstrip('.')}).\n"
                                        for sign, ending in (("pos", ".f"), ("neg", ".n"))
                                        for line in task.with_suffix(ending).open() if line.strip()))
    peer = next(row for row in tsv_rows(ILP / "peers.tsv") if row["task"] == task.name)
    return Figure("Rules for the Aleph task",
                  f"cost {result.json['cost']}, {'' if result.json['optimal'] else 'not '}proved in {result.cpu:.1f} s",
                  f"Aleph: {peer['status']}, cost {peer['mdl']}, {peer['cpu_s']} s", "no worse",
                  result.json["cost"] <= int(peer["mdl"]))


def measure() -> Iterator[Figure]:
    peaks: list[float] = []
    yield from popper_tasks(machine_factor(), peaks)
    yield aleph_task(peaks)
    result = learn(SHARED / "data" / "tables" / "mushroom.data", "--no-header", "--goal", "c1=p")
    exact = result.json["cost"] == result.json["size"]
    yield Figure("Exact rules for mushroom", f"size {result.json['size']}, {'' if result.json['optimal'] else 'not '}"
                 f"proved in {result.cpu:.3f} s", "", "5 s", exact and result.cpu < 5)
    peak = max(*peaks, result.megabytes)
    yield Figure("Peak memory in those", f"{peak:.0f} MB", "", f"{MEGABYTES} MB", peak < MEGABYTES)
