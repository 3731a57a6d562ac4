"""SVG and HTML elements, with all text escaped. Colours and strokes come from the style sheet."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from markupsafe import Markup

TOPICS = LEARNERS, UNIVERSAL, SHATTERING = ("Learners under test", "The universal learner", "Shattering")


@dataclass(frozen=True)
class Figure:
    """One with a `topic` is also shown on the page of pictures, under that heading."""

    title: str
    drawing: Markup
    caption: str
    topic: str = ""


def element(name: str, kind: str = "", *children: Markup | str, **attributes: float | str) -> Markup:
    """`kind` is the CSS class, and an underscore in an attribute's name stands for a hyphen."""
    written = [f' class="{kind}"'] if kind else []
    for key, value in attributes.items():
        written.append(
            f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else round(value, 1)}"'
        )
    inside = "".join(child if isinstance(child, Markup) else escape(child) for child in children)
    return Markup(f"<{name}{''.join(written)}>{inside}</{name}>")


def text(x: float | str, y: float | str, words: str, kind: str = "", **shift: str) -> Markup:
    return element("text", kind, words, x=x, y=y, **shift)


def line(x1: float | str, y1: float | str, x2: float | str, y2: float | str, kind: str) -> Markup:
    return element("line", kind, x1=x1, y1=y1, x2=x2, y2=y2)


def box(x: float | str, y: float | str, width: float | str, height: float | str, kind: str) -> Markup:
    return element("rect", kind, x=x, y=y, width=width, height=height)


def labelled_point(x: float | str, y: float | str, label: int, radius: float = 4.5) -> Markup:
    """Filled for the label 1, and hollow for 0."""
    return element("circle", "one" if label else "zero", cx=x, cy=y, r=radius)


def share(percent: float) -> str:
    return f"{percent:.2f}%"


def fluid(description: str, parts: Iterable[Markup], left: float, right: float, rows: int = 0) -> Markup:
    """A picture placed in shares of its own size, so that it stretches and its labels do not.

    The margins for labels are in em. With `rows`, its height is that many lines.
    """
    height = f"height: {1.7 * rows:.1f}em" if rows else ""
    drawing = element("svg", "", *parts, role="img", aria_label=description, style=height)
    return element("div", "picture fluid", drawing, style=f"padding-inline: {left:.1f}em {right:.1f}em")


def panel(width: int, height: int, description: str, parts: Iterable[Markup]) -> Markup:
    """A picture with no labels, which is scaled as a whole."""
    frame, view = box(0.5, 0.5, width - 1, height - 1, "panel"), f"0 0 {width} {height}"
    return element("svg", "", element("title", "", description), frame, *parts, role="img", viewBox=view)


def table(heading: Iterable[Markup | str], rows: Iterable[Iterable[Markup | str]]) -> Markup:
    head = element("tr", "", *(element("th", "", cell) for cell in heading))
    body = (element("tr", "", *(element("td", "", cell) for cell in row)) for row in rows)
    return element("table", "grid-table", head, *body)


def shortened(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"
