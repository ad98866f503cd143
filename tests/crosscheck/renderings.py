"""Results as pdflatex, Graphviz and a real browser read them."""
import html
import json
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from tests.harness import ROOT, entail, folder, run

NAME = '<b>&"\\input{x}$_^%#~ é漢'
QUOTED = "'" + NAME.replace("\\", "\\\\") + "'"
LETTERS = "".join(letter for letter in map(chr, [*range(0xA1, 0x500), *range(0x2070, 0x2300)])
                  if unicodedata.category(letter)[0] in "LNS")
FILES: dict[str, str | bytes] = {
    "odd.kb": f"""P({QUOTED})
                  ∀x P(x) ⇒ Q(x)
                  example G({QUOTED}): P({QUOTED})
                  example ¬G(B): ¬P(B)
                  hypothesis {QUOTED}: ∀x G(x) ⇔ P(x)""",
    "letters.kb": f"P('{LETTERS}')\nR('{'long ' * 5000}')",
}
RESTAURANT = str(ROOT / "kb" / "restaurant.kb")
COMMANDS = [
    ["ask", "Q(x)", "odd.kb", "--proof"], ["check", "odd.kb"], ["ask", f"¬R({QUOTED})", "odd.kb"],
    ["ask", "∃x, y P(x) ∧ R(y)", "letters.kb", "--proof"], ["help"],
    ["check", RESTAURANT], ["eliminate", RESTAURANT, "--proof"], ["compare", "h1", "h2", RESTAURANT],
    ["cnf", "∀x P(x) ⇔ ∃y R(x, y)", "--trace"], ["unify", "P(x, F(x))", "P(A, y)", "--trace"],
    ["models", "A ⊕ B ⇒ C"],
    ["grade", *(str(ROOT / "kb" / "exercises" / f"kinship{kind}.kb") for kind in ("", ".right", ".wrong"))],
    *(["run", str(example), "--proof"] for example in sorted((ROOT / "kb").glob("*.kb"))),
]

# The page allows no script, so a page around it looks at it through a frame.
PROBE = """<iframe src="page.html" width="900" height="700" onload="probe(this.contentDocument)"></iframe>
<pre></pre><script>
function probe(page) {
  const folds = [...page.querySelectorAll('details')];
  folds.forEach(fold => fold.open = true);
  const focused = summary => (summary.focus(), page.activeElement === summary);
  const fits = text => text.getBBox().width <= text.parentNode.firstChild.getBBox().width;
  document.querySelector('pre').textContent = JSON.stringify({
    text: page.body.innerText,
    faults: Object.entries({
      'markup from a name': page.querySelector('b b, td b, pre b, h1 b, summary b, text b'),
      'another file is needed': page.querySelector('[src], link, [href]:not([href^="#"])'),
      'a link leads nowhere': [...page.links].some(link => !page.querySelector(link.hash)),
      'a fold cannot take the focus': !folds.every(fold => focused(fold.firstElementChild)),
      'the page scrolls sideways': page.documentElement.scrollWidth > 900,
      'text leaves its box': ![...page.querySelectorAll('g text')].every(fits),
    }).filter(fault => fault[1]).map(fault => fault[0])});
}</script>"""


def browse(home: Path) -> tuple[str, list[str]]:
    (home / "probe.html").write_text('<meta charset="utf-8">' + PROBE)
    flags = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
             "--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom").split()
    done = run([shutil.which("chromium") or "chromium", *flags, *["--no-sandbox"][:os.geteuid() == 0],
                f"--user-data-dir={home}/profile", (home / "probe.html").as_uri()])
    seen = json.loads(html.unescape(re.findall(r"<pre>(.*?)</pre>", done.out, re.S)[0]))
    return seen["text"], seen["faults"]


def faults(home: Path, command: list[str], in_browser: bool) -> Iterator[str]:
    for option, file in [("--latex", "page.tex"), ("--dot", "page.dot"), ("--html", "page.html")]:
        made = entail(*command, option, cwd=home)
        (home / file).write_text(made.out)
        if made.status == 2:
            yield made.err
    typeset = run(["pdflatex", "-halt-on-error", "-no-shell-escape", "page.tex"], cwd=home)
    if typeset.status != 0 or not (home / "page.pdf").exists():
        yield "pdflatex: " + typeset.out[-400:]
    drawn = run(["dot", "-Tsvg", "page.dot"], cwd=home)
    if drawn.status != 0:
        yield "dot: " + drawn.err[-400:]
    shown = {"Graphviz": html.unescape(drawn.out)}
    if in_browser:
        shown["the browser"], found = browse(home)
        yield from found
    for viewer, text in shown.items():
        if "odd.kb" in command and '<b>&"' not in text:
            yield f"{viewer} does not show the name"


def compare() -> Iterator[str]:
    for command in COMMANDS:
        with folder(FILES) as home:
            for fault in faults(home, command, in_browser=command[0] != "run"):
                yield f"{' '.join(command)}: {fault}"
    print(f"renderings: {len(COMMANDS)} results")
