"""Benchmarks. Each module's `measure()` yields figures, and raises if the results differ from the peer's."""
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.harness import SHARED, run


@dataclass
class Figure:
    job: str
    entail: str
    peer: str  # The peer's name and figure, or "".
    target: str
    met: bool


def workload(kind: str, size: int, into: Path, seed: int = 1) -> None:
    made = run([sys.executable, SHARED / "workload", kind, str(size), into, str(seed)])
    if made.status != 0:
        raise RuntimeError(made.err)
