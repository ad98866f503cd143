"""Reading files of the shapes that the `loading` module does not try."""
from tests.bench.jobs import Job, Task


def included(size: int) -> Task:
    parts = {f"part{number}.kb": f"Stage{number}(x) ⇒ Stage{number + 1}(x)\n" for number in range(size)}
    course = "".join(f'include "{name}"\n' for name in parts) + "Stage0(Ada)\n"
    return Task([["ask", "Stage2(Ada)"]], lambda got: got["verdict"] == "entailed", {"course.kb": course}, parts)


JOBS = [Job("ask, with n included files", 9, included)]
