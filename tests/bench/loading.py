"""Loading large .kb files."""
import json
import random
from collections.abc import Iterator
from pathlib import Path

from tests.bench import Figure
from tests.harness import Run, entail, folder


def load(path: Path, statements: int) -> Run:
    loaded = entail("--json", "--timeout", "100", stdin=f"load {path}\n")
    if json.loads(loaded.out)["loaded"] != statements:
        raise RuntimeError(f"{path.name}: {loaded.out}{loaded.err}")
    return loaded


def example(choice: random.Random, name: str) -> str:
    values = [f"Attribute{i}({name}, {choice.choice(['None', 'Some', 'Full'])})" for i in range(5)]
    flags = [f"{choice.choice(['', '¬'])}Flag{i}({name})" for i in range(5)]
    return f"example {choice.choice(['', '¬'])}Goal({name}): {' ∧ '.join(values + flags)}\n"


def measure() -> Iterator[Figure]:
    choice = random.Random(1)
    with folder() as place:
        with open(place / "examples.kb", "w", encoding="utf-8") as file:
            file.writelines(f"attribute Attribute{i}: None, Some, Full\n" for i in range(5))
            file.writelines(example(choice, f"X{i}") for i in range(100_000))
        seconds = min(load(place / "examples.kb", 100_005).cpu for _ in range(3))
        yield Figure("Load 100,000 examples of ten literals", f"{seconds:.2f} s", "", "0.4 s", seconds < 0.4)

        with open(place / "facts.kb", "w", encoding="utf-8") as file:
            file.writelines(f"Edge(N{i // 50}, N{choice.randrange(200_000)})\n" for i in range(10_000_000))
        loaded = load(place / "facts.kb", 10_000_000)
        yield Figure("Load ten million facts", f"{loaded.cpu:.1f} s, {loaded.megabytes:.0f} MB", "", "1,000 MB",
                     loaded.megabytes < 1000)
