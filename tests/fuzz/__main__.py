"""Runs the fuzzer on each format in turn: PROGRAM SECONDS [FORMAT…]. Seeds are the project's own examples."""
import ast
import hashlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from tests.harness import ROOT, folder, run

SOURCES = {
    "kb": ["kb/**/*.kb", "docs/language.md", "tests/read/test_sentences.c", "tests/read/test_notations.c",
           "tests/read/test_statements.c", "tests/read/test_answers.c", "tests/kb/test_rules.c"],
    "tptp": ["kb/**/*.p", "tests/read/test_tptp.c"],
    "ladr": ["kb/**/*.in", "tests/read/test_ladr.c"],
    "dimacs": ["tests/read/test_formats.c"],
    "text": ["tests/read/test_formats.c", "tests/read/test_table.c"],
    "prolog": ["kb/**/*.pl", "tests/read/test_prolog.c"],
    "table": ["kb/**/*.csv", "kb/**/*.arff", "tests/read/test_table.c"],
}
LITERAL = r'"(?:[^"\\\n]|\\.)*"'


def examples(path: Path) -> Iterator[bytes]:
    """A file itself, a page's blocks, or a suite's strings: singly, and those of a row as one input's files."""
    if path.suffix == ".md":
        yield from re.findall(rb"```\w*\n(.*?)```", path.read_bytes(), re.S)
    elif path.suffix == ".c":
        for row in re.split(r"(?:;|\},)\n", path.read_text(encoding="latin-1")):
            strings = [ast.literal_eval(f"({found})").encode("latin-1", "replace")
                       for found in re.findall(rf"(?:{LITERAL}\s*)+", row.replace("'\"'", ""))]
            yield from strings
            yield b"\f".join(strings[1:])
    else:
        yield path.read_bytes()


def seeds(name: str, path: Path) -> Iterator[bytes]:
    """LADR's suite holds bare formulas, which get a list around them, and a question after it."""
    for example in examples(path):
        yield example
        for commands in (b"", b"set(arithmetic). assign(domain_size, 3).") if name == "ladr" else ():
            yield commands + b"formulas(sos). " + example + b" end_of_list.\fask a + 1 < 2"


def fuzz(program: Path, seconds: int, name: str) -> bool:
    corpus = program.parent / name
    corpus.mkdir(exist_ok=True)
    for pattern in SOURCES[name]:
        for path in ROOT.glob(pattern):
            for seed in seeds(name, path):
                (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    inputs, spent, finding = 0, 0.0, ""
    with folder() as files:
        os.environ.update(FUZZ_FORMAT=name, FUZZ_FOLDER=str(files))
        while spent < seconds and not finding:  # libFuzzer goes by the clock, and the machine may be busy.
            result = run([program, f"-max_total_time={int(seconds - spent) + 1}", "-timeout=60", "-max_len=2048",
                          "-verbosity=0", "-print_funcs=0", "-print_final_stats=1", f"-artifact_prefix={corpus}-",
                          corpus])
            inputs += sum(map(int, re.findall(r"number_of_executed_units: *(\d+)", result.err)))
            spent += result.cpu
            finding = f"and this finding (exit status {result.status}):\n{result.err}" if result.status else ""
    print(f"{name}: {inputs} inputs in {spent / 60:.1f} CPU minutes,", finding or "no finding", flush=True)
    return not finding


sys.exit(not all([fuzz(Path(sys.argv[1]), int(sys.argv[2]), name) for name in sys.argv[3:] or SOURCES]))
