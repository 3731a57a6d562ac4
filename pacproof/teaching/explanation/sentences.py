"""What an explanation is made of. The terminal and the site each write it in their own way."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TypeAlias

from pacproof.logic.term import TRUE, Term, all_of


@dataclass(frozen=True)
class Mention:
    """A result of the library, which the site links to."""

    id: str
    title: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.id} (“{self.title}”)" if self.title else self.id


Words: TypeAlias = tuple[str | Term | Mention, ...]
_TAKE_ANY = "Take any "


@dataclass(frozen=True)
class Sentence:
    """Something that is done, and the formula that it gives."""

    words: Words
    gives: Term | None = None

    def __str__(self) -> str:
        return "".join(map(str, self.words)) + ("." if self.gives is None else f": {self.gives}")


@dataclass(frozen=True)
class Explanation:
    """`conditions` are the side conditions of its sentences, and `laws` the kernel's that they speak of."""

    sentences: tuple[Sentence, ...]
    conditions: tuple[Term, ...] = ()
    laws: tuple[str, ...] = ()


def listed(items: Iterable[str | Term | Words]) -> Words:
    """a, b and c."""
    parts: Sequence[Words] = [item if isinstance(item, tuple) else (item,) for item in items]
    joints = ["", *[", "] * (len(parts) - 2), " and "]
    return tuple(word for joint, part in zip(joints, parts, strict=False) for word in (joint, *part))


def taking(variable: Term, assumption: Term) -> Words:
    if assumption.op == "in" and assumption.args[0] is variable:
        return (_TAKE_ANY, assumption)
    return (_TAKE_ANY, variable, *(() if assumption is TRUE else (" with ", assumption)))


def joined(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    """Several variables are taken in one breath, and nothing is said twice."""
    said: list[Sentence] = []
    for is_taking, run in groupby(sentences, lambda one: one.words[:1] == (_TAKE_ANY,)):
        own = list(run)
        said += [Sentence((_TAKE_ANY, *listed(one.words[1:] for one in own)))] if is_taking else own
    return tuple(dict.fromkeys(said))


def merged(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Formulas that come from one place are given together."""
    for words, run in groupby(sentences, lambda one: one.words):
        own = list(run)
        formulas = [one.gives for one in own if one.gives is not None]
        is_source = str(words[0]).startswith(("Apply ", "By step", "By the")) and len(formulas) > 1
        yield from [Sentence(words, all_of(*formulas))] if is_source else own
