"""Damaged copies of real inputs, to every reader. Each must give a result or a located refusal.

python benchmarks/fuzz.py [--cases N] [--seed N] [READER...]
"""

import argparse
import json
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from functools import cache, partial
from pathlib import Path

from pacproof.checking.sources import gather
from pacproof.evidence.format import Unreadable, decode, encode
from pacproof.evidence.rechecking import recheck
from pacproof.evidence.settling import settle
from pacproof.finite.dimension.csv_table import read_table
from pacproof.kernel.certificate import Rejected
from pacproof.language.formulas import parse_claim
from pacproof.language.tasks import task_for
from pacproof.logic.latex import to_latex
from pacproof.papers.math.api import elaborate, parse_display, parse_formula, parse_latex_claim
from pacproof.papers.tex.tokens import tokenize
from pacproof.results import Options
from pacproof.runtime.errors import InputError, Span

ROOT = Path(__file__).parents[1]
CPU_SECONDS_A_CASE = 10
# If Python ever compiles this word, a reader has taken its input for code.
MARKER = "fuzz" + "_marker"
ODDITIES = [
    *"\0\r\n\t\"'\\(){}[]^_,;:=-#%$&|?.0∞ε²½−\ufeff\u2028\udc80",
    *["-1", "1e999", "1e-999", "9" * 30, "9" * 5000, "nan", "inf", "true", "null", "[]", "{}", '""', "1.5"],
    *[
        " not ",
        " for all x : int",
        " proof ",
        " begin ",
        " end ",
        " case ",
        "~",
        "->",
        "{}",
        "set(",
        "fun(x : int, ",
    ],
    *["9^9^9^9", "factorial(10^12)", "sum(i, i, 1, 10^15)", "1/0", "0^0", "oo", f"__import__('{MARKER}')"],
]
PROVED_OR_REFUTED = [
    ("(1-eps)^m <= exp(-m*eps)", ["0 < eps < 1", "m >= 1"], ["m"]),
    ("sum(i, i, 1, n) == n*(n+1)/2", ["n >= 1"], ["n"]),
    ("ln(x) <= x/e", ["x > 0"], []),
    ("x^2 > x", ["x > 0"], []),
]
_TOKEN = re.compile(r'"[^"\n]{0,20}"|\\?\w+|\s+|.', re.DOTALL)
_compiled = []


class Hang(BaseException):
    pass


def mutated(text, others, rng):
    tokens, donors = _TOKEN.findall(text), _TOKEN.findall(rng.choice(others))
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        at = rng.randrange(len(tokens) + 1)
        here = slice(at, at + rng.choice([0, 1, 1, 1, 3, 20]))
        alike = [token for token in donors if _kind(token) == _kind("".join(tokens[at : at + 1]))]
        match rng.randrange(8):
            case 0:
                del tokens[here]
            case 1:
                tokens[here] *= rng.choice([2, 2, 150, 3000])
            case 2 | 3:
                tokens[here] = [rng.choice(ODDITIES)]
            case 4:
                start = rng.randrange(len(donors))
                tokens[here] = donors[start : start + rng.randrange(1, 12)]
            case _:  # keeps the shape, and so gets past the grammar
                tokens[at : at + 1] = [rng.choice(alike or donors)]
    return "".join(tokens)[:200_000]


def _kind(token):
    return "digit" if token.isdigit() else "word" if token.isidentifier() else token[:1] * (len(token) > 1)


def _texts(*patterns):
    return [path.read_text(encoding="utf-8") for pattern in patterns for path in sorted(ROOT.glob(pattern))]


@cache
def _claim_lines():
    return _texts("benchmarks/claims/claims.jsonl")[0].splitlines()


def _formulas():
    return [json.loads(line)["claim"] for line in _claim_lines()]


def _latex_formulas():
    return [to_latex(parse_claim(text).claim) for text in _formulas()]


def _notation():
    """Pairs of the manual's examples, as a step and its assumption."""
    terms = re.findall(r"(?m)^\| `([^`]*)` \| `", *_texts("docs/notation.md"))
    return [rf"{a} \le {b} @ {c} = {a}" for a, b, c in zip(terms, terms[1:], terms[5:], strict=False)]


def _proofs():
    return _texts("tests/language/*.pac", "examples/*.pac", "proofs/facts.pac", "proofs/library/online.pac")


def _papers():
    main, macros, part = _texts(*(f"examples/paper/{name}.tex" for name in ("paper", "macros", "agnostic")))
    return [macros + re.sub(r"\\input\{\w+\}", "", text) for text in (main, part)]


