"""`pacproof laws`."""

from pacproof.cli.flags import Json


def run(*words: str, json: Json = False) -> int:
    """List the kernel's laws: all that a proof takes as true.

    Parameters
    ----------
    words
        Only the laws that have every word in their name, description or formula.
    """
    from pacproof.kernel.laws import LAWS
    from pacproof.report.library import print_laws

    def fits(text: str) -> bool:
        return all(word.casefold() in text.casefold() for word in words)

    print_laws(
        {name: law for name, law in LAWS.items() if fits(f"{name} {law.words} {law.formula}")}, json=json
    )
    return 0
