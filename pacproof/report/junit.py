"""Results as JUnit XML, for continuous integration."""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from pacproof.results import Result
from pacproof.runtime.files import write_whole

# An unknown result is an error and not a skip, so that no dashboard shows it as success.
_ELEMENTS = {0: "system-out", 1: "failure", 3: "error"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_junit(results: Iterable[Result], path: Path) -> None:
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
    write_whole(path, f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n')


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
