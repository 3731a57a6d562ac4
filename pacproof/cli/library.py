"""`pacproof library`."""

from pathlib import Path

from pacproof.cli.flags import Json, Timeout
from pacproof.runtime.errors import InputError


def run(*words: str, file: Path | None = None, timeout: Timeout = 60, json: Json = False) -> int:
    """List, search and show the library's results.

    Parameters
    ----------
    words
        Nothing, or `list`, for every result; `search WORD...` for those that have every word in a name,
        title, source or formula; `show NAME` for one, with its givens and what it rests on.
    file
        Look in this .pac file, and not in the bundled ones.
    """
    from pacproof.bounds import catalog
    from pacproof.bounds.checked import verdict_of
    from pacproof.report.library import print_results, print_statement

    action, *rest = words if words and words[0] in ("list", "search", "show") else ("search", *words)
    if action != "show":
        print_results(catalog.search(rest, file), json=json)
        return 0
    if len(rest) != 1:
        raise InputError("show takes one name, such as `pacproof library show hoeffding_lemma`")
    statement = catalog.result_named(rest[0], file)
    result = verdict_of(statement, timeout)
    print_statement(statement, result, json=json)
    return result.status
