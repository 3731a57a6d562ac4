"""Results as GitHub Actions workflow commands, which appear on the lines of a pull request."""

from pacproof.report.terminal import place
from pacproof.results import Result
from pacproof.runtime.errors import InputError, Span


def result_annotation(result: Result) -> str:
    level = "error" if result.status == 1 else "warning"
    message = "\n".join([result.title or result.id, *result.lines])
    return _annotation(level, result.span, f"pacproof: {result.label}", message)


def error_annotation(error: InputError) -> str:
    return _annotation("error", error.span, "pacproof: bad input", error.message)


def _annotation(level: str, span: Span | None, title: str, message: str) -> str:
    where = {"file": place(Span(span.file)), "line": span.line, "col": span.column} if span else {}
    properties = {key: _escaped(str(part), ":,") for key, part in {**where, "title": title}.items() if part}
    return f"::{level} {','.join(f'{key}={text}' for key, text in properties.items())}::{_escaped(message)}"


def _escaped(text: str, also: str = "") -> str:
    return "".join(f"%{ord(letter):02X}" if letter in f"%\r\n{also}" else letter for letter in text)
