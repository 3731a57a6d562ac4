"""Theorems and proofs that are marked only by their first words, as in "**Lemma 2.** Let ..."."""

from pacproof.papers.tex.document import (
    Block,
    Environment,
    Heading,
    Math,
    Paragraph,
    Part,
    Word,
    plain_text,
)
from pacproof.papers.tex.vocabulary import STANDARD, kind_of

_ENDS = ("∎", "□", "■", "◻", "QED", r"$\square$", r"$\blacksquare$", r"$\Box$", r"$\qed$")
_CONTINUES = ("then", "where", "moreover", "furthermore", "in", "for", "and", "if")


def find_environments(blocks: list[Block]) -> None:
    """Make environments of them, in place. A statement is one paragraph; a proof runs to its end mark."""
    found: list[Block] = []
    current: Environment | None = None
    for block in blocks:
        if (begun := _begun(block)) is not None:
            current = begun
            found.append(begun)
        elif current and _belongs(block, current):
            current.body.append(block)
        else:
            current = None
            found.append(block)
        if current and isinstance(block, Paragraph) and any(part.text in _ENDS for part in block.parts[-2:]):
            current = None
    blocks[:] = found


def _begun(block: Block) -> Environment | None:
    if isinstance(block, Heading) and (
        block.level >= 3 or (block.title[1:] and block.title[1].text.isdecimal())
    ):
        title = block.title
        if (begun := _caption([*title, Word(".", block.span)])) and len(title) <= begun[1]:
            begun[0].labels += block.labels
            return begun[0]
    if isinstance(block, Paragraph) and (begun := _caption(block.parts)):
        environment, length = begun
        environment.body += [Paragraph(block.parts[length:])] * (length < len(block.parts))
        return environment
    return None


def _caption(parts: list[Part]) -> tuple[Environment, int] | None:
    """The environment that the parts begin, and how many of them its caption takes."""
    texts = [part.text for part in parts[:40]] + [""] * 3
    first = texts[0]
    if not first[:1].isupper() or not (first.lower() in STANDARD or first == "Proof") or first == "Notation":
        return None
    end = 1
    while texts[end].isdecimal() or (texts[end] == "." and texts[end + 1].isdecimal()):
        end += 1
    name, title = plain_text(parts[:end]), list[Part]()
    if texts[end] == "(" and ")" in texts[end:]:
        title, end = parts[end + 1 : texts.index(")", end)], texts.index(")", end) + 1
    elif first == "Proof" and texts[end] in ("of", "sketch"):
        stops = (n for n in range(end, len(texts) - 1) if texts[n] in ".:" and not texts[n + 1].isdecimal())
        title, end = parts[end : (stop := next(stops, end))], stop
    is_marked = texts[end] in (".", ":")
    if not is_marked and not (end > 1 and texts[end][:1].isupper()):
        return None
    return Environment(kind_of(first) or "remark", name, parts[0].span, title), end + is_marked


def _belongs(block: Block, current: Environment) -> bool:
    if isinstance(block, Environment):
        return block.kind in ("list", "aside")
    if isinstance(block, Heading):
        return False
    if current.kind == "proof" or not current.body or not block.parts:
        return True
    first = block.parts[0]
    after_display = (
        isinstance(last := current.body[-1], Paragraph) and bool(last.parts) and _is_display(last.parts[-1])
    )
    return (
        _is_display(first) or first.text[:1].islower() or (after_display and first.text.lower() in _CONTINUES)
    )


def _is_display(part: Part) -> bool:
    return isinstance(part, Math) and bool(part.environment)
