"""Every command through the command line, the prompt and the library, at its usual size and at 10 and 100 times that.

The baseline of a job is its own cost at a tenth of the size. `JOBS` is a pattern that picks jobs by name."""
import importlib
import json
import os
import pkgutil
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tests.bench import Figure, jobs, weighed
from tests.bench.jobs import Job, Task
from tests.harness import ENTAIL, Run, entail, folder

SCALES = (1, 10, 100)
SLACK = 2.5  # For logarithms and for data that has outgrown the caches.
NOISE = 0.004  # CPU seconds below which starting the process is most of the cost.


def typed(words: Sequence[str]) -> str:
    """A command as a line at the prompt, which takes a word with spaces in either kind of quotes."""
    return " ".join((f"'{word}'" if '"' in word else f'"{word}"') if " " in word else word for word in words) + "\n"


def runs(task: Task, home: Path, at_prompt_only: set[str]) -> Iterator[tuple[str, Run]]:
    first = task.commands[0]
    if len(task.commands) == 1 and first[0] not in at_prompt_only:
        yield "command line", weighed([ENTAIL, *first, *task.files, "--json"], "", home)
    yield "prompt", weighed([ENTAIL, *task.files, "--json"], "".join(map(typed, task.commands)), home)
    yield "library", weighed([Path(ENTAIL).with_name("calls"), *task.files],
                             "".join("\t".join(words) + "\n" for words in task.commands), home)


def costs(job: Job, size: int, at_prompt_only: set[str]) -> dict[str, Run]:
    task = job.make(size)
    with folder({**task.files, **task.beside}) as home:
        by_route = dict(runs(task, home, at_prompt_only))
    for route, done in by_route.items():
        if done.status not in (0, 1) or not task.right(json.loads(done.out.rstrip().rpartition("\n")[2])):
            raise RuntimeError(f"{job.name}, n = {size}, by the {route}: {done.err[:2000]}{done.out[-2000:]}")
        done.out = ""
    return by_route


def figure(job: Job, at_prompt_only: set[str]) -> Figure:
    usual, tenfold, hundredfold = (costs(job, job.usual * scale, at_prompt_only) for scale in SCALES)
    times = "; ".join(f"{route} " + ", ".join(f"{sized[route].cpu:.3f}" for sized in (usual, tenfold, hundredfold))
                      for route in usual)
    peak = max(done.megabytes for done in hundredfold.values())
    slower = max(hundredfold[route].cpu / max(tenfold[route].cpu, NOISE) for route in usual)
    larger = max(hundredfold[route].megabytes / tenfold[route].megabytes for route in usual)
    allowed = SLACK * 10 ** job.power
    return Figure(f"{job.name}; n = {job.usual:,}, ×10, ×100", f"{times} s CPU; {peak:.0f} MB",
                  f"itself at ×10: {slower:.1f} times the time, {larger:.1f} times the memory",
                  f"at most {allowed:.0f} times", max(slower, larger) <= allowed)


def measure() -> Iterator[Figure]:
    commands = entail("help", "--json").json["commands"]
    at_prompt_only = {command["name"] for command in commands if command["prompt_only"]}
    for found in pkgutil.iter_modules(jobs.__path__):
        for job in importlib.import_module(f"{jobs.__name__}.{found.name}").JOBS:
            if re.search(os.environ.get("JOBS", ""), job.name):
                yield figure(job, at_prompt_only)
