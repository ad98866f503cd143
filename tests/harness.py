"""Running entail and its peers, for the command-line tests, the benchmarks and the cross-checks."""
import importlib
import json
import os
import pkgutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ENTAIL = os.environ.get("ENTAIL", str(ROOT / "build" / "entail"))
SHARED = Path(os.environ.get("SHARED", ROOT.parent / "shared"))


@dataclass
class Run:
    status: int
    out: str
    err: str
    cpu: float  # User and system seconds.
    wall: float
    megabytes: float  # Peak resident memory; never less than this script's own.

    @property
    def json(self) -> Any:
        return json.loads(self.out)


def run(command: Sequence[str | Path], stdin: str = "", cwd: Path | None = None) -> Run:
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        given.write(stdin.encode())
        given.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=out, stderr=err, cwd=cwd)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        return Run(process.returncode, out.read().decode(errors="replace"),
                   err.read().decode(errors="replace"), usage.ru_utime + usage.ru_stime, wall,
                   usage.ru_maxrss / 1024)


def entail(*arguments: str | Path, stdin: str = "", cwd: Path | None = None) -> Run:
    return run([ENTAIL, *arguments], stdin, cwd)


@contextmanager
def folder(files: Mapping[str, str | bytes] | None = None) -> Iterator[Path]:
    """A temporary folder that holds `files`."""
    with tempfile.TemporaryDirectory(prefix="entail-") as name:
        for file, content in (files or {}).items():
            path = Path(name) / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        yield Path(name)


def parts(package: str, entry: str) -> list[ModuleType]:
    """The package's modules that define `entry`: those named on the command line, or else all."""
    path = importlib.import_module(package).__path__
    names = sys.argv[1:] or [found.name for found in pkgutil.iter_modules(path) if found.name != "__main__"]
    modules = [importlib.import_module(f"{package}.{name}") for name in names]
    return [module for module in modules if hasattr(module, entry)]
