"""Fails if a file in src includes a header of a folder that docs/architecture.md puts out of its reach."""
import re
import sys
from collections.abc import Iterator

from tests.harness import ROOT

# Each folder may use those in earlier groups, but not the others in its own.
LAYERS = [{"base"}, {"logic"}, {"kb"}, {"read", "grammar"}, {"sat"}, {"eval", "prover", "models"}, {"decide"},
          {"learn", "course"}, {"report"}, {"command"}, {"api"}]
LEVELS = {folder: level for level, group in enumerate(LAYERS) for folder in group}

# Only `decide` picks an engine. The rule learners share its join evaluator.
USERS = {"sat": {"eval", "prover", "models"}, "eval": {"decide", "learn"}, "prover": {"decide"},
         "models": {"decide"}, "grammar": {"read"}}


def may_include(user: str, used: str) -> bool:
    if used in USERS and used != user:
        return user in USERS[used]
    return used == user or LEVELS[used] < LEVELS.get(user, 0)


def faults() -> Iterator[str]:
    for path in sorted((ROOT / "src").glob("*/**/*.[ch]")):
        place = path.relative_to(ROOT)
        for used in re.findall(r'^#include "(\w+)/', path.read_text(encoding="utf-8"), re.M):
            if not may_include(place.parts[1], used):
                yield f"{place}: {place.parts[1]} may not include {used}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
