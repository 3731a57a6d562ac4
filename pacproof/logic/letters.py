"""The names of variables as LaTeX: eps_hat_t is an epsilon with a hat and a subscript."""

import re

_GREEK = "alpha beta gamma delta zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi"
_GREEK += " psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega varpi varsigma ell"
# The commands for a name's letter, and for the suffixes that mark it: x_hat is \hat{x}.
LETTERS = {"eps": r"\varepsilon"} | {name: f"\\{name}" for name in _GREEK.split()}
MARKS = {mark: f"\\{mark}" for mark in ("hat", "bar", "tilde", "check", "underline")}
MARKS |= {"cal": r"\mathcal", "frak": r"\mathfrak", "bb": r"\mathbb"}

_LETTER = "|".join([*LETTERS, "[A-Za-z]"])
_NAME = re.compile(
    rf"(?P<letter>{_LETTER})(?:_(?P<mark>{'|'.join(MARKS)}))?(?:_(?!star)(?P<index>[A-Za-z0-9]+))?(?P<star>_star)?"
)


def name_to_latex(name: str, font: str = r"\mathit") -> str:
    """A name that is not an identifier is a paper's own LaTeX for an opaque term, and stays as it is."""
    stem = name.rstrip("'")
    if not stem.isidentifier():
        return name
    primes = name[len(stem) :]
    if re.fullmatch("card_[A-Z]", name):
        return rf"\lvert\mathcal{{{name[-1]}}}\rvert"
    parts = _NAME.fullmatch(stem)
    if parts is None or (parts["star"] and primes):
        return font + "{" + stem.replace("_", r"\_") + "}" + primes
    text = LETTERS.get(parts["letter"], parts["letter"])
    if parts["mark"]:
        text = f"{MARKS[parts['mark']]}{{{text}}}"
    if index := parts["index"]:
        upright = index if len(index) == 1 or index.isdigit() else rf"\mathrm{{{index}}}"
        text += f"_{{{LETTERS.get(index, upright)}}}"
    return text + ("^{*}" if parts["star"] else primes)
