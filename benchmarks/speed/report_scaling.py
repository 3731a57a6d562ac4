"""CPU time to render a report, beside the CPU time to check its statements, as the file grows."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from pacproof.checking.sources import gather
from pacproof.report.site.folder import Folder
from pacproof.report.site.pages import render
from pacproof.results import Options
from pacproof.runtime.files import bundled
from pacproof.teaching import study


def long_proof(count: int) -> str:
    """Each result rests on all before it, which is the worst case for the maps."""
    head = "fix H : class, x : real given x > 0"
    lines = [f'fact step_0 cite "a book" {head} show -growth(H, 1) <= x']
    lines += [
        f'theorem step_{k} "Step {k}" {head} calc -growth(H, 1) <= x + {k - 1} by step_{k - 1} < x + {k}'
        for k in range(1, count)
    ]
    return "\n".join(lines)


def easy_chains(count: int) -> str:
    """Linear chains in four variables: the cheapest to check, and each with a plot of many frames."""
    head = "fix a, b, c, x : real given a > 0, b > 0, c > 0, x > 0"
    return "\n".join(f"theorem chain_{k} {head} calc x <= x + a <= x + a + b + {k}*c" for k in range(count))


def cpu_seconds() -> float:
    return time.process_time() + sum(os.times()[2:4])


def measure(name: str, path: Path, site: Path) -> None:
    started = cpu_seconds()
    work = gather([path])
    found = study.check(work, Options(timeout=60))
    checked = cpu_seconds()
    study.add_explanations(found, Options(timeout=60))
    study.add_plots(found)
    pages = render(found, name)
    Folder(site).write(pages)
    checking, rendering, count = checked - started, cpu_seconds() - checked, len(work.statements)
    assert found.status == 0
    print(
        f"{name:<12} {count:>10} {checking:>8.2f} {rendering:>9.2f} {1000 * rendering / count:>15.1f}"
        f" {rendering / checking:>13.2f} {sum(map(len, pages.values())) / 1e6:>4.0f}",
        flush=True,
    )


if __name__ == "__main__":
    print("file         statements  check s  render s  ms a statement  render/check   MB")
    with TemporaryDirectory() as folder:
        path = Path(folder, "long.pac")
        measure("bundled", bundled("proofs"), Path(folder, "bundled"))
        for make, sizes in ((long_proof, (125, 250, 500)), (easy_chains, (25, 100))):
            for size in sizes:
                path.write_text(make(size))
                measure(make.__name__, path, Path(folder, f"{make.__name__}_{size}"))
