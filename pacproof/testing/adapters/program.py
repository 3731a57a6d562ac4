"""Code in any language, spoken to in JSON Lines on its standard input and output."""

import json
import random
import shlex
import shutil
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pacproof.learners import Array, Predictor
from pacproof.runtime.errors import InputError
from pacproof.testing.faults import Violation

PREFIX = "exec:"
VERSION = 1
_LONGEST_LINE = 2**26
_REQUESTS = {"draw": ("count",), "pull": ("arm", "count"), "query": ("X",)}


class Program:
    """Started at its first run, and kept for the runs after it. It ends with its worker's process group."""

    def __init__(self, command: str, folder: Path) -> None:
        try:
            self._words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"cannot read the command {command!r}: {error}") from None
        first = self._words[0] if self._words else ""
        if not shutil.which(folder / first if "/" in first else first):
            raise InputError(f"cannot run {command!r}: there is no such program")
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None

    def __call__(self, *arguments: object) -> object:
        """For any promise but learning. `ready` stands for an object, whose methods are called in turn."""
        return self._answer(arguments, type="call", version=VERSION, seed=random.getrandbits(31))

    def method(self, name: str, *arguments: object) -> object:
        return self._answer(arguments, type="method", name=name)

    def _answer(self, arguments: Sequence[Any], **message: object) -> object:
        source = next((one for one in arguments if hasattr(one, "draw") or hasattr(one, "pull")), None)
        shown = [{"count": getattr(one, "count", None)} if one is source else one for one in arguments]
        reply = self._served(self._exchange(**message, arguments=shown), source)
        return Remote(self) if reply.get("type") == "ready" else _expect("result", reply).get("value")

    def learn(self, X: Array, y: Array) -> Predictor:
        return self._hypothesis(self._begin(X=X, y=y))

    def learn_adaptively(self, oracle: object, eps: float, delta: float) -> Predictor:
        return self._hypothesis(self._served(self._begin(eps=eps, delta=delta), oracle))

    def _served(self, reply: dict[str, Any], source: Any) -> dict[str, Any]:
        """The first reply that is no request to the oracle or the arms."""
        while (kind := str(reply.get("type"))) in _REQUESTS and hasattr(source, kind):
            if any(key not in reply for key in _REQUESTS[kind]):
                raise Violation("protocol", f"the program's `{kind}` needs {' and '.join(_REQUESTS[kind])}")
            given = getattr(source, kind)(*(reply[key] for key in _REQUESTS[kind]))
            if kind == "query":
                reply = self._exchange(type="labels", y=given)
            else:
                fields = {"X": given[0], "y": given[1]} if isinstance(given, tuple) else {"values": given}
                reply = self._exchange(type="sample", **fields)
        return reply

    def _begin(self, **task: object) -> dict[str, Any]:
        return self._exchange(type="learn", version=VERSION, seed=random.getrandbits(31), **task)

    def _hypothesis(self, reply: dict[str, Any]) -> Predictor:
        _expect("ready", reply)
        return self._predict

    def _predict(self, X: Array) -> Any:
        return _expect("labels", self._exchange(type="predict", X=X)).get("y")

    def _exchange(self, **message: object) -> dict[str, Any]:
        if self._process is None:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(self._words, cwd=self._folder, stdin=pipe, stdout=pipe)
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(json.dumps(message, default=_plain).encode() + b"\n")
            self._process.stdin.flush()
            line = self._process.stdout.readline(_LONGEST_LINE)
        except BrokenPipeError:
            line = b""
        if not line:
            raise Violation(
                "exits", f"the program exits with status {self._process.wait()} before it replies"
            )
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            shown = line[:80].decode(errors="replace").strip()
            raise Violation(
                "protocol", f"the program wrote {shown!r}, not a JSON object; log to standard error"
            )
        return reply


class Remote:
    """An object that lives in the program."""

    def __init__(self, program: Program) -> None:
        self._program = program

    def __getattr__(self, name: str) -> Callable[..., object]:
        if name.startswith("_"):
            raise AttributeError(name)
        return partial(self._program.method, name)

    def __getitem__(self, key: object) -> object:
        return self._program.method("get", key)


def _plain(value: Any) -> object:
    if not hasattr(value, "tolist"):
        raise InputError(f"a program cannot be sent {type(value).__name__}, which JSON does not hold")
    return value.tolist()


def _expect(kind: str, reply: dict[str, Any]) -> dict[str, Any]:
    if reply.get("type") == "error":
        raise Violation("raises", f"the program raised an error: {str(reply.get('message'))[:300]}")
    if reply.get("type") != kind:
        raise Violation("protocol", f"the program replied {json.dumps(reply)[:80]} where `{kind}` was due")
    return reply
