"""A learner in any language, spoken to in JSON Lines on its standard input and output."""

import json
import random
import shlex
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pacproof.learners import Array, Predictor
from pacproof.runtime.errors import InputError
from pacproof.testing.engine.faults import Expired, Violation
from pacproof.testing.promises.oracle import Oracle

PREFIX = "exec:"
VERSION = 1
_LONGEST_LINE = 2**26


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

    def learner(self, adaptive: bool) -> Callable[..., Predictor]:
        return self._learn_adaptively if adaptive else self._learn

    def _learn(self, X: Array, y: Array) -> Predictor:
        return self._hypothesis(self._begin(X=X.tolist(), y=y.tolist()))

    def _learn_adaptively(self, oracle: Oracle, eps: float, delta: float) -> Predictor:
        reply = self._begin(eps=eps, delta=delta)
        while reply.get("type") == "draw" and type(reply.get("count")) in (int, float):
            X, y = oracle.draw(reply["count"])
            reply = self._exchange(type="sample", X=X.tolist(), y=y.tolist())
        return self._hypothesis(reply)

    def _begin(self, **task: object) -> dict[str, Any]:
        return self._exchange(type="learn", version=VERSION, seed=random.getrandbits(31), **task)

    def _hypothesis(self, reply: dict[str, Any]) -> Predictor:
        _expect("ready", reply)
        return self._predict

    def _predict(self, X: Array) -> Any:
        try:
            return _expect("labels", self._exchange(type="predict", X=X.tolist())).get("y")
        except Expired:
            raise Violation("hangs", "it hangs: the program did not reply to `predict` in time") from None

    def _exchange(self, **message: object) -> dict[str, Any]:
        if self._process is None:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(self._words, cwd=self._folder, stdin=pipe, stdout=pipe)
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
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


def _expect(kind: str, reply: dict[str, Any]) -> dict[str, Any]:
    if reply.get("type") == "error":
        raise Violation("raises", f"the program raised an error: {str(reply.get('message'))[:300]}")
    if reply.get("type") != kind:
        raise Violation("protocol", f"the program replied {json.dumps(reply)[:80]} where `{kind}` was due")
    return reply
