"""Reading time against a paper's length. The baseline is the shortest paper, in the same run."""

import re
import tempfile
import time
from pathlib import Path

from pacproof.papers.context.paper import load_paper

PREAMBLE = r"""\documentclass{article}
\newcommand{\eps}{\varepsilon}
% pacproof: given 0 < \eps < 1, 0 < \delta < 1, m \ge 1; int m
"""
# Each lemma brings its own macro, givens and label, so that every table grows with the paper.
LEMMA = r"""
\newcommand{\constNAME}{NUMBER}
\begin{lemma} % pacproof: given c_{NUMBER} \ge \constNAME
Let $c_{NUMBER}$ be at least \constNAME, and draw $m$ examples from a \emph{fixed} distribution.
\end{lemma}
\begin{proof}
\begin{align}
  \Pr[B_{NUMBER}] &\le c_{NUMBER}(1-\eps)^m \\ % pacproof: cite the union bound
    &\le c_{NUMBER}\exp\left(-\frac{m\eps}{\constNAME}\right) \\
    &\le \delta\sqrt{2c_{NUMBER}\ln\frac2\delta} \label{eq:NUMBER}
\end{align}
\[ \Pr[B_{NUMBER}] \le 2\delta\sqrt{c_{NUMBER}\ln(2/\delta)} \] % pacproof: by eq:NUMBER
\end{proof}
"""


def source(lemmas, suffix):
    spelled = str.maketrans("0123456789", "abcdefghij")
    parts = [
        LEMMA.replace("NAME", str(n).translate(spelled)).replace("NUMBER", str(n)) for n in range(lemmas)
    ]
    text = PREAMBLE + "".join(parts)
    if suffix == ".md":  # it has no environments, so every given stays in force to the end
        text = re.sub(
            r"^\\(documentclass|begin\{(lemma|proof)|end\{(lemma|proof)).*?\}", "", text, flags=re.M
        )
        text = re.sub(r"% (pacproof: (given|by) .*)", r"<!-- \1 -->", text)
    return text


def main():
    print(f"{'file':>6}{'steps':>8}{'KiB':>8}{'CPU s':>8}{'ms a step':>11}{'against the first':>19}")
    for suffix in (".tex", ".md"):
        baseline = None
        for lemmas in (25, 100, 400, 1600):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, f"paper{suffix}")
                size = path.write_text(source(lemmas, suffix)) / 1024
                started = time.process_time()
                paper = load_paper(path)
                seconds = time.process_time() - started
            assert (len(paper.steps), paper.gaps) == (4 * lemmas, [])
            each = seconds / len(paper.steps)
            baseline = baseline or each
            times = f"{seconds:8.2f}{1000 * each:11.2f}{each / baseline:19.2f}"
            print(f"{suffix:>6}{len(paper.steps):8}{size:8.0f}{times}")


if __name__ == "__main__":
    main()
