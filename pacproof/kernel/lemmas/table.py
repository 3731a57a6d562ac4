"""How lemmas are listed."""

from collections.abc import Callable
from dataclasses import dataclass

from pacproof.kernel.certificate import require
from pacproof.logic.term import Term, all_of, implies, is_whole


@dataclass(frozen=True)
class Lemma:
    words: str
    instance: Callable[..., Term]


class Table(dict[str, Lemma]):
    def lemma(self, words: str) -> Callable[[Callable[..., Term]], Callable[..., Term]]:
        """A decorator that lists a function under its own name."""

        def enter(instance: Callable[..., Term]) -> Callable[..., Term]:
            self[instance.__name__] = Lemma(words, instance)
            return instance

        return enter


def when(conditions: list[Term], *conclusions: Term) -> Term:
    return implies(all_of(*conditions), all_of(*conclusions))


def count(term: Term, most: int = 64) -> int:
    require(is_whole(term) and 1 <= term.value <= most, f"expected a whole number from 1 to {most}")
    return int(term.value)
