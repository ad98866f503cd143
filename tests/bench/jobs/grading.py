"""`grade`, along each of its dimensions. The answers are right or wrong by construction."""
import random
from collections.abc import Sequence

from tests.bench.jobs import Job, Task

PEANO = ("Plus(Zero, x) = x\nPlus(S(x), y) = S(Plus(x, y))\n"
         "Times(Zero, x) = Zero\nTimes(S(x), y) = Plus(y, Times(x, y))\n")
ATTRIBUTES = "attribute Size: small, large\nattribute Colour: red, green\n"
HYPOTHESES = [("Size(x, small)", 1), ("¬Size(x, large)", 1), ("Colour(x, red)", 0)]


def graded(exercise: str, answers: Sequence[tuple[str, int]]) -> Task:
    files = {f"{number}.kb": text for number, (text, _) in enumerate(answers)}
    return Task([["grade", "exercise.kb", *files]],
                lambda got: [one["score"] for one in got["submissions"]] == [score for _, score in answers],
                beside={"exercise.kb": exercise, **files})


def examples(count: int) -> str:
    kinds = [(size, colour) for size in ["small", "large"] for colour in ["red", "green"]]
    return ATTRIBUTES + "".join(
        f"example {'¬' * (size == 'large')}Fits(E{i}): Size(E{i}, {size}) ∧ Colour(E{i}, {colour})\n"
        for i in range(count) for size, colour in [kinds[i % 4]])


def beside_equations(size: int) -> Task:
    rng = random.Random(size)
    answers = [(f"hypothesis h: Fits(x) ⇔ {body}\n".replace("(x", f"(x{i}")
                + f"b: S = {{⟨small, ?⟩}}, G = {{⟨{place}, ?⟩}}\n", score + (place == "small"))
               for i in range(size) for (body, score), place in [(rng.choice(HYPOTHESES), rng.choice(["small", "?"]))]]
    return graded(PEANO + examples(4) + "task h explains\ntask b boundaries\n", answers)


def many_examples(size: int) -> Task:
    return graded(examples(size) + "task h explains\n",
                  [(f"hypothesis h: ∀x Fits(x) ⇔ {body}\n", score) for body, score in HYPOTHESES])


def many_sentences(size: int) -> Task:
    exercise = "".join(f"task t{i} equivalent: ∀x Kind{i}(x) ⇒ Thing(x)\n" for i in range(size))
    return graded(exercise, [("".join(f"t{i}: ∀x {form.format(i)}\n" for i in range(size)), score) for form, score in
                             [("¬Kind{}(x) ∨ Thing(x)", size), ("Kind{}(x) ∧ Thing(x)", 0)]])


def many_proofs(size: int) -> Task:
    exercise = "".join(f"P{i}(A)\nP{i}(x) ⇒ Q{i}(x)\ntask t{i} proves: Q{i}(A)\n" for i in range(size))
    proof = "proof t{0}:\n1. P{0}(A)\n2. ¬P{0}(x) ∨ Q{0}(x)\n3. ¬Q{0}(A)\n4. Q{0}(A) from 1, 2\n5. [] from 3, 4\n"
    return graded(exercise, [("".join(proof.format(i) for i in range(size)), size)])


def long_proof(size: int) -> Task:
    exercise = "P0(A)\n" + "".join(f"P{i}(x) ⇒ ∃y P{i + 1}(y)\n" for i in range(size)) + f"task t proves: ∃x P{size}(x)"
    steps = "".join(f"{2 * i + 2}. ¬P{i}(x) ∨ P{i + 1}(K{i})\n"
                    f"{2 * i + 3}. P{i + 1}(K{i}) from {2 * i + 1}, {2 * i + 2}\n" for i in range(size))
    return graded(exercise, [(f"proof t:\n1. P0(A)\n{steps}goal: {sign}P{size}(x)\nend: ⊥ from {2 * size + 1}, goal\n",
                              score) for sign, score in [("¬", 1), ("", 0)]])


JOBS = [
    Job("grade, n submissions with Peano's equations in the background", 15, beside_equations),
    Job("grade, hypotheses about n examples", 100, many_examples),
    Job("grade, n sentences", 10, many_sentences),
    Job("grade, n proofs", 10, many_proofs),
    Job("grade, a right and a wrong proof with n Skolem names", 10, long_proof),
]
