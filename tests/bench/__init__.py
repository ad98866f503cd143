"""Benchmarks. Each module's `measure()` yields figures, and raises if the results differ from the peer's."""
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.harness import SHARED, Run, run


@dataclass
class Figure:
    job: str
    entail: str
    peer: str  # The peer's name and figure, or "".
    target: str
    met: bool


def weighed(command: Sequence[str | Path], stdin: str, cwd: Path) -> Run:
    """GNU time gives the command's own peak memory, where the harness would give at least Python's."""
    result = run(["time", "--format=%M", "--output=peak", *command], stdin, cwd)
    result.megabytes = int((cwd / "peak").read_text().split()[-1]) / 1024
    return result


def workload(kind: str, size: int, into: Path, seed: int = 1) -> None:
    made = run([sys.executable, SHARED / "workload", kind, str(size), into, str(seed)])
    if made.status != 0:
        raise RuntimeError(made.err)
