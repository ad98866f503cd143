"""The shared tables, for the benchmarks and the cross-checks."""
import csv
from collections.abc import Iterator
from pathlib import Path

from tests.harness import SHARED


def tsv_rows(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def shared_tables() -> Iterator[tuple[Path, dict[str, str], list[str]]]:
    """Each table's path, its line of the index, and the options that read it."""
    place = SHARED / "data" / "tables"
    for entry in tsv_rows(place / "index.tsv"):
        options = ["--goal", f"{entry['goal']}={entry['positive']}"]
        yield place / entry["file"], entry, options + ["--no-header"] * (entry["has_header"] == "no")
