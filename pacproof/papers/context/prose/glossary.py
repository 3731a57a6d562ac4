"""Nouns that stand for letters: after "the rewards $r_t$", "the rewards are positive" is about r."""

import re
from collections.abc import Callable, Iterator

from pacproof.papers.context.names import is_name, subject_of
from pacproof.papers.context.prose.describing.leftovers import COUNTED
from pacproof.papers.context.prose.phrases import Formula, Phrase
from pacproof.papers.math.api import for_each, head, letters, members
from pacproof.papers.math.syntax import DOTS, Relation, items
from pacproof.papers.tex.document import Document, Math, Paragraph, Part, Word, walk
from pacproof.runtime.errors import Span

_SUBJECT = re.compile(
    r"(?:\b(?:the|each|every|all(?: the)?) |(?:^|(?<=and )|(?<=that ))(?=[a-z]+s ))((?:[a-z]+ )??[a-z]{3,})"
    r"(?= (?:is|are|lies?|takes?|falls?|belongs?|has|have|(?:does not |never )?exceeds?) (?![SD]\d))"
)
_BOUND = re.compile(
    r"(?:(?<=at most )|(?<=at least )|(?<=than )|(?<=exceed )|(?<=exceeds )|(?<=bounded by ))"
    r"the ((?:[a-z]+ )??[a-z]{3,})(?= [,;:](?! [TS])| and | in (?:magnitude|absolute|norm)|$)"
)
_NAMED_AFTER = re.compile(
    r"(?:(?:be|is|denotes?|for) (?:the|an?)|the) ((?:[a-z]+ )??[a-z]+) (?:[.,;]|and)(?: |$)"
)
_IN_AN_EVENT = re.compile(
    r"(?<=event that )(no|every) (?:sample |training |data )?([a-z]{4,}) (?:lies|falls|lands|is) in (T\d+)\b"
)
_NAMING = ("be", "is", "denote", "denotes", "for", "the")
_NEAR = 30  # lines
_MOST_USES = 40


class Glossary:
    def __init__(self, document: Document, read: Callable[[Math], Formula]) -> None:
        self._read = read
        self._uses: dict[tuple[str, str], list[Math]] = {}  # by file and noun
        for block in walk(document.body):
            parts = block.parts if isinstance(block, Paragraph) else []
            for position, part in enumerate(parts):
                if isinstance(part, Math) and not part.environment:
                    for noun in _nouns(
                        parts[max(position - 2, 0) : position], parts[position + 1 : position + 6]
                    ):
                        self._uses.setdefault((part.opener.file, _stem(noun)), []).append(part)
        self._subjects: dict[tuple[str, str], list[Formula]] = {}

    def resolve(self, phrase: Phrase, span: Span) -> None:
        """Put a mark after each such noun, if its file gives it to one letter only."""

        def marked(found: re.Match[str]) -> str:
            is_object = re.search(r"\b(?:of|in|on|to|for|by|from|over) $", found.string[: found.start()])
            if (is_object and found.re is _SUBJECT) or not (
                subjects := self._named((span.file, _stem(found[1])))
            ):
                return found[0]
            nearest = min(subjects, key=lambda each: abs(each.math.span.line - span.line))
            if found.re is _BOUND and abs(nearest.math.span.line - span.line) > _NEAR:
                return found[0]
            phrase.formulas.append(nearest)
            return f"{found[0]} T{len(phrase.formulas) - 1}"

        def stated(found: re.Match[str]) -> str:
            subjects, where = self._named((span.file, _stem(found[2]))), phrase.formula(found[3]).expr
            listed = members(subjects[0].expr) if len(subjects) == 1 and subjects[0].expr else []
            if where is None or len(listed) != 1 or listed[0][2] is None:
                return found[0]
            (term, index, condition), sign = listed[0], r"\in" if found[1] == "every" else r"\notin"
            return phrase.made(for_each(index, condition, Relation((term, where), (sign,))), found[3])

        phrase.text = _BOUND.sub(marked, _SUBJECT.sub(marked, _IN_AN_EVENT.sub(stated, phrase.text)))

    def letters_named(self, text: str, span: Span) -> frozenset[str]:
        """Those that the nouns after "the" stand for."""
        nouns = {
            noun
            for found in re.finditer(r"\bthe (?=([a-z]+)(?: ([a-z]+))?)", text)
            for noun in found.groups("")
        }
        subjects = (each for noun in nouns for each in self._named((span.file, _stem(noun))))
        return frozenset(
            name for each in subjects if each.expr for item in items(each.expr) if (name := head(item))
        )

    def _named(self, key: tuple[str, str]) -> list[Formula]:
        if key not in self._subjects:
            found, heads = list[Formula](), set[str | None]()
            for math in self._uses.get(key, ())[:_MOST_USES]:
                expr = self._read(math).expr
                subject = subject_of(expr) if expr else None
                names = [item for item in items(subject) if item != DOTS] if subject else []
                if subject and names and all(map(is_name, names)):
                    found.append(Formula(math, letters(subject), subject))
                    heads.update(map(head, names))
            self._subjects[key] = found if len(heads) == 1 else []
        return self._subjects[key]


def _nouns(before: list[Part], after: list[Part]) -> Iterator[str]:
    """The "size" and the "step size" of "the step size h", and the noun of "let h be the step size"."""
    words = [part.text if isinstance(part, Word) else "" for part in before]
    is_verb = words[:1] in (["we"], ["We"]) or bool(
        after and isinstance(after[0], Word) and COUNTED.match(f"T0 {after[0].text}")
    )
    if words and words[-1] and not is_verb:  # "draw n points"
        yield from {words[-1], " ".join(words).strip()}
    if after and isinstance(after[0], Word) and after[0].text in _NAMING:
        named = _NAMED_AFTER.match(" ".join(part.text if isinstance(part, Word) else "$" for part in after))
        yield from named.groups() if named else ()


def _stem(noun: str) -> str:
    noun = noun.lower()
    return noun[:-2] if noun.endswith("sses") else noun if noun.endswith("ss") else noun.removesuffix("s")
