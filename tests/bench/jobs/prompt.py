"""Long sessions: as many commands as the knowledge base has facts or rules, or a tenth of that."""
from collections.abc import Callable, Iterable

from tests.bench.jobs import Job, Task
from tests.bench.jobs.worlds import PARTS, answers, catalogue, verdict

Commands = list[list[str]]


def session(each: Callable[[int], Commands], count: int, rules: str = PARTS) -> Callable[[int], Task]:
    """Each round ends in a question with `count` answers, in a catalogue of ten parts a round."""
    def make(size: int) -> Task:
        commands = [command for part in range(1, size) for command in each(part)]
        return Task(commands, answers(count), {"parts.pl": rules + catalogue(10 * size)})
    return make


def asked(part: int) -> Commands:
    return [["ask", f"holds(p{part}, x) & inside(x, p0)"]]


def told(part: int) -> Commands:
    return [["tell", f"holds(p{part}, bolt{part})"], ["ask", f"inside(bolt{part}, x) & holds(x, bolt{part})"]]


def undone(part: int) -> Commands:
    return [*told(part), ["undo"], ["ask", f"holds(p{part}, x)"]]


def chained(part: int) -> Commands:
    return [["ask", f"holds(p{part}, x)", "--method", "backward"], ["why"]]


def retracted(size: int) -> Task:
    commands = [command for part in range(50)
                for command in (["retract", f"holds(p{part}, p{3 * part + 1})"], ["ask", f"holds(p{part}, x)"])]
    return Task(commands, answers(2), {"parts.pl": PARTS + catalogue(size)})


def one_by_one(statements: Iterable[str], last: list[str], right: Callable[..., object], start: str) -> Task:
    return Task([*(["tell", text] for text in statements), last], right, {"start.kb": start})


def closed_rules(size: int) -> Task:
    start = "closed Passed, Credit\nPassed(Ada, Course0)\n"
    return one_by_one((f"Passed(x, Course{n}) => Passed(x, Course{n + 1}) & Credit(x, {n})" for n in range(size)),
                      ["ask", "Credit(Ada, 0)"], verdict("entailed"), start)


def hypotheses(size: int) -> Task:
    start = "closed Likes, Friend\nLikes(Ada, N1)\nexample Friend(Ada)\n"
    return one_by_one((f"hypothesis h{n}: Likes(x, N{n}) => Friend(x)" for n in range(size)),
                      ["check", "--hypothesis", "h1"], lambda got: got["hypotheses"][0]["verdict"] == "explains", start)


def loaded(size: int) -> Task:
    files = {f"day{n}.pl": f"sold(day{n}, p{n}).\n" for n in range(size)}
    return Task([*(["load", name] for name in files), ["ask", "sold(x, y)"]], answers(size), beside=files)


def listed(size: int) -> Task:
    return Task([["list"], ["list", "p7"]], lambda got: got["count"] == 4, {"parts.pl": catalogue(size)})


def saved(size: int) -> Task:
    return Task([["set", "--ascii"], ["help", "save"], ["save", "all.kb"]], lambda got: got["saved"] == size + 3,
                {"parts.pl": PARTS + catalogue(size)})


def adopted(size: int) -> Task:
    guess = "hypothesis h: holds(x, y) => Assembly(x)\nexample Assembly(p0)\n"
    return Task([["adopt", "h"]], lambda got: len(got["adopted"]) == 1,
                {"parts.pl": catalogue(size), "guess.kb": "closed Assembly\n" + guess})


JOBS = [
    Job("ask n times", 30, session(asked, 3)),
    Job("tell and ask in turn, n times", 30, session(told, 1)),
    Job("undo after each of n tells", 30, session(undone, 3)),
    Job("why after each of n backward chainings", 30, session(chained, 3, "")),
    Job("retract 50 of n facts, and ask after each", 1000, retracted),
    Job("tell n closed rules, one at a time", 20, closed_rules),
    Job("tell n hypotheses, one at a time", 50, hypotheses),
    Job("load n Prolog files, one at a time", 5, loaded),
    Job("list n facts", 1000, listed),
    Job("save n facts", 1000, saved),
    Job("adopt a hypothesis beside n facts", 1000, adopted),
]
