"""Exercises are proof files with holes. The bundled ones are exercises/LEVEL/NN_name.pac."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from pacproof.language.document import Document, Prose, Statement
from pacproof.language.pac import Loader
from pacproof.runtime.errors import InputError, suggestion
from pacproof.runtime.files import bundled, read_text

LEVELS = ("easy", "medium", "hard", "structure")


def goals_of(document: Document) -> list[Statement]:
    """The theorems that a student has to finish."""
    return [one for one in document.statements if one.lacks_given or any(step.hole for step in one.steps)]


def offered(document: Document, goal: Statement) -> dict[str, Statement]:
    """The results that a proof of the goal may use: those before it that are not false on purpose."""
    earlier = takewhile(lambda item: item is not goal, document.scope.values())
    return {item.id: item for item in earlier if isinstance(item, Statement) and not item.expect}


@dataclass(frozen=True)
class Exercise:
    path: Path

    @cached_property
    def document(self) -> Document:
        return Loader().load(self.path)

    @property
    def name(self) -> str:
        return self.path.stem.partition("_")[2]

    @property
    def level(self) -> str:
        return self.path.parent.name

    @property
    def goals(self) -> list[Statement]:
        return goals_of(self.document)

    @property
    def title(self) -> str:
        return self.goals[-1].title

    @property
    def task(self) -> str:
        return "\n\n".join(item.text for item in self.document.items if isinstance(item, Prose))

    @property
    def tools(self) -> list[Statement]:
        """The results that its own file offers, and those of the library that its task names."""
        named = set(re.findall(r"\w+", self.task))
        results = offered(self.document, self.goals[0]).values()
        return [one for one in results if one in self.document.items or one.id in named]

    @property
    def source(self) -> str:
        return read_text(self.path)

    @property
    def solved(self) -> Document:
        return Loader().load(self.solution_path)

    @property
    def solution_path(self) -> Path:
        return self.path.parent.with_name("solutions") / self.level / self.path.name

    @property
    def solution(self) -> str:
        return read_text(self.solution_path)


def bundled_exercises() -> list[Exercise]:
    """From easy to hard, and then those on the structure of proofs."""
    folder = bundled("exercises")
    return [Exercise(path) for level in LEVELS for path in sorted((folder / level).glob("*.pac"))]


def find_exercise(name: str) -> Exercise:
    """By its name, or by its number in the list."""
    exercises = bundled_exercises()
    for number, exercise in enumerate(exercises, 1):
        if name in (exercise.name, str(number), exercise.path.stem):
            return exercise
    hint = suggestion(name, [exercise.name for exercise in exercises]) or "; see `pacproof exercise list`"
    raise InputError(f"no exercise is named {name}{hint}")
