"""`learn foil` on the noise-free Popper tasks, beside FOIL 6.4's recorded results, and on a large family.

SWI-Prolog confirms the counts of every program.
"""
import random
from collections.abc import Iterator
from pathlib import Path

from tests.bench import Figure
from tests.bench.rules import ILP, confirm
from tests.harness import Run, entail, folder
from tests.tables import tsv_rows

PEOPLE = 1000
ANCESTOR = [f"ancestor(A,B) :- parent(A,B).\nancestor(A,B) :- {body}."
            for body in ("parent(A,C), ancestor(C,B)", "parent(C,B), ancestor(A,C)")]


def learn(task: Path, *options: str) -> Run:
    """The middle one of three runs on a folder with bk.pl and exs.pl."""
    files = [task] if (task / "bias.pl").exists() else [task / "bk.pl", task / "exs.pl"]
    runs = [entail("learn", "foil", *files, *options, "--threads", "1", "--json") for _ in range(3)]
    result = sorted(runs, key=lambda each: each.cpu)[1]
    confirm(result, (task / "bk.pl").read_text(), (task / "exs.pl").read_text())
    return result


def errors(result: Run) -> int:
    return int(result.json["counts"]["false_positive"] + result.json["counts"]["false_negative"])


def popper_tasks() -> Iterator[Figure]:
    ours = theirs = 0.0
    for row in tsv_rows(ILP / "peers.tsv"):
        if not row["peer"].startswith("FOIL") or row["task"].startswith("noisy"):
            continue
        result, wrong = learn(ILP / "popper" / row["task"]), int(row["fp"]) + int(row["fn"])
        ours += result.cpu
        theirs += float(row["cpu_s"])
        yield Figure(f"FOIL on {row['task']}",
                     f"{errors(result)} errors, size {result.json['size']}, {result.cpu:.3f} s",
                     f"FOIL 6.4: {wrong} errors, size {row['size']}, {row['cpu_s']} s",
                     "no more errors", errors(result) <= wrong)
    yield Figure("FOIL on those, in all", f"{ours:.2f} s CPU", f"FOIL 6.4: {theirs:.2f} s as recorded",
                 "half", 2 * ours <= theirs)


def family(sample: int) -> Figure:
    """Generations of a hundred, in which everyone has two parents in the one before."""
    rng = random.Random(1)
    parents = {child: rng.sample(range(child // 100 * 100 - 100, child // 100 * 100), 2)
               for child in range(100, PEOPLE)}
    above: dict[int, set[int]] = {person: set() for person in range(PEOPLE)}
    for child, pair in parents.items():
        above[child] = set(pair).union(*(above[parent] for parent in pair))
    positives = [(a, b) for b in range(PEOPLE) for a in sorted(above[b])]
    negatives = [(a, b) for b in range(PEOPLE) for a in range(PEOPLE) if a not in above[b]]
    positives = rng.sample(positives, sample)
    examples = [("pos", positives), ("neg", rng.sample(negatives, len(positives)))]
    with folder({"bk.pl": "".join(f"parent(p{a},p{b}).\n" for b, pair in parents.items() for a in pair),
                 "exs.pl": "".join(f"{sign}(ancestor(p{a},p{b})).\n"
                                   for sign, pairs in examples for a, b in pairs)}) as task:
        result = learn(task, "--recursion")
    right = result.json["prolog"] in ANCESTOR
    return Figure(f"Recursive Ancestor on {PEOPLE:,} people, from {2 * len(positives):,} examples",
                  f"{'the' if right else 'another'} definition in {result.cpu:.3f} s CPU", "", "1 s",
                  right and result.cpu < 1)


def measure() -> Iterator[Figure]:
    yield from popper_tasks()
    yield family(1000)
    yield family(10000)
