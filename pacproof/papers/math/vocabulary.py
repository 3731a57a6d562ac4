"""LaTeX's vocabulary: the one spelling of each symbol, and what kind of thing it is."""

from pacproof.papers.math.syntax import (
    AND,
    COVARIANCE,
    DEFINES,
    EXPECTATION,
    IFF,
    IMPLIES,
    INDICATOR,
    NOT,
    OR,
    PROBABILITY,
    VARIANCE,
)
from pacproof.papers.tex.tokens import commands


def _synonyms(table: dict[str, str]) -> dict[str, str]:
    return {spelling: usual for usual, spellings in table.items() for spelling in spellings.split()}


GAP, ROW, IMPLIED_BY = r"\quad", "\\\\", r"\impliedby"
DEFINED_AS = r"\eqqcolon"  # the name is on the right

SYNONYMS = _synonyms(
    {
        r"\le": r"\leq \leqslant \eqslantless \leqq \ngtr ≤ ⩽ ≦",
        r"\ge": r"\geq \geqslant \eqslantgtr \geqq \nless ≥ ⩾ ≧",
        "<": r"\lt \lneq \lneqq \ngeq \ngeqslant",
        ">": r"\gt \gneq \gneqq \nleq \nleqslant",
        r"\ne": r"\neq ≠",
        DEFINES: r"\coloneq \triangleq \doteq \defeq \eqdef ≔ ≜",
        r"\in": "∈",
        r"\notin": "∉",
        r"\subseteq": r"\subseteqq ⊆",
        r"\subset": "⊂",
        r"\preceq": r"\preccurlyeq",
        r"\succeq": r"\succcurlyeq",
        r"\approx": "≈",
        r"\sim": "∼",
        r"\to": r"\rightarrow \longrightarrow →",
        r"\gets": r"\leftarrow \longleftarrow ←",
        r"\mapsto": r"\longmapsto ↦",
        IMPLIES: r"\Rightarrow \Longrightarrow ⇒ ⟹",
        IMPLIED_BY: r"\Leftarrow \Longleftarrow",
        IFF: r"\Leftrightarrow \Longleftrightarrow ⇔ ⟺",
        r"\forall": "∀",
        r"\exists": r"\exist ∃",
        NOT: r"\neg ¬",
        r"\wedge": "∧",
        r"\vee": "∨",
        r"\cup": "∪",
        r"\sqcup": r"\uplus",
        r"\cap": "∩",
        r"\bigsqcup": r"\biguplus",
        "-": "− –",
        r"\cdot": r"\cdotp \centerdot · ⋅",
        r"\times": "×",
        "*": r"\ast ∗",
        "/": r"\div \slash ÷",
        ":": r"\colon \vcentcolon",
        "|": r"\vert",
        r"\|": r"\Vert \parallel ‖",
        "(": r"\lparen",
        ")": r"\rparen",
        "[": r"\lbrack",
        "]": r"\rbrack",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        r"\langle": "⟨",
        r"\rangle": "⟩",
        r"\lfloor": "⌊",
        r"\rfloor": "⌋",
        r"\lceil": "⌈",
        r"\rceil": "⌉",
        "'": "′ ’",
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\sum": "∑",
        r"\prod": "∏",
        r"\int": "∫",
        r"\nabla": "∇",
        r"\partial": "∂",
        r"\infty": "∞",
        r"\ell": "ℓ",
        r"\top": r"\intercal ⊤",
        r"\emptyset": r"\varnothing ∅",
        r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \dotso \hdots …",
        r"\setminus": r"\backslash \smallsetminus",
        r"\bmod": r"\mod",
        r"\hat": r"\widehat",
        r"\bar": r"\overline",
        r"\tilde": r"\widetilde",
        r"\check": r"\widecheck",
        r"\mathbb": r"\Bbb \mathds \mathbbm \mathbbold",
        r"\mathbf": r"\boldsymbol \bm \pmb \mathbold",
        r"\mathrm": r"\mathup",
        r"\operatorname": r"\operatornamewithlimits",
        r"\text": r"\textrm \textnormal \textup \textsc \mbox \hbox \emph",
        r"\ref": r"\eqref \cref \Cref \autoref \vref",
        GAP: r"\qquad \hfill \square \blacksquare \Box",
        ROW: r"\cr \newline",
    }
)
# Around one letter, these are fonts like any other. Around more, they hold words.
TEXT_FONTS = {rf"\text{font}": rf"\math{font}" for font in ("bf", "it", "sf", "tt")}
FONT_SWITCHES = _synonyms(
    {
        r"\mathrm": r"\rm",
        r"\mathsf": r"\sf",
        r"\mathtt": r"\tt",
        r"\mathit": r"\it",
        r"\mathcal": r"\cal",
        r"\mathbf": r"\bf",
    }
)

