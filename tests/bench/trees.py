"""The attribute learners on the shared tables, and decision trees beside scikit-learn's."""
import os
from collections.abc import Iterator

from tests.bench import Figure, workload
from tests.harness import entail, folder, run
from tests.tables import shared_tables

# Prints the CPU time of the fit alone, and the number of rows that the tree gets right.
PEER = """
import time, numpy, sklearn.tree
cells = numpy.loadtxt("table.csv", dtype="S3", delimiter=",", skiprows=1)
goal = cells[:, -1] == b"yes"
hot = [column == value for column in cells.T[:-1] for value in numpy.unique(column)]
rows = numpy.asfortranarray(numpy.array(hot, dtype=numpy.float32).T)
start = time.process_time()
tree = sklearn.tree.DecisionTreeClassifier(criterion="entropy", random_state=0).fit(rows, goal)
print(time.process_time() - start, (tree.predict(rows) == goal).sum())
"""


def on_shared_tables(method: str) -> Figure:
    seconds = {}
    for path, entry, options in shared_tables():
        learned = entail("learn", method, path, *options, "--json")
        counts = learned.json.get("counts", {})
        right = counts.get("true_positive", 0) + counts.get("true_negative", 0)
        if right != int(entry["rows"]) and "indistinguishable" not in learned.json:
            raise RuntimeError(f"{method} does not explain {path.name}")
        seconds[path.name] = learned.cpu
    name = "mushroom.data" if method == "relevance" else max(seconds, key=seconds.__getitem__)
    which, target = ("", 0.2) if method == "relevance" else (", its slowest shared table", 0.1)
    return Figure(f"learn {method}: {name}{which}", f"{seconds[name]:.3f} s", "", f"{target} s", seconds[name] < target)


def measure() -> Iterator[Figure]:
    yield from map(on_shared_tables, ["current-best", "tree", "relevance"])
    with folder() as place:
        workload("table", 1_000_000, place)
        grown = [entail("learn", "tree", "table.csv", "--json", cwd=place) for _ in range(3)]
        peer = run([os.environ.get("SKLEARN_PYTHON", "/usr/bin/python3"), "-c", PEER], cwd=place)
    counts = grown[0].json["counts"]
    if peer.status != 0 or counts["true_positive"] + counts["true_negative"] != int(peer.out.split()[1]):
        raise RuntimeError(f"the tree's counts differ from scikit-learn's {peer.err}")
    whole, fit = min(each.cpu for each in grown), float(peer.out.split()[0])
    yield Figure("learn tree on 1,000,000 rows: CPU time with loading and checking", f"{whole:.2f} s",
                 f"scikit-learn's fit alone {fit:.2f} s", "a fifth of scikit-learn's", 5 * whole <= fit)
