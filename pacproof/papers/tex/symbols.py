"""LaTeX's vocabulary: the one spelling of each symbol, and what kind of thing it is."""

from pacproof.logic.latex import LETTERS, MARKS


def commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _synonyms(table: dict[str, str]) -> dict[str, str]:
    return {spelling: usual for usual, spellings in table.items() for spelling in spellings.split()}


GAP, ROW, DEFINES = r"\quad", "\\\\", r"\coloneqq"

SYNONYMS = _synonyms(
    {
        r"\le": r"\leq \leqslant \leqq \ngtr ≤ ⩽ ≦",
        r"\ge": r"\geq \geqslant \geqq \nless ≥ ⩾ ≧",
        "<": r"\lt \lneq \lneqq \ngeq \ngeqslant",
        ">": r"\gt \gneq \gneqq \nleq \nleqslant",
        r"\ne": r"\neq ≠",
        DEFINES: r"\coloneq \eqqcolon \triangleq \doteq ≔",
        r"\in": "∈",
        r"\approx": "≈",
        r"\implies": r"\Rightarrow \Longrightarrow ⇒ ⟹",
        r"\impliedby": r"\Leftarrow \Longleftarrow",
        r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔ ⟺",
        r"\forall": "∀",
        r"\lnot": r"\neg",
        "-": "− –",
        r"\cdot": r"\times \cdotp \centerdot × · ⋅",
        "*": r"\ast \star ∗",
        "/": r"\div \slash ÷",
        ":": r"\colon",
        "|": r"\vert \mid",
        r"\|": r"\Vert ‖",
        "[": r"\lbrack",
        "]": r"\rbrack",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        r"\lfloor": "⌊",
        r"\rfloor": "⌋",
        r"\lceil": "⌈",
        r"\rceil": "⌉",
        "'": "′ ’",
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\sum": "∑",
        r"\infty": "∞",
        r"\ell": "ℓ",
        r"\dots": r"\ldots \cdots \dotsc \dotsb …",
        r"\setminus": r"\backslash \smallsetminus",
        r"\hat": r"\widehat",
        r"\bar": r"\overline",
        r"\tilde": r"\widetilde",
        r"\mathbb": r"\Bbb \mathds \mathbbm",
        r"\mathbf": r"\boldsymbol \bm \pmb \vec",
        r"\mathrm": r"\mathsf \mathtt \mathup",
        r"\text": r"\textrm \textnormal \textup \textit \textsf \textsc \texttt \textbf \mbox \hbox \emph",
        GAP: r"\qquad \hfill \square \blacksquare \Box",
        ROW: r"\cr",
    }
)
FONT_SWITCHES = _synonyms(
    {r"\mathrm": r"\rm \sf \tt", r"\mathit": r"\it", r"\mathcal": r"\cal", r"\mathbf": r"\bf"}
)

# Two shapes of one letter. They are read as one name, and a formula or paper that has both is told so.
VARIANTS = {r"\epsilon": r"\varepsilon"} | {rf"\var{name}": f"\\{name}" for name in ("phi", "theta", "rho")}
LETTER_NAMES = {command: name for name, command in LETTERS.items()}
LETTER_NAMES |= {variant: LETTER_NAMES[usual] for variant, usual in VARIANTS.items()}
MARK_NAMES = {command: name for name, command in MARKS.items()} | {r"\mathscr": "scr", r"\mathbf": "bold"}
WORD_FONTS = commands("mathrm mathit text operatorname")

COMPARISONS = {"<": "<", r"\le": "<=", ">": ">", r"\ge": ">=", "=": "==", r"\ne": "!="}
OTHER_RELATIONS = commands(
    "approx sim simeq cong equiv asymp propto lesssim gtrsim lessapprox gtrapprox ll gg prec preceq "
    "succ succeq to rightarrow longrightarrow leftarrow gets mapsto subset subseteq supset supseteq notin ni"
)
RELATIONS = {*COMPARISONS, *OTHER_RELATIONS, DEFINES, r"\in"}
SIGNS = frozenset("+-")
TIMES = frozenset([r"\cdot", "*"])
OPERATORS = {*SIGNS, *TIMES, "/"}
OPENERS = ("(", "[", r"\{")
DIGITS = frozenset("0123456789")

LOGARITHMS = commands("ln log lg")
OPAQUE_FUNCTIONS = commands("sin cos tan cot sec csc arcsin arccos arctan")
FUNCTIONS = LOGARITHMS | OPAQUE_FUNCTIONS | commands("exp sinh cosh tanh")
EXTREMES = commands("min max")
# These act on what follows them, and their subscripts may bind a variable.
BIG_OPERATORS = EXTREMES | commands(
    "sum prod int iint sup inf lim limsup liminf arg Pr det dim deg gcd nabla"
)