def _notes():
    page = "# Notes\n\n<!-- pacproof: given x > 0; int m -->\n\n$$\n{}\n$$\n\n> ```math\n> {}\n> ```\n"
    return [page.format(formula, formula) for formula in _latex_formulas()]


@cache
def _certificates():
    tasks = [task_for(parse_claim(*claim)) for claim in PROVED_OR_REFUTED]
    return {encode(settle("", task, False, Options()).evidence).decode(): task for task in tasks}


def _formula(parse, text, *_):
    claim = parse(text).claim
    return str(claim), to_latex(claim)


def _latex(text, *_):
    return [(str(reading.claim), to_latex(reading.claim)) for reading in parse_latex_claim(text)[0].general]


def _step(text, *_):
    claim, *assumed = (list(tokenize(part, "step")) for part in text.split("@"))
    try:
        assumptions = list(map(parse_formula, assumed))
        found = [elaborate(link.formula, assumptions) for link in parse_display(claim) if link.formula]
    except InputError as error:  # in a paper, the place is that of the step
        raise InputError(error.message, Span("step")) from None
    return [reading.latex(reading.claim) for each in found for reading in each.general]


def _file(suffix, read, text, _, folder):
    path = folder / f"input{suffix}"
    path.write_bytes(text.encode(errors="surrogateescape"))
    return read(path)


def _checkable(path):
    return [str(statement.claim) for statement in gather([path], allow_empty=True).statements]


def _certificate(text, original, _):
    return recheck(_certificates()[original], False, decode(text.encode(errors="surrogateescape")), 1)


# A name: its clean inputs, and what reads one.
READERS = {
    "formula": (_formulas, partial(_formula, parse_claim)),
    "latex": (_latex_formulas, _latex),
    "notation": (_notation, _step),
    "pac": (_proofs, partial(_file, ".pac", _checkable)),
    "jsonl": (_claim_lines, partial(_file, ".jsonl", _checkable)),
    "toml": (partial(_texts, "specs/**/*.toml"), partial(_file, ".toml", _checkable)),
    "tex": (_papers, partial(_file, ".tex", _checkable)),
    "md": (_notes, partial(_file, ".md", _checkable)),
    "csv": (partial(_texts, "examples/*.csv"), partial(_file, ".csv", read_table)),
    "certificate": (lambda: list(_certificates()), _certificate),
}


@cache
def _watch_for_code():
    def notice(event, arguments):
        if event == "compile" and MARKER in str(arguments[0]):
            _compiled.append(arguments[0])

    sys.addaudithook(notice)


def _hang(*_):
    raise Hang


def outcome(read):
    """ "read", "refused", or what went wrong."""
    _watch_for_code()
    _compiled.clear()
    handler = signal.signal(signal.SIGVTALRM, _hang)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS_A_CASE)
    try:
        read()
        found = "read"
    except InputError as error:
        found = "refused" if error.span else f"no place: {error}"
    except (Unreadable, Rejected):
        found = "refused"
    except (Exception, Hang) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        found = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
    return "ran its input" if _compiled else found


def fuzz(reader, cases, seed):
    """How many inputs were read and refused, and the shortest input for each fault."""
    clean, read = READERS[reader]
    originals, rng, counts, faults = clean(), random.Random(seed), Counter(), {}
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(cases):
            original = rng.choice(originals)
            text = mutated(original, originals, rng)
            found = outcome(partial(read, text, original, Path(folder)))
            counts[found] += 1
            if found not in ("read", "refused"):
                faults[found] = min(faults.get(found, text), text, key=len)
    return counts, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", default=list(READERS))
    parser.add_argument("--cases", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    arguments, is_clean = parser.parse_args(), True
    print(f"{'reader':<12}{'read':>8}{'refused':>9}{'faults':>8}{'CPU s':>8}")
    for reader in arguments.readers:
        started = time.process_time()
        counts, faults = fuzz(reader, arguments.cases, arguments.seed)
        figures = f"{counts['read']:8}{counts['refused']:9}{sum(counts[fault] for fault in faults):8}"
        print(f"{reader:<12}{figures}{time.process_time() - started:8.1f}", flush=True)
        for fault, text in faults.items():
            is_clean = False
            with tempfile.NamedTemporaryFile(prefix=f"fuzz-{reader}-", delete=False) as kept:
                kept.write(text.encode(errors="surrogateescape"))
            print(f"    {fault[:150]}: {kept.name}")
    return int(not is_clean)


if __name__ == "__main__":
    sys.exit(main())
