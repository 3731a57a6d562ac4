"""What the commands and environments of running text are for."""

import re

from pacproof.papers.tex.document import Kind
from pacproof.papers.tex.tokens import commands, word_set

_DISPLAYS = """align alignat xalignat xxalignat flalign equation gather multline eqnarray displaymath dmath
    dgroup IEEEeqnarray numcases subnumcases empheq subeqnarray mathdisplay"""
DISPLAYS = frozenset(name + star for name in _DISPLAYS.split() for star in ("", "*"))
# These take an argument before their rows.
WITH_COLUMNS = re.compile(r"x*alignat|IEEE|empheq")

HEADINGS = {r"\part": 0, r"\chapter": 0, r"\section": 1, r"\subsection": 2, r"\subsubsection": 3}
HEADINGS |= {r"\paragraph": 4, r"\subparagraph": 5}
LISTS = frozenset(
    ["itemize", "enumerate", "description", "compactitem", "compactenum", "inparaenum", "asparaenum", "list"]
)
ALGORITHMS = word_set("""algorithm algorithmic algorithm2e procedure""")
ASIDES = frozenset(
    [
        "figure",
        "table",
        "wrapfigure",
        "wraptable",
        "tabular",
        "tabularx",
        "longtable",
        "abstract",
        "listing",
        "sidewaystable",
    ]
)
UNREAD = word_set("""tikzpicture tikzcd picture pgfpicture thebibliography pspicture CCSXML""")

REFERENCES = commands("ref eqref cref Cref autoref Autoref vref nameref labelcref uses proves")
UNPRINTED = commands("uses proves")
CITATIONS = commands("cite citep citet citealp citealt citeauthor citeyear parencite textcite autocite Citet")
FOOTNOTES = commands("footnote footnotetext caption marginpar thanks title Comment COMMENT tcp tcc")
INPUTS = commands("input include subfile import subimport InputIfFileExists subfileinclude inputfrom")
PACKAGES = {
    r"\usepackage": ".sty",
    r"\RequirePackage": ".sty",
    r"\documentclass": ".cls",
    r"\LoadClass": ".cls",
}
THEOREM_DEFINERS = commands("newtheorem spnewtheorem declaretheorem newmdtheoremenv newtcbtheorem")
ENDS_OF_PROOF = commands("qed QED qedsymbol endproof BlackBox blacksquare")
ONLY_IN_FORMULAS = commands("le leq ge geq frac sum leqslant geqslant")

# The lines of pseudocode, and the words that each begins with.
STATEMENTS = dict.fromkeys(
    commands("State STATE Statex Return RETURN Ensure ENSURE KwOut KwResult Else ELSE"), ""
)
STATEMENTS |= dict.fromkeys(commands("EndFor ENDFOR EndIf ENDIF EndWhile ENDWHILE Repeat REPEAT ; \\"), "")
STATEMENTS |= dict.fromkeys(commands("Require REQUIRE KwIn KwData Input INPUT"), "Given")
STATEMENTS |= dict.fromkeys(commands("For FOR ForAll FORALL ForEach"), "For")
STATEMENTS |= dict.fromkeys(commands("If IF ElsIf ELSIF uIf eIf ElseIf While WHILE Until UNTIL"), "If")

# How many arguments of each are no part of the text.
SILENT = dict.fromkeys(
    commands(
        """index vspace hspace includegraphics bibliography bibliographystyle addbibresource graphicspath
        color
        textcolor colorbox pagestyle thispagestyle hypersetup lean pageref author date address email
        affiliation keywords todo nocite usetikzlibrary tikzset lstset lstinputlisting captionsetup
        theoremstyle hyphenation newcounter stepcounter refstepcounter newlength geometry phantom setlist
        ExecuteOptions discussion includeonly hyperlink hypertarget markright AtEndDocument linespread
        fontfamily resizebox scalebox numberwithin raisebox parbox sout xout deleted"""
    ),
    1,
)
SILENT |= dict.fromkeys(
    commands(
        """setlength addtolength setcounter addtocounter DeclareOption crefname markboth rule
        inputminted fontsize newtcolorbox newcolumntype nomenclature addtocontents"""
    ),
    2,
)
SILENT |= dict.fromkeys(commands("addcontentsline definecolor"), 3)

PRINTED = {r"\dots": "…", r"\ldots": "…", r"\cdots": "…", r"\%": "%", r"\&": "&", r"\_": "_", r"\#": "#"}
PRINTED |= {r"\$": "$", r"\KwTo": "to", r"\TO": "to", r"\ie": "i.e.", r"\eg": "e.g.", r"\iid": "i.i.d."}
SPACES = commands(", ; : quad qquad newline linebreak hfill enspace xspace space \\") | {"~", "\\ ", "&"}

_KINDS: dict[Kind, str] = {
    "proof": r".*(proof|preuve|beweis).*|pf|prf|dem|solution",
    "assumption": r"(ass|asm|hyp|cond|setting|axiom|notation|convention).*",
    "definition": r"(def|dfn).*",
    "result": r"(theo|thm|lem|prop|prp|cor|claim|clm|fact|obs|result).*|.*(theorem|lemma)",
    "remark": r"(rem|rmk|exam|exer|exc|note|problem|question|conj).*|ex",
}
STANDARD = frozenset(
    [
        "theorem",
        "lemma",
        "proposition",
        "corollary",
        "claim",
        "fact",
        "definition",
        "remark",
        "example",
        "exercise",
        "assumption",
        "conjecture",
        "observation",
        "condition",
        "hypothesis",
        "notation",
        "problem",
        "property",
        "thm",
        "lem",
        "prop",
        "cor",
        "defn",
        "rem",
        "solution",
    ]
)


def kind_of(name: str) -> Kind | None:
    """The kind of a theorem-like environment, from its name or its caption."""
    name = name.lower().strip("* ")
    return next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, name)), None)


# What common packages define, in terms of what the formula reader knows. A paper's own definitions replace
# these.
PRELUDE = r"""%
\def\ensurestackMath#1{#1}\newcommand\stackon[3][]{\overset{#3}{#2}}%
\newcommand\stackunder[3][]{\underset{#3}{#2}}\newcommand\texorpdfstring[2]{#1}%
\newcommand\replaced[3][]{#2}\DeclarePairedDelimiter\abs\lvert\rvert\DeclarePairedDelimiter\norm\lVert\rVert"""
