"""Small jobs as whole processes, and the prompt beside a file."""
import statistics
from collections.abc import Iterator

from tests.bench import Figure
from tests.harness import ENTAIL, ROOT, entail, folder, run

RUNS = 200
FACTS = 100_000


def median_ms(*command: str) -> float:
    runs = [run(command) for _ in range(RUNS)]
    if any(done.status != 0 for done in runs):
        raise RuntimeError(runs[0].out + runs[0].err)
    return 1000 * statistics.median(done.wall for done in runs)


def measure() -> Iterator[Figure]:
    empty = f"an empty program {median_ms('true'):.1f} ms"
    restaurant = str(ROOT / "kb" / "restaurant.kb")
    for job, words in [("A textbook query with its proof", ["ask", "¬Patrons(X2, Some)", "--proof"]),
                       ("The restaurant hypotheses", ["check"])]:
        taken = median_ms(ENTAIL, *words, restaurant)
        yield Figure(f"{job}, as a whole process", f"{taken:.1f} ms", empty, "under 5 ms", taken < 5)

    text = "".join(f"P(A{number}, B{number % 100})\n" for number in range(FACTS)) + "ask P(A7, x)\n"
    with folder({"facts.kb": text}) as home:
        from_file = entail("run", home / "facts.kb")
    piped = entail(stdin=text)
    if piped.out != from_file.out:
        raise RuntimeError(f"{piped.out} differs from {from_file.out}")
    yield Figure(f"{FACTS:,} facts and a query, piped to the prompt", f"{piped.cpu:.2f} s CPU",
                 f"from a file {from_file.cpu:.2f} s", "under 1 s", piped.cpu < 1)
