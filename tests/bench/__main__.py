"""Prints one table of every figure beside its peer and its target."""
from tests.harness import parts


def main() -> None:
    print("| Job | entail | Peer | Target | Met |\n|---|---|---|---|---|")
    for part in parts("tests.bench", "measure"):
        for figure in part.measure():
            met = "yes" if figure.met else "NO"
            print(f"| {figure.job} | {figure.entail} | {figure.peer} | {figure.target} | {met} |", flush=True)


main()
