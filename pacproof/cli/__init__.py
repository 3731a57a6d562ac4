"""The `pacproof` command. Each subcommand is a file whose `run` returns the exit status."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from cyclopts import App, CycloptsError, Parameter

from pacproof.cli.streams import abandon_broken_streams, flush_output, prepare_streams
from pacproof.runtime.errors import InputError, Span
from pacproof.runtime.garbage import collect_rarely

# As shells and sysexits.h have them.
_INTERNAL_ERROR, _INTERRUPTED, _PIPE_CLOSED = 70, 130, 141

# Commands are imported when called, so that `--help` loads no solver.
COMMANDS = {
    "check": "Check proofs, claims, specs and papers.",
    "prove": "Prove or refute one claim.",
    "test": "Test a learner against its (eps, delta) promise.",
    "vc": "Find the VC dimension of a class or a 0/1 table.",
    "learn": "Learn a computable classifier with the universal learner.",
    "bound": "Evaluate or invert a proved sample-size bound.",
    "tighten": "Find the best constant for which a claim holds.",
    "library": "List, search and show the library's results.",
    "laws": "List the kernel's laws.",
    "explain": "Show how a proof hangs together, as a tree.",
    "report": "Write a static site of the checked proofs.",
    "exercise": "List, make and grade exercises.",
}


def _app() -> App:
    app = App(
        name="pacproof",
        help="Formal verification and property testing for PAC learning.",
        default_parameter=Parameter(negative=()),
        result_action="return_value",
    )
    for name, summary in COMMANDS.items():
        app.command(f"pacproof.cli.{name}:run", name=name, help=summary)
    return app


def main(arguments: Sequence[str] | None = None) -> int:
    """No fault ends in 0, 1 or 3, which are verdicts."""
    prepare_streams()
    collect_rarely()
    try:
        status = int(_app()(arguments, exit_on_error=False) or 0)
        flush_output()
        return status
    except CycloptsError:
        _remove_old_reports(sys.argv[1:] if arguments is None else arguments)
        return 2
    except InputError as error:
        return _failed(error)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        abandon_broken_streams()
        return _PIPE_CLOSED
    except OSError as error:
        return _failed(InputError(error.strerror or str(error), Span(str(error.filename or "pacproof"))))
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        cause = f"{type(error).__name__}: {error}"
        _failed(InputError(f"internal error, worth reporting: {cause} (PYTHONDEVMODE=1 shows where)"))
        return _INTERNAL_ERROR


def _remove_old_reports(arguments: Sequence[str]) -> None:
    """A command line that cannot be read is a failed run too, and no green report may outlive one."""
    from pacproof.report.junit import claim
    from pacproof.report.site.folder import Folder

    for option, value in pairwise(part for word in arguments for part in word.split("=", 1)):
        with suppress(InputError, OSError):
            if option == "--junit":
                claim(Path(value))
            elif (arguments[0], option) == ("report", "--out"):
                Folder(Path(value)).clear()


def _failed(error: InputError) -> int:
    from pacproof.report.terminal import print_error

    with suppress(OSError):
        print_error(error)
    abandon_broken_streams()
    return 2
