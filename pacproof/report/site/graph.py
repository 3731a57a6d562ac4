"""The map: entries as boxes, each to the right of what it uses."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from fast_sugiyama import from_edges
from markupsafe import Markup

from pacproof.report.site.pictures.svg import element, shortened, text
from pacproof.report.statuses import status_of
from pacproof.teaching.outline import Entry

Place: TypeAlias = tuple[int, float]  # a column, and the height of a box's top
Edge: TypeAlias = tuple[int, int]

_WIDTH, _HEIGHT, _COLUMN, _ROW, _MARGIN = 194, 40, 234, 50, 4
_LEAST_COLUMNS = 5
_CORNERS = {"theorem": 8, "fact": 0, "definition": 20, "check": 8}


def draw_map(
    entries: Sequence[Entry], address: Callable[[Entry], str], chosen: Entry | None = None
) -> Markup:
    numbers = {entry: k for k, entry in enumerate(entries)}
    uses = {(numbers[need], numbers[entry]) for entry in entries for need in _drawn_needs(entry, numbers)}
    mends = {(numbers[entry.slip], numbers[entry]) for entry in entries if entry.slip in numbers}
    places, routes = _layout(len(entries), sorted(uses | mends))
    edges = [
        element(
            "path",
            "edge" if (start, end) in uses else "edge mends",
            d=_curve(route),
            data_from=address(entries[start]),
            data_to=address(entries[end]),
        )
        for (start, end), route in routes.items()
    ]
    nodes = [_node(entry, places[k], address(entry), entry is chosen) for k, entry in enumerate(entries)]
    width = max(column for column, _ in places.values()) * _COLUMN + _WIDTH + 2 * _MARGIN
    height = round(max(top for _, top in places.values())) + _HEIGHT + 2 * _MARGIN
    view = f"{-_MARGIN} {-_MARGIN} {width} {height}"
    return element(
        "svg", "map", *edges, *nodes, viewBox=view, width=width, height=height, aria_label="Map of results"
    )


def _drawn_needs(entry: Entry, shown: dict[Entry, int]) -> list[Entry]:
    """A definition that comes with one of the other needs gets no line of its own."""
    needs = [need for need in entry.needs if need in shown]
    inherited = {further for need in needs for further in need.needs if further.kind == "definition"}
    return [need for need in needs if need not in inherited]


def _layout(count: int, edges: list[Edge]) -> tuple[dict[int, Place], dict[Edge, list[Place]]]:
    """Each connected part in layers. The parts, and then lone entries, fill the columns from the top."""
    parts = [*_connected_parts(edges, count)]
    linked = {node for edge in edges for node in edge}
    parts += [({node: (0, 0.0)}, []) for node in range(count) if node not in linked]
    spans = [1 + max(column for column, _ in nodes.values()) for nodes, _ in parts]
    filled = [0.0] * max(_LEAST_COLUMNS, *spans)
    places: dict[int, Place] = {}
    routes: dict[Edge, list[Place]] = {}
    for (nodes, segments), span in zip(parts, spans, strict=True):
        top, left = min((max(filled[k : k + span]), k) for k in range(len(filled) - span + 1))
        moved = {node: (left + column, top + height) for node, (column, height) in nodes.items()}
        filled[left : left + span] = [max(height for _, height in moved.values()) + _ROW + 8] * span
        places |= {node: place for node, place in moved.items() if node < count}
        onward = dict(segments)
        for start, following in segments:
            if start < count:
                route = [start, following]
                while route[-1] >= count:
                    route.append(onward[route[-1]])
                routes[start, route[-1]] = [moved[node] for node in route]
    return places, routes


def _connected_parts(edges: list[Edge], count: int) -> Iterator[tuple[dict[int, Place], list[Edge]]]:
    """Largest first. A long edge passes through extra nodes, which are numbered from `count`."""
    linked = {node for edge in edges for node in edge}
    layouts = from_edges(edges, vertex_spacing=_ROW, dummy_vertices=True, dummy_size=0.1) if edges else []
    for positions, _, _, segments in sorted(layouts, key=lambda layout: -len(layout[0])):
        renamed = {node: int(node) if node in linked else count + int(node) for node, _ in positions}
        first, top = max(y for _, (_, y) in positions), min(x for _, (x, _) in positions)
        nodes = {renamed[node]: (round((first - y) / _ROW), x - top) for node, (x, y) in positions}
        yield nodes, [(renamed[start], renamed[end]) for start, end in segments or ()]


def _curve(route: list[Place]) -> str:
    bend = (_COLUMN - _WIDTH) // 2
    path = f"M{route[0][0] * _COLUMN + _WIDTH} {route[0][1] + _HEIGHT / 2:.0f}"
    for (_, before), (column, after) in pairwise(route):
        x, start, end = column * _COLUMN, before + _HEIGHT / 2, after + _HEIGHT / 2
        path += f"H{x - 2 * bend}C{x - bend} {start:.0f} {x - bend - 6} {end:.0f} {x - 6} {end:.0f}"
    return path + "h5m-5 -3.5l5 3.5l-5 3.5"


def _node(entry: Entry, place: Place, address: str, chosen: bool) -> Markup:
    status, title = status_of(entry), entry.item.title
    description = f"{entry.name}, {status.words}" + f": {title}" * bool(title)
    inside = element(
        "g",
        "",
        element("rect", "", width=_WIDTH, height=_HEIGHT, rx=_CORNERS[entry.kind]),
        text(16, 25, status.mark, "mark middle"),
        text(29, 17, shortened(entry.name, 25), "name"),
        text(29, 32, shortened(title or status.words, 31), "about"),
        transform=f"translate({place[0] * _COLUMN} {place[1]:.0f})",
    )
    kind = f"node {status.tone}" + " chosen" * chosen
    return element("a", kind, element("title", "", description), inside, href=address, aria_label=description)
