"""The jobs of the breadth benchmark. Each module here lists its own in `JOBS`."""
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Task:
    """Commands, each as its words, on the knowledge base in `files`. Only a single command that the
    command line has can go that way; the rest go through the prompt and the library."""
    commands: Sequence[Sequence[str]]
    right: Callable[[Any], object]  # Of the last command's JSON, judged without entail's help.
    files: Mapping[str, str] = field(default_factory=dict)  # Loaded, in this order.
    beside: Mapping[str, str] = field(default_factory=dict)  # Only written, for the words to name.


@dataclass
class Job:
    name: str  # It starts with the command, and "n" stands for the size.
    usual: int
    make: Callable[[int], Task]
    power: float = 1  # The work that any method needs grows as n to this power.
