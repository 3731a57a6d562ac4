"""How often garbage is collected. Reading, searching and replaying keep most of what they build."""

import gc

_USUAL = gc.get_threshold()


def collect_rarely() -> None:
    gc.set_threshold(50_000, *_USUAL[1:])


def collect_as_usual() -> None:
    """For users' code, whose cycles may hold large arrays."""
    gc.set_threshold(*_USUAL)
