"""A million rows against a thousand hypotheses, beside DuckDB."""
import os
import shutil
from collections.abc import Iterator

from tests.bench import Figure, workload
from tests.harness import entail, folder, run


def measure() -> Iterator[Figure]:
    duckdb = os.environ.get("DUCKDB") or shutil.which("duckdb")
    if not duckdb:
        raise RuntimeError("DuckDB is needed: put duckdb on PATH, or name it in DUCKDB")
    with folder() as place:
        workload("table", 1_000_000, place)
        ours = entail("check", "table.csv", "job.kb", "--json", "--timeout", "600", cwd=place)
        peer = run([duckdb], (place / "job.sql").read_text(), place)
    counts = [hypothesis["counts"] for hypothesis in ours.json["hypotheses"]]
    covered = [f"{count['true_positive']},{count['false_positive']}" for count in counts]
    if peer.status != 0 or covered != peer.out.split():
        raise RuntimeError(f"the counts differ from DuckDB's {peer.err}")
    job = "1,000,000 rows, 1,000 hypotheses"
    yield Figure(f"{job}: CPU time with loading", f"{ours.cpu:.2f} s", f"DuckDB {peer.cpu:.1f} s",
                 "a tenth of DuckDB's", 10 * ours.cpu <= peer.cpu)
    yield Figure(f"{job}: memory", f"{ours.megabytes:.0f} MB", f"DuckDB {peer.megabytes:.0f} MB",
                 "300 MB", ours.megabytes <= 300)
