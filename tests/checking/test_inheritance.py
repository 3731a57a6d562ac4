"""A proof holds only as far as what it uses, also across files."""

import pytest

pytestmark = pytest.mark.usefixtures("brief_attack")

# With algebra alone, none of these can be proved without its hint.
X = "fix x : real automation algebra"
FACT = 'fact base cite "A book" fix x : real show exp(x) >= 1 + x\n'
CITED_STEP = f'theorem base {X} show exp(x) >= 1 + x cited "A book"\n'
ADMITTED = f"theorem base {X} show exp(x) >= 1 + x admit\n"
OPEN = f"theorem base {X} show exp(x) >= 1 + x ?\n"
MISQUOTED = 'fact base cite "A book" fix x : real show exp(x) >= 2 + x\n'
MIDDLE = f"theorem middle {X} show exp(x) >= x by base\n"
TOP = f"theorem top {X} show exp(x) >= x - 1 by middle\n"


def through_two_files(pacproof, base, *flags):
    files = {"base.pac": base, "middle.pac": "use base\n" + MIDDLE, "top.pac": "use middle\n" + TOP}
    return pacproof("check", "top.pac", *flags, files=files)


@pytest.mark.parametrize(("base", "name"), [(FACT, "base"), (CITED_STEP, "base, step 1")])
def test_a_citation_is_inherited(pacproof, base, name):
    run = through_two_files(pacproof, base, "--json")
    assert (run.verdicts, run.status) == ({"top": "proved"}, 0)
    assert run.by_id["top"]["uses"] == ["middle"]
    assert run.by_id["top"]["rests_on"] == [{"id": name, "kind": "cited", "source": "A book"}]


@pytest.mark.parametrize("base", [ADMITTED, OPEN])
def test_what_uses_an_admitted_step_is_unknown(pacproof, base):
    run = through_two_files(pacproof, base, "--json")
    assert (run.verdicts, run.status) == (dict.fromkeys(["base", "middle", "top"], "unknown"), 3)
    assert [(part["id"], part["kind"]) for part in run.by_id["top"]["rests_on"]] == [
        ("base, step 1", "admitted")
    ]


def test_people_are_told_what_is_trusted(pacproof):
    assert "rests on cited: base" in through_two_files(pacproof, FACT).out
    assert "? admitted  top" in through_two_files(pacproof, ADMITTED).out


def test_what_uses_a_false_fact_is_not_proved_and_the_fact_is_shown(pacproof):
    run = through_two_files(pacproof, MISQUOTED, "--json")
    assert (run.verdicts, run.status) == ({"base": "refuted", "middle": "unknown", "top": "unknown"}, 1)
    assert run.by_id["top"]["notes"][0] == "it rests on base, which is refuted"


def test_a_warm_cache_does_not_hide_that_a_used_result_is_now_admitted(pacproof):
    assert through_two_files(pacproof, FACT, "--json").status == 0
    assert through_two_files(pacproof, ADMITTED, "--json").verdicts["top"] == "unknown"


def test_a_false_step_cannot_be_admitted(pacproof):
    run = pacproof("check", "a.pac", "--json", files={"a.pac": "theorem t fix x : real show x > 0 admit"})
    assert run.verdicts == {"t": "refuted"}


def test_using_a_result_means_meeting_its_givens(pacproof):
    text = 'fact f cite "A book" fix H : class given vc(H) >= 1 show size(H) >= 2\n'
    text += "theorem t fix H : class show size(H) >= 2 by f"
    run = pacproof("check", "a.pac", "--json", "--effort=0.2", files={"a.pac": text})
    assert run.verdicts["t"] == "unknown"


def test_results_of_one_name_in_two_files_are_kept_apart(pacproof):
    run = pacproof("check", ".", "--json", files={"a.pac": FACT + MIDDLE, "b.pac": ADMITTED + MIDDLE})
    middles = [(line["file"], line["verdict"]) for line in run.lines if line["id"] == "middle"]
    assert middles == [("a.pac", "proved"), ("b.pac", "unknown")]


def test_a_citation_reaches_the_end_of_a_long_chain(pacproof):
    links = [f"theorem t{k + 1} {X} show exp(x) >= x - {k} by t{k}\n" for k in range(150)]
    run = pacproof("check", "a.pac", "--json", files={"a.pac": FACT.replace("base", "t0") + "".join(links)})
    assert (run.status, [part["id"] for part in run.by_id["t150"]["rests_on"]]) == (0, ["t0"])
