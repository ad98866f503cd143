"""Builds against another CaDiCaL, and runs the suites that use the solver.

That is the one under the prefix $OTHER_CADICAL, or else the newest that micromamba finds on conda-forge."""
import os
import shutil
from collections.abc import Iterator

from tests.harness import ROOT, folder, run

SUITES = [("unit", "sat/solver"), ("unit", "sat/minimal"), ("unit", "models/engines"), ("unit", "models/random"),
          ("unit", "models/propositional"), ("unit", "decide/monadic_random"),
          ("cli", "prove"), ("cli", "models"), ("cli", "ask"), ("cli", "address_space")]


def compare() -> Iterator[str]:
    prefix = os.environ.get("OTHER_CADICAL")
    if not prefix and not shutil.which("micromamba"):
        print("cadical: SKIPPED, since micromamba is not on PATH and OTHER_CADICAL names no prefix")
        return
    with folder() as home:
        if not prefix:
            prefix = str(home / "prefix")
            made = run(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", "cadical"])
            if made.status != 0:
                yield f"cadical: micromamba failed\n{made.err}"
                return
        make = ["make", "-s", f"-j{os.cpu_count()}", f"BUILD={home}/build", f"CADICAL={os.path.abspath(prefix)}"]
        for kind, suite in SUITES:
            done = run([*make, f"run-{kind}", f"T={suite}"], cwd=ROOT)
            if done.status != 0:
                yield f"cadical: {suite} fails\n{(done.out + done.err)[-2000:]}"
        program = shutil.which("cadical", path=f"{prefix}/bin")
        version = run([program, "--version"]).out.strip() if program else prefix
        print(f"cadical: {len(SUITES)} suites run with {version}")
