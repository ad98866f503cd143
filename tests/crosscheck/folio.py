"""FOLIO's validation items, each against the verdict that follows from its formulas as written."""
import json
from collections.abc import Iterator

from tests.harness import SHARED, entail
from tests.tables import tsv_rows

FOLIO = SHARED / "data" / "folio"
VERDICTS = {"True": "entailed", "False": "refuted", "Uncertain": "undetermined"}


def compare() -> Iterator[str]:
    rows = tsv_rows(FOLIO / "verdicts.tsv")
    lines = (FOLIO / "folio-validation.jsonl").read_text(encoding="utf-8").splitlines()
    agreed = malformed = need_quotes = 0
    for row in rows:
        item = json.loads(lines[int(row["line"]) - 1])
        result = entail("ask", "--json", "--", item["conclusion-FOL"], "-", stdin="\n".join(item["premises-FOL"])).json
        errors = [error["message"] for error in result.get("errors", [])]
        if row["syntax"] != "ok" and errors:
            malformed += 1
        elif errors and all("`.` stands inside a name" in message for message in errors):
            need_quotes += 1
        elif not errors and result["verdict"] == VERDICTS.get(row["verdict"]):
            agreed += 1
        else:
            yield f"FOLIO line {row['line']}: expected {row['verdict']}, got {errors or result['verdict']}"
    print(f"FOLIO: {agreed} verdicts agree; refused are {malformed} malformed items and {need_quotes} that need quotes")
