"""The manual's console sessions, and the worked examples, against the built program."""
import os
import re
import subprocess
import unittest
from pathlib import Path

from tests.harness import ENTAIL, ROOT, entail, folder

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("**/*.md"))]


def sessions(page):
    """Each ```console block, as commands with their output. `> ` lines go on with a command."""
    for block in re.findall(r"^```console\n(.*?)^```", page, re.M | re.S):
        steps = []
        for line in block.splitlines():
            if line.startswith("$ "):
                steps.append([line[2:], []])
            elif not steps[-1][1] and steps[-1][0].endswith(("\\", "|")):
                steps[-1][0] += "\n" + line
            elif not steps[-1][1] and (line == ">" or line.startswith("> ")):
                steps[-1][0] += "\n" + line[2:]
            else:
                steps[-1][1].append(line)
        yield steps


def matches(expected, output):
    """`...` stands for any lines, or inside a line for any text."""
    lines = [line.rstrip() for line in output.rstrip().splitlines()]
    reached = {0}
    for wanted in "\n".join(expected).rstrip().splitlines():
        if wanted.strip() == "...":
            reached = set(range(min(reached, default=len(lines) + 1), len(lines) + 1))
        else:
            pattern = re.compile(".*".join(map(re.escape, wanted.rstrip().split("..."))))
            reached = {at + 1 for at in reached if at < len(lines) and pattern.fullmatch(lines[at])}
    return len(lines) in reached


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def links(page):
    """Each link within the project, as its file and the heading that it names, if any."""
    for path, heading in re.findall(r"\]\(([^():#]*)#?([^():]*)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        yield (page.parent / path).resolve() if path else page, heading


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def shell(command, cwd, last_status):
    path = f"{Path(ENTAIL).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(["bash", "-c", f"(exit {last_status}); {command}"], cwd=cwd, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          env={**os.environ, "PATH": path}, timeout=120)


class Docs(unittest.TestCase):
    def test_dots_stand_for_lines_or_text(self):
        for expected, output, holds in [
            (["a", "b"], "a\nb\n", True), (["a"], "a\nb\n", False), (["a", "..."], "a\n", True),
            (["...", "c"], "a\nb\nc\n", True), (["a...d"], "abcd\n", True), (["a...d"], "a\nd\n", False),
            (["x", "..."], "a\n", False), ([], "", True), ([], "a\n", False),
        ]:
            self.assertEqual(matches(expected, output), holds, (expected, output))

    def test_console_blocks(self):
        """A page runs in a stand-in for the project's root, so what it writes is not left there."""
        ran = 0
        for page in PAGES:
            with folder({"build/.keep": ""}) as root:
                (root / "build" / "entail").symlink_to(ENTAIL)
                for name in ["kb", "docs", "tests"]:
                    (root / name).symlink_to(ROOT / name)
                for steps in sessions(page.read_text()):
                    status = 0
                    for command, expected in steps:
                        done = shell(command, root, status)
                        status = done.returncode
                        ran += 1
                        with self.subTest(page=page.name, command=command):
                            self.assertTrue(matches(expected, done.stdout), "it printed:\n" + done.stdout)
        self.assertGreater(ran, 0)

    def test_links_resolve(self):
        for page in PAGES:
            for target, heading in links(page):
                with self.subTest(page=page.name, target=target.name):
                    self.assertTrue(target.exists())
                    if heading:
                        self.assertIn(heading, anchors(target))

    def test_the_readme_lists_every_page(self):
        listed = {target for target, _ in links(PAGES[0])}
        self.assertEqual([page.name for page in PAGES[1:] if page not in listed], [])

    def test_worked_examples(self):
        examples = sorted((ROOT / "kb").glob("*.kb"))
        self.assertTrue(examples)
        for example in examples:
            with self.subTest(example=example.name):
                done = entail("run", example, "--timeout", "60")
                self.assertEqual(done.status, 0, done.out + done.err)
