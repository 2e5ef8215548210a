"""The lessons' own exercises, by name."""

from importlib import import_module
from pathlib import Path

from rocedu._course import lessons
from rocedu._course.checker.exercise import Exercise

EXERCISES: dict[str, Exercise] = {}
for file in sorted(Path(lessons.__file__).parent.glob("*/exercises.py")):
    EXERCISES |= import_module(f"{lessons.__name__}.{file.parent.name}.exercises").EXERCISES
