import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The independent evaluator and the claim generators serve both the tests and the long runs.
sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))

# A run started in the background ignores Ctrl-C, and the commands that the tests interrupt would too.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Every run tries the same examples, keeps none, and is indifferent to the machine's speed.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """No test reads or writes the user's certificate cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PACPROOF_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def brief_attack(monkeypatch):
    """Shortens the search against cited and admitted steps, for tests in which none is subtly false."""
    monkeypatch.setattr("pacproof.evidence.settling.WORK_AGAINST_CITED", 0.02)