GREEK = commands(
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi varpi rho sigma varsigma "
    "tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell varkappa "
    "imath jmath hbar aleph varGamma varDelta varTheta varLambda varPi varSigma varPhi varPsi varOmega"
)
# Two shapes of one letter. They are one name, unless some formula has both.
VARIANTS = {r"\epsilon": r"\varepsilon"} | {rf"\var{name}": f"\\{name}" for name in ("phi", "theta", "rho")}
ACCENTS = commands("hat bar tilde check underline dot ddot vec breve mathring acute grave overrightarrow")
FONTS = commands("mathcal mathbb mathbf mathfrak mathscr")
WORD_FONTS = commands("mathrm mathit mathsf mathtt text operatorname")

EVENT_LETTERS = frozenset("ABCEF")
ORDERS = frozenset(["<", ">", r"\le", r"\ge"])
COMPARISONS = ORDERS | {"=", r"\ne", DEFINES, DEFINED_AS}
INCLUSIONS = commands("subset subseteq supset supseteq subsetneq supsetneq nsubseteq")
MEMBERSHIPS = commands("in notin ni")
MATRIX_ORDERS = commands("prec preceq succ succeq")
# These state nothing exact, or nothing that a single step could show.
INFORMAL_RELATIONS = commands(
    "approx simeq cong equiv asymp propto lesssim gtrsim lessapprox gtrapprox ll gg to gets mapsto sim "
    "uparrow downarrow nearrow searrow rightsquigarrow leadsto leftrightarrow approxeq nsim hookrightarrow"
)
RELATIONS = COMPARISONS | INCLUSIONS | MEMBERSHIPS | MATRIX_ORDERS | INFORMAL_RELATIONS | {r"\perp"}
ARROWS = (IMPLIES, IMPLIED_BY, IFF)
CONNECTIVES = frozenset([AND, OR, *ARROWS])
SIGNS = frozenset(["+", "-", r"\pm", r"\mp"])
TIMES = frozenset([r"\cdot", r"\times", "*"])
SET_OPERATIONS = commands("cup sqcup cap setminus triangle oplus ominus wedge vee bmod")
OTHER_PRODUCTS = commands("circ otimes odot bullet diamond oslash star") | {"//"}
INFIXES = SIGNS | TIMES | SET_OPERATIONS | OTHER_PRODUCTS | {"/"}
DIGITS = frozenset("0123456789")

LOGARITHMS = commands("ln log lg")
TRIGONOMETRIC = commands("sin cos tan cot sec csc arcsin arccos arctan coth")
FUNCTIONS = LOGARITHMS | TRIGONOMETRIC | commands("exp sinh cosh tanh det dim deg gcd ker Re Im tr rank")
EXTREMES = commands("min max sup inf")
OPTIMISERS = commands("argmin argmax")
INTEGRALS = commands("int iint iiint oint")
# These act on the rest of their term, and their subscripts may bind a variable.
BIG_OPERATORS = (
    EXTREMES
    | OPTIMISERS
    | INTEGRALS
    | commands("sum prod lim limsup liminf bigcup bigsqcup bigcap bigotimes bigoplus bigvee bigwedge esssup")
)
MOMENTS = frozenset([EXPECTATION, PROBABILITY, VARIANCE, COVARIANCE])
GRADIENTS = commands("nabla partial")
# Operators that are written as letters or words.
OPERATOR_NAMES = _synonyms(
    {
        EXPECTATION: r"\mathbb{E} \mathbf{E} \mathrm{E} \mathsf{E} \E",
        PROBABILITY: r"\Pr \mathbb{P} \mathrm{P} \mathsf{P} \mathrm{Pr} \mathbf{Pr} \mathsf{Pr} "
        r"\mathrm{Prob} \mathbb{Pr} \Prob Pr Prob",
        VARIANCE: r"\mathrm{Var} \mathrm{var} \mathbb{V} \mathbf{Var} \mathsf{Var} \mathbb{Var} \Var Var",
        COVARIANCE: r"\mathrm{Cov} \mathrm{cov} \mathbf{Cov} \Cov Cov",
        INDICATOR: r"\mathbb{1} \mathbb{I} \mathbf{1} \mathrm{1}",
        r"\tr": r"\mathrm{tr} \mathrm{Tr} \mathrm{trace} \mathbf{tr} \mathbf{Tr} \Tr",
    }
)
KNOWN_COMMANDS = commands(
    "frac sqrt binom dots infty emptyset top prime mid parallel dagger ddagger sharp flat natural complement"
).union(RELATIONS, INFIXES, CONNECTIVES, ACCENTS, GREEK, FUNCTIONS, BIG_OPERATORS, GRADIENTS, [NOT])
