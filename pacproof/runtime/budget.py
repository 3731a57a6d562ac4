"""The time that a search has left, and the way it says that it has no answer."""

import math
import time


class Unsettled(Exception):
    """No answer either way. The message says why."""


class OutOfTime(Unsettled):
    def __init__(self) -> None:
        super().__init__("the time ran out")


class Budget:
    """The seconds run from when it is made. `steps` is for a search that counts its own."""

    def __init__(self, seconds: float = math.inf, steps: float = math.inf) -> None:
        self.seconds, self.steps = seconds, steps
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    def check(self) -> None:
        if self.left <= 0:
            raise OutOfTime

    def share(self, part: float) -> "Budget":
        return Budget(self.left * part)


UNLIMITED = Budget()
