"""Results as JUnit XML, for continuous integration."""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from pacproof.results import Result
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.files import read_bytes, write_whole

# An unknown result is an error and not a skip, so that no dashboard shows it as success.
_ELEMENTS = {0: "system-out", 1: "failure", 3: "error"}
_OURS = re.compile(rb'<\?xml [^>]*>\s*<testsuites>\s*<testsuite name="pacproof"')
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def claim(path: Path) -> None:
    """Before a run, refuse a file that is not our report. One that is must not outlive a failed run."""
    if not path.exists():
        return
    head = read_bytes(path, followed=False)[:200] if path.is_file() else None
    is_placeholder = head == b"" and (path.suffix.lower() in ("", ".xml") or path.stem == "tmp")
    if not (is_placeholder or _OURS.match(head or b"")):
        cause = "--junit would replace this file, which is not a report that pacproof wrote"
        raise InputError(f"{cause}; name another, such as report.xml", Span(str(path)))
    path.resolve().unlink()


def write_junit(results: Iterable[Result], path: Path) -> None:
    claim(path)
    suites = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(suites, "testsuite", name="pacproof")
    seconds = 0.0
    for result in results:
        suite.append(_case(result))
        seconds += result.seconds
    failures, errors = (str(len(suite.findall(f"*/{_ELEMENTS[status]}"))) for status in (1, 3))
    suite.attrib |= {
        "tests": str(len(suite)),
        "failures": failures,
        "errors": errors,
        "time": f"{seconds:.3f}",
    }
    ElementTree.indent(suites)
    text = _NOT_XML.sub("�", ElementTree.tostring(suites, encoding="unicode"))
    write_whole(
        path.resolve() if path.is_symlink() else path, f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'
    )


def _case(result: Result) -> ElementTree.Element:
    group = Path(result.span.file).stem if result.span else result.leg
    case = ElementTree.Element("testcase", classname=group, name=result.id, time=f"{result.seconds:.3f}")
    if result.span:
        case.attrib |= {"file": result.span.file, "line": str(result.span.line)}
    outcome = ElementTree.SubElement(case, _ELEMENTS[result.status])
    outcome.text = "\n".join([result.label, *result.lines])
    if not result.ok:
        outcome.attrib |= {"type": result.label, "message": ": ".join([result.label, *result.lines[:1]])}
    return case
