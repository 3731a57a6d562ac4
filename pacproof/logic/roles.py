"""Who made a variable, and what for.

Each role has names of its own, by a mark that no author can write. So variables of different roles never
clash, and a stored term needs only their names. No rule of the kernel depends on a role.
"""

from enum import Enum
from functools import lru_cache


class Role(Enum):
    WRITTEN = ""  # an author's
    BOUND = "#"  # belongs to a binder, so a term in which it is free is only part of a term
    PATTERN = "?"  # waits for a value from a match or an instantiation
    PLACEHOLDER = "·"  # stands for a term that is hidden from the search
    FRESH = "fresh"  # an arbitrary value or a witness, which a proof has introduced


INTRODUCED = frozenset([Role.FRESH, Role.PLACEHOLDER])  # what a proof brings in and then reasons about
_BY_MARK = {role.value: role for role in (Role.BOUND, Role.PATTERN, Role.PLACEHOLDER)}


def spelled(role: Role, stem: str, serial: str = "") -> str:
    return f"{stem}·{serial}" if role is Role.FRESH else f"{role.value}{stem}{serial}"


@lru_cache(maxsize=4096)
def role_of(name: str) -> Role:
    return _BY_MARK.get(name[:1]) or (Role.FRESH if "·" in name else Role.WRITTEN)


def stem_of(name: str) -> str:
    """The name as it was before its role marked it."""
    role = role_of(name)
    return name.partition("·")[0] if role is Role.FRESH else name.removeprefix(role.value)


def printed(name: str) -> str:
    """A bound variable that is shown outside its binder looks like an index."""
    return f"i_{stem_of(name)}" if role_of(name) is Role.BOUND else name
