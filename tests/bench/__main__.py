"""Prints one table of every figure beside its peer and its target."""
import multiprocessing
import sys
from types import ModuleType

from tests.harness import parts


def show(part: ModuleType) -> None:
    for figure in part.measure():
        met = "yes" if figure.met else "NO"
        print(f"| {figure.job} | {figure.entail} | {figure.peer} | {figure.target} | {met} |", flush=True)


def main() -> int:
    print("| Job | entail | Peer | Target | Met |\n|---|---|---|---|---|", flush=True)
    failed = False
    for part in parts("tests.bench", "measure"):
        # A command's peak memory is at least its parent's, which one module must not raise for the next.
        process = multiprocessing.get_context("fork").Process(target=show, args=(part,))
        process.start()
        process.join()
        failed |= process.exitcode != 0
    return int(failed)


sys.exit(main())
