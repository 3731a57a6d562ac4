"""A VC dimension, its evidence and its growth function, at a terminal."""

from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from pacproof.finite.dimension.search import Dimension
from pacproof.report.terminal import out, plain


def print_dimension(known: Dimension, *, labelings: bool = False) -> None:
    if known.vc is not None:
        answer = Text(f"VC dimension {known.vc}", "bold green")
    else:
        reach = f"at least {known.lower}" if known.upper is None else f"from {known.lower} to {known.upper}"
        answer = Text(f"VC dimension {reach}", "bold yellow")
    out.print(Text.assemble(answer, plain(f"  {known.title}")))
    for sentence in known.sentences():
        out.print(plain(f"  {sentence}"))
    if labelings and known.labelings:
        out.print()
        for labeling in known.labelings:
            out.print(plain(f"  {''.join(map(str, labeling.labels))}  {labeling.text}"))
    if known.growth:
        headings = ("points", "labelings", "Sauer's bound", "2^points")
        table = Table(*(Column(heading, justify="right") for heading in headings), box=None)
        for row in known.growth:
            count = f"{'' if row.exact else 'at least '}{row.labelings:,}"
            table.add_row(str(row.m), count, f"{row.sauer:,}", f"{2**row.m:,}")
        out.print(Padding(table, (1, 0, 0, 1), expand=False))
