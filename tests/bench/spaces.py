"""Version spaces: an exponential boundary, the shared tables, and a million rows."""
import random
from collections.abc import Iterator
from pathlib import Path

from tests.bench import Figure, workload
from tests.harness import Run, entail, folder
from tests.tables import shared_tables

ROWS = 1_000_000


def fastest(*arguments: str | Path, stdin: str = "") -> Run:
    result = min((entail(*arguments, "--json", stdin=stdin) for _ in range(3)), key=lambda run: run.cpu)
    if result.status > 1:
        raise RuntimeError(f"{arguments}: {result.out}{result.err}")
    return result


def haussler(place: Path) -> Figure:
    workload("haussler", 200, place)
    result = fastest("learn", "version-space", place / "table.csv")
    if (result.json["size"], result.json["general_size"]) != (str(3 ** 200), str(2 ** 200)):
        raise RuntimeError("the sizes are not 3^200 and 2^200")
    return Figure("Version space of 3^200 hypotheses, 2^200 of them in G", f"{result.cpu:.2f} s", "", "1 s",
                  result.cpu < 1)


def slowest_table() -> Figure:
    seconds = {entry["file"]: fastest("learn", "version-space", path, *options).cpu
               for path, entry, options in shared_tables()}
    slowest = max(seconds, key=seconds.__getitem__)
    return Figure(f"Version space of the slowest of {len(seconds)} tables, {slowest}", f"{seconds[slowest]:.3f} s", "",
                  "0.1 s", seconds[slowest] < 0.1)


def write_conjunctive(path: Path, conditions: int) -> None:
    """Twenty columns, and a goal that a conjunction of the first few defines."""
    draw = random.Random(1)
    columns = [draw.choices([f"k{value}" for value in range(2 + n % 4)], k=ROWS) for n in range(20)]
    with open(path, "w", encoding="utf-8") as file:
        file.write(",".join(f"a{n}" for n in range(20)) + ",goal\n")
        wanted = ("k0",) * conditions
        file.writelines(f"{','.join(row)},{'yes' if row[:conditions] == wanted else 'no'}\n" for row in zip(*columns))


def million_rows(path: Path, ending: str, remark: str) -> Figure:
    loading = fastest(stdin=f"load {path}\n").cpu
    result = fastest("learn", "version-space", path)
    if result.json["status"] != ending:
        raise RuntimeError(f"the space is {result.json['status']}, not {ending}")
    added = result.cpu - loading
    return Figure(f"Version space of 1,000,000 rows, {remark}: CPU time beyond loading", f"{added:.2f} s", "",
                  f"loading's {loading:.2f} s", added < loading)


def measure() -> Iterator[Figure]:
    with folder() as place:
        yield haussler(place)
        yield slowest_table()
        workload("table", ROWS, place)
        yield million_rows(place / "table.csv", "collapsed", "collapsing")
        for conditions in 2, 9:
            write_conjunctive(place / "table.csv", conditions)
            yield million_rows(place / "table.csv", "converged", f"converging on {conditions} conditions")
