"""Runs the comparisons, and fails if any result differs."""
import sys

from tests.harness import parts


def main() -> int:
    differences = 0
    for part in parts("tests.crosscheck", "compare"):
        for difference in part.compare():
            differences += 1
            print(difference, flush=True)
    print(f"{differences} differences")
    return int(differences > 0)


sys.exit(main())
