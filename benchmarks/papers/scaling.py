"""Time and memory to read a paper, against its length. The baseline is the shortest, in the same run."""

import re
import tempfile
import time
import tracemalloc
from pathlib import Path

from pacproof.papers.context.loading import load_paper

PREAMBLE = r"""\documentclass{article}
\newcommand{\eps}{\varepsilon}
\begin{document}
Throughout, $\eps, \delta \in (0, 1)$ and $m$ is a positive integer.
"""
# Each lemma brings its own macro, letters, assumption and labels, so that every table grows with the paper.
LEMMA = r"""
\newcommand{\constNAME}{NUMBER}
We assume that $c_{NUMBER} \ge \constNAME\eps$, and we write $r_{NUMBER} = 2c_{NUMBER}\ln(2/\delta)$.

\begin{lemma}\label{lem:NUMBER}
Let $B$ be an event with $\Pr[B] \le c_{NUMBER}(1-\eps)^m$. Then $\Pr[B] \le 2\delta\sqrt{r_{NUMBER}}$.
\end{lemma}

\begin{proof}
As in Lemma~\ref{lem:BEFORE}, for any $t > 0$,
\begin{align}
  \Pr[B] &\le c_{NUMBER}(1-\eps)^m \\
    &\le c_{NUMBER}\exp\left(-\frac{m\eps t}{\constNAME}\right) \\
    &\le \delta\sqrt{r_{NUMBER}}, \label{eq:NUMBER}
\end{align}
where the second step holds because $1 - x \le e^{-x}$ for all real $x$.
\end{proof}
"""
STEPS = 5  # in each lemma


def source(lemmas, suffix):
    spelled = str.maketrans("0123456789", "abcdefghij")
    text = PREAMBLE + "".join(
        LEMMA.replace("NAME", str(n).translate(spelled))
        .replace("NUMBER", str(n))
        .replace("BEFORE", str(n - 1))
        for n in range(lemmas)
    )
    if suffix == ".md":
        text = re.sub(r"\\documentclass.*|\\begin\{document\}", "", text)
        text = re.sub(r"\\begin\{(lemma|proof)\}(?:\\label\{(.*)\})?", r":::{prf:\1}\n:label: \2", text)
        text = re.sub(r"\\end\{(lemma|proof)\}", ":::", text)
    return text


def read(path):
    """As checking does: the paper, and then the scope of each step."""
    paper = load_paper(path)
    assert all(paper.scope(step) for step in paper.steps) and not paper.gaps
    return len(paper.steps)


def main():
    print(f"{'file':>6}{'steps':>8}{'ms a step':>11}{'against the first':>19}{'KiB a step':>12}")
    for suffix in (".tex", ".md"):
        baseline = None
        for lemmas in (20, 200, 2000):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, f"paper{suffix}")
                path.write_text(source(lemmas, suffix))
                started = time.process_time()
                steps = read(path)
                each = (time.process_time() - started) / steps
                tracemalloc.start()
                paper = load_paper(path) if lemmas < 2000 else None  # tracing is slow
                memory = f"{tracemalloc.get_traced_memory()[0] / 1024 / steps:12.0f}" if paper else ""
                tracemalloc.stop()
            assert steps == STEPS * lemmas
            baseline = baseline or each
            print(f"{suffix:>6}{steps:8}{1000 * each:11.2f}{each / baseline:19.2f}{memory}", flush=True)


if __name__ == "__main__":
    main()
