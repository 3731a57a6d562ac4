"""The `% pacproof:` comments, cut into directives."""

import re
from collections.abc import Callable

from pacproof.papers.tex.document import Comment
from pacproof.papers.tex.tokens import Token, Tokens, tokenize
from pacproof.runtime.errors import suggestion

ABOUT_SCOPE = ("given", "int", "real", "function", "read", "forget", "log", "slash", "argument", "naturals")
ABOUT_STEP = ("by", "cases", "induction", "cite", "skip", "assume")
AS = "as"  # the one token between the two sides of a `read`

_NEXT = re.compile(r"(?<!\\);(?=\s*(?:[a-z]{2,}\b|$))")
_KEYWORD = re.compile(r"\s*(\w*)\s*")
_WORDS = re.compile(r"(?<=\s)(for(?: all| every| any| each)?|and|or|if|where|as)(?=\s)(?![^{}]*\})")
_SYNONYMS = {"cited": "cite", "integer": "int"}


def directives(comment: Token, expanded: Callable[[Tokens], list[Token]]) -> list[Comment]:
    """A comment holds directives between semicolons. A source or a reason runs to its end."""
    found, start, text = [], 1, comment.text.rstrip()
    while head := _KEYWORD.match(text, start):
        keyword = _SYNONYMS.get(head[1].lower(), head[1].lower())
        is_free_text = keyword in ("cite", "skip")
        following = None if is_free_text else _NEXT.search(text, head.end())
        place = comment._replace(column=comment.column + head.start(1))
        body = text[head.end() : following.start() if following else None]
        if keyword not in (known := (*ABOUT_SCOPE, *ABOUT_STEP)) and (keyword or body):
            hint = suggestion(keyword, known) or f"; the words are {', '.join(known)}"
            raise place.error(f"unknown comment {keyword or body!r}{hint}")
        if keyword in ("by", "cases", "induction", "cite") and not body:
            raise place.error(f"{keyword} needs something after it")
        if keyword:
            tokens = [] if is_free_text else _formula(body, place, comment.column + head.end(), expanded)
            found.append(Comment(keyword, body.strip(), place, tokens))
        if following is None:
            break
        start = following.end()
    return found


def _formula(text: str, place: Token, column: int, expanded: Callable[[Tokens], list[Token]]) -> list[Token]:
    r"""Dollar signs are optional, and "for all" needs no \text."""
    tokens, done = list[Token](), 0
    for word in [*_WORDS.finditer(text), None]:
        plain = tokenize(text[done : word.start() if word else None], place.file, place.line, column + done)
        tokens += expanded([token for token in plain if token.text != "$"])
        if word and word[0] == AS:
            tokens.append(place._replace(text=AS, column=column + word.start()))
        elif word:
            tokens += tokenize(rf"\text{{ {word[0]} }}", place.file, place.line, column + word.start())
        done = word.end() if word else done
    return tokens
