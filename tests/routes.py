"""One random theory put to every route, in every form, and the disagreements among the results."""
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tests.harness import ROOT, entail, folder
from tests.theories import NAMES, Theory

ROUTES = re.findall(r'^ROUTE\(\w+, "(\w+)"', (ROOT / "src/decide/routes.def").read_text(encoding="utf-8"), re.M)
FORCED = ["", *(f"small,{route}" for route in ROUTES), "small,-selection,-ground", "small,-monadic,-quotient",
          "small --certify"]
PADDING = [f"Pad(N{i})" for i in range(70)] + [f"∀x Pad{i}(x) ⇒ Pad{i + 1}(x)" for i in range(130)]


@dataclass
class Result:
    setting: str
    question: int  # A query's number, or that of the queries for `check`.
    json: Any

    def evidence(self) -> list[Any]:
        return [part["evidence"] for part in self.json.get("hypotheses", [self.json]) if "evidence" in part]


def session(theory: Theory, form: str, lines: list[str], switches: Sequence[str]) -> Iterator[Result]:
    commands = [f'ask "{query.kb}"' for query in theory.queries] + ["check --all"]
    asked = [f"{command} --threads 1 --timeout 5 {routes and '--routes ' + routes}"
             for routes in switches for command in commands]
    typed = [f"tell {line}" if not line.startswith(("example", "hypothesis")) else line
             for line in lines] * (form == "prompt")
    with folder({"told.kb": "\n".join(lines), "rows.csv": theory.table()}) as home:
        done = entail("--json", *["told.kb"] * (form != "prompt"), stdin="\n".join(typed + asked) + "\n", cwd=home)
    results = [json.loads(line) for line in done.out.splitlines()][-len(asked):]
    if len(results) < len(asked) or done.status not in (0, 1, 3):
        results = [{"errors": done.err + done.out[-2000:]}] * len(asked)
    for i, result in enumerate(results):
        yield Result(f"{form} {switches[i // len(commands)]}", i % len(commands), result)


def results_of(theory: Theory, switches: Sequence[str] = FORCED) -> list[Result]:
    described = theory.told() + theory.examples()
    results = list(session(theory, "kb", described, switches))
    if theory.columns:
        results += session(theory, "table", theory.told() + ['table "rows.csv" goal Goal id name'], switches)
    results += session(theory, "padded", described + PADDING, [""])
    return results + list(session(theory, "prompt", described, [""]))


def claims(result: Any) -> dict[str, Any]:
    """All that the result says for certain. A verdict whose premises were left open says nothing."""
    if "hypotheses" in result:
        said = {f"verdict of {one['name']}": one["verdict"]
                for one in result["hypotheses"] if one["verdict"] != "unknown"}
        return said | {f"outcomes of {one['name']}": [(failure["example"], failure["outcome"])
                                                      for failure in one["failures"]]
                       for one in result["hypotheses"]
                       if one["verdict"] != "unknown" and not one["counts"]["unknown"]} | (
            {"consistent": True} if {"explains", "consistent"} & set(said.values()) else {})
    verdict = result["verdict"]
    if "query" not in result:
        return {"consistent": False} if verdict == "inconsistent" else {}
    if verdict == "unknown" or result.get("premises_satisfiable", True) is None:
        return {}
    if verdict == "not_entailed":
        return {"follows": False}
    answers = {value for answer in result.get("answers", []) for value in answer.values()}
    return {"verdict": verdict, "follows": verdict in ("entailed", "inconsistent")} | {
        f"{name} answers": name in answers for name in NAMES if name in answers or result.get("answers_complete")}


def disagreements(theory: Theory, results: list[Result]) -> Iterator[str]:
    first: dict[tuple[int, str], tuple[Any, str]] = {}
    for result in results:
        asked = theory.queries[result.question].kb if result.question < len(theory.queries) else "check"
        if "errors" in result.json:
            yield f"{result.setting}: {asked}: {result.json['errors']}"
            return
        for what, value in claims(result.json).items():
            earlier, setting = first.setdefault((result.question, what), (value, result.setting))
            if earlier != value:
                yield f"{asked}: {what}: {earlier} by {setting}, but {value} by {result.setting}"
                return
