"""Sentences at and past the stated limits, and the ways by which a sentence reaches the commands."""
from collections.abc import Callable

DEEPEST = 1990


def chain(link: str, count: int, part: str = "P{}") -> str:
    return f" {link} ".join(part.format(i) for i in range(count))


def nest(opening: str, count: int, inside: str, closing: str = ")") -> str:
    return "".join(opening.replace("#", str(i)) for i in range(count)) + inside + closing * count


def variables(count: int) -> str:
    return ", ".join(f"x{i}" for i in range(count))


# Each with a word of the message that refuses it.
PAST: dict[str, tuple[Callable[[], str], str]] = {
    "brackets": (lambda: "(" * 2_000_000 + "P" + ")" * 2_000_000, "2000"),
    "open brackets": (lambda: "(" * 2_000_000, "2000"),
    "negations": (lambda: "~" * 2_000_000 + "P", "2000"),
    "arrows": (lambda: chain("=>", 200_000), "2000"),
    "equivalences": (lambda: chain("<=>", 200_000), "2000"),
    "exclusive ors": (lambda: chain("xor", 200_000), "2000"),
    "quantifiers": (lambda: nest("exists x# ", 200_000, "P(x0)", ""), "2000"),
    "terms": (lambda: "P(" + "F(" * 1_000_000 + "A" + ")" * 1_000_001, "2000"),
    "sums": (lambda: "P(" + chain("+", 200_000, "1") + ")", "2000"),
    "list": (lambda: "P([" + chain(",", 200_000, "A") + "])", "2000"),
    "name": (lambda: "P(" + "A" * 50_000_000 + ")", "100000"),
    "number": (lambda: "P(" + "9" * 1_000_000 + ")", "100000"),
    "exponent": (lambda: "P(1e999999999)", "too large"),
}

WITHIN: dict[str, Callable[[], str]] = {
    "brackets": lambda: nest("(", DEEPEST, "P"),
    "negations": lambda: "~" * DEEPEST + "P",
    "arrows": lambda: chain("=>", DEEPEST),
    "alternation": lambda: nest("P# & (Q# | (", DEEPEST // 2, "R", "))"),
    "crowded levels": lambda: nest("P# <=> Q# => R# xor S# | T# & (", DEEPEST // 6, "R"),
    "300 equivalences": lambda: nest("P# <=> (", 300, "Q"),
    "equivalences": lambda: chain("<=>", DEEPEST),
    "exclusive ors": lambda: chain("xor", DEEPEST),
    "conjunction": lambda: chain("&", 200_000),
    "disjunction": lambda: chain("|", 200_000),
    "witnesses": lambda: f"exists {variables(1900)}. " + chain("&", 1900, "P(x{})"),
    "wide witness": lambda: f"exists {variables(1900)}. P({variables(1900)})",
    "universals": lambda: f"forall {variables(1900)}. " + chain("|", 1900, "P(x{})"),
    "quantifiers": lambda: nest("forall x# exists y# (R(x#, y#) & ", DEEPEST // 3, "Q"),
    "quantified equivalences": lambda: nest("forall x# (P(x#) <=> ", 300, "Q"),
    "terms": lambda: f"P({nest('F(', DEEPEST, 'A')})",
    "growing terms": lambda: f"P(A) & (forall x. P(x) => P({nest('F(', DEEPEST, 'x')}))",
    "equations": lambda: f"forall x. G(x) = {nest('F(', DEEPEST, 'x')}",
    "list": lambda: "P([" + chain(",", DEEPEST, "A{}") + "])",
    "arguments": lambda: "P(" + chain(",", 200_000, "A{}") + ")",
    "name": lambda: "P(" + "A" * 99_000 + ")",
    "sums": lambda: "P(" + chain("+", DEEPEST, "1") + ")",
    "product": lambda: chain("*", DEEPEST, "1e99999") + " > 0",
    "large numbers": lambda: chain("&", DEEPEST, "P({}e99999)"),
    "division by zero": lambda: "1 / 0 = 2 / (1 - 1)",
}

# A command line, then standard input; S stands for the sentence. The files are those of `files`.
ROUTES: dict[str, tuple[list[str], str]] = {
    "ask": (["ask", "Z", "told.kb"], ""),
    "proof": (["run", "asked.kb", "--proof"], ""),
    "check": (["check", "judged.kb"], ""),
    "closed": (["ask", "C(A)", "closed.kb"], ""),
    "to kb": (["convert", "told.kb", "--to", "kb"], ""),
    "to tptp": (["convert", "asked.kb", "--to", "tptp"], ""),
    "to latex": (["convert", "told.kb", "--to", "latex"], ""),
    "cnf": ([], "cnf S\n"),
    "models": ([], "models S\n"),
    "prompt": ([], "S\nask S\nwhy\nlist\n"),
}


def files(sentence: str) -> dict[str, str | bytes]:
    return {"told.kb": sentence, "asked.kb": f"{sentence}\nask {sentence}",
            "judged.kb": f"example Goal(X1): Z\nexample ~Goal(X2)\nhypothesis h: forall u. Goal(u) <=> ({sentence})",
            "closed.kb": f"closed C, P, Q, R\nC(B)\n({sentence}) => C(A)"}
