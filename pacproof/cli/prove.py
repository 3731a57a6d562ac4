"""`pacproof prove`."""

from dataclasses import asdict, replace

from pacproof.cli.flags import Audit, Claim, Givens, Integers, Json, Timeout


def run(
    claim: Claim,
    /,
    *,
    givens: Givens = None,
    integers: Integers = None,
    fix: list[str] | None = None,
    example: str = "",
    latex: bool = False,
    timeout: Timeout = 10,
    json: Json = False,
    audit: Audit | None = None,
) -> int:
    """Prove or refute one claim.

    Parameters
    ----------
    fix
        Variables with their types, such as 'X : type, D : dist(X)'; repeatable.
    example
        Values that satisfy the givens, such as 'x = 1/2, n = 3', in case none are found.
    latex
        Read the claim and the givens as LaTeX.
    """
    from pacproof.api import prove
    from pacproof.report.json_lines import as_json, print_json
    from pacproof.report.terminal import print_result

    result = prove(
        claim,
        given=givens or (),
        integers=integers or (),
        fix=fix or (),
        example=example,
        latex=latex,
        timeout=timeout,
        **asdict(audit or Audit()),
    )
    if json:
        print_json(as_json(result))
        return result.status
    if latex:
        from pacproof.papers.judging.judgements import PaperStep

        read = result.detail(PaperStep) or PaperStep()
        lines = [f"or read as {text}" for text in read.read_as if text != result.title]
        lines += [f"given {', '.join(read.given)}"] if read.given else []
        result = replace(result, notes=(*lines, *result.notes))
    print_result(result, located=False)
    return result.status
