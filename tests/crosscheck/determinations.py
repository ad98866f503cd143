"""The smallest determinations of the shared tables, against trying every set of columns."""
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from tests.harness import entail
from tests.tables import shared_tables

Rows = set[tuple[str, ...]]


def read(path: Path, header: str) -> tuple[list[str], list[list[str]]]:
    lines = [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines()]
    rows = [[cell.strip(" '\"") for cell in line.split("," if "," in line else None)]
            for line in lines if line and line[0] not in "%@"]
    if header == "arff":
        matches = [re.match(r"(?i)@attribute\s+('.*?'|\S+)", line) for line in lines]
        return [found[1].strip("'") for found in matches if found], rows
    return (rows[0], rows[1:]) if header == "yes" else ([f"c{n + 1}" for n in range(len(rows[0]))], rows)


def determines(columns: tuple[int, ...], positive: Rows, negative: Rows) -> bool:
    """An unknown cell may be anything."""
    yes, no = ({tuple(row[n] for n in columns) for row in rows} for rows in (positive, negative))
    vague = [(row, others) for rows, others in [(yes, no), (no, yes)] for row in rows if "?" in row]
    return yes.isdisjoint(no) and not any(all("?" in pair or pair[0] == pair[1] for pair in zip(row, other))
                                          for row, others in vague for other in others)


def smallest(columns: list[int], positive: Rows, negative: Rows) -> list[tuple[int, ...]]:
    sample = [set(itertools.islice(rows, 150)) for rows in (positive, negative)]  # Rules most sets out quickly.
    for size in range(len(columns) + 1) if determines(tuple(columns), positive, negative) else []:
        found = [chosen for chosen in itertools.combinations(columns, size)
                 if determines(chosen, *sample) and determines(chosen, positive, negative)]
        if found:
            return found
    return []


def compare() -> Iterator[str]:
    for path, entry, options in shared_tables():
        names, rows = read(path, entry["has_header"])
        goal = names.index(entry["goal"]) if entry["goal"] in names else int(entry["goal"]) - 1
        columns = [n for n in range(len(names)) if n != goal and str(n + 1) != entry["id_column"]]
        positive = {tuple(row) for row in rows if row[goal] == entry["positive"]}
        negative = {tuple(row) for row in rows} - positive
        expected = [[names[n] for n in found] for found in smallest(columns, positive, negative)]
        got = entail("learn", "relevance", path, *options, "--json").json["determinations"]
        if got != expected:
            yield f"{path.name}: expected the determinations {expected}, got {got}"
        print(f"{path.name}: {len(expected)} smallest determinations")
