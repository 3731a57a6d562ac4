import subprocess
import sys
from importlib.metadata import entry_points
from xml.etree import ElementTree


def outcomes(tmp_path, *arguments):
    installed = any(point.value == "pacproof.pytest_plugin" for point in entry_points(group="pytest11"))
    plugin = [] if installed else ["-p", "pacproof.pytest_plugin"]
    subprocess.run([sys.executable, "-m", "pytest", "--junitxml=out.xml", *plugin, *arguments], check=False)
    cases = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    return {case.get("name"): "".join(part.text or "" for part in case) for case in cases}


def test_each_check_statement_and_spec_is_a_named_case(tmp_path, write):
    write(
        "test_mine.py",
        """
        from pacproof.learners import thresholds
        from pacproof.testing import parametrize_with_checks

        BRIEF = {"fits": 20, "delta": 0.4, "jobs": 1}

        def never(X, y):
            return lambda Z: [0] * len(Z)

        @parametrize_with_checks([thresholds.learn, never], "thresholds", require=["proper"], **BRIEF)
        def test_learner(learner, check):
            check(learner)
        """,
    )
    write(
        "mine.pac",
        "theorem right\n fix x : real\n show x^2 >= 0\ntheorem wrong\n fix x : real\n show x > 0\n",
    )
    write("mine.toml", "class = 'thresholds'\nlearner = 'pacproof.learners.thresholds:learn'\nfits = 20")
    write("unrelated.toml", "line-length = 100")
    found = outcomes(tmp_path, "--pacproof")
    learners = {
        f"test_learner[{a}-{b}]" for a in ("learn", "never") for b in ("halts", "guarantee", "proper")
    }
    assert set(found) == {"right", "wrong", "mine", *learners}
    assert {name for name, text in found.items() if text} == {"wrong", "test_learner[never-guarantee]"}
    assert "replay: pacproof test test_mine.py:never" in found["test_learner[never-guarantee]"]


def test_files_are_collected_only_on_request(tmp_path, write):
    write("mine.pac", "not a proof")
    assert outcomes(tmp_path) == {}


def test_the_entry_module_imports_nothing_heavy():
    heavy = {"numpy", "sympy", "z3", "hypothesis", "flint"}
    code = f"import sys, pacproof.pytest_plugin; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
