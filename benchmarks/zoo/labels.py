"""Decorators that enter a procedure in its module's zoo, as keeping or as breaking a promise."""

from collections import defaultdict
from functools import partial

ENTRIES = defaultdict(list)


def _entry(expect, kind, **params):
    def register(function):
        entry = {"name": function.__name__, "kind": kind, "expect": expect, "params": params}
        ENTRIES[function.__module__.rpartition(".")[2]].append(entry)
        return function

    return register


keeps, breaks = partial(_entry, "pass"), partial(_entry, "fail")
