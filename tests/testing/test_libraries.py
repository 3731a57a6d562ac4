"""The examples on real packages, each of which skips itself if its package is missing."""

import subprocess
import sys
from pathlib import Path


def test_the_examples_pass():
    examples = Path(__file__).parents[2] / "examples" / "libraries"
    finished = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", examples], capture_output=True, text=True
    )
    assert finished.returncode in (0, 5), finished.stdout  # 5: every file was skipped
