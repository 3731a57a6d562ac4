"""`pacproof explain`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from pacproof.cli.flags import Jobs, Json, Seed, Timeout

_GIVEN_EFFORT = 5


def run(
    name: str,
    *paths: Path,
    givens: bool = False,
    lemmas: bool = False,
    every_proof: Annotated[bool, Parameter(name="--all")] = False,
    timeout: Timeout = 60,
    jobs: Jobs = None,
    seed: Seed = 0,
    json: Json = False,
) -> int:
    """Check one result, and show how its proof hangs together.

    Parameters
    ----------
    name
        The name of a theorem, fact or definition, or a theorem's title.
    paths
        Where to find it. With none, in the bundled proofs.
    givens
        Also drop each given in turn, and say what happens.
    lemmas
        Show every lemma instance that the kernel used.
    every_proof
        Show the steps of every result that it rests on, and not only their claims.
    """
    from dataclasses import replace

    from pacproof.checking.sources import Work
    from pacproof.evidence.store import default_cache
    from pacproof.language.document import Document
    from pacproof.report.json_lines import print_json
    from pacproof.report.tree import as_json_lines, print_tree
    from pacproof.results import Options
    from pacproof.teaching import study
    from pacproof.teaching.finding import find_result

    item, scope = find_result(name, paths)
    options = Options(timeout=timeout, jobs=jobs, seed=seed, cache=default_cache())
    found = study.check(Work([Document(item.span.file, (item,), dict(scope))]), options)
    root = found.entries[0]
    study.add_explanations(found, options, entries=None if every_proof else [root])
    if givens:
        study.add_roles(found, replace(options, effort=_GIVEN_EFFORT), entries=[root])
    if json:
        for line in as_json_lines(root, found):
            print_json(line)
    else:
        print_tree(root, found, lemmas=lemmas, every_proof=every_proof)
    return 0 if root.result is None else root.result.status
