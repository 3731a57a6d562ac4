"""The bundled proofs depend on what they say: one small change to a file, and a theorem falls."""

from pathlib import Path

import pytest

from pacproof.checking.symbolic import check_symbolically
from pacproof.evidence import store
from pacproof.kernel.certificate import Rejected
from pacproof.kernel.replay import replay
from pacproof.language import pac
from pacproof.language.library import bundled_document
from pacproof.language.tasks import task_for
from pacproof.results import Options
from pacproof.runtime.files import bundled

# The file that is changed, the old and the new text, and then a theorem with its file and its verdict.
DAMAGE = {
    "error counts agreement": (
        ("definitions", "Pr(x ~ D, h(x) != c(x))", "Pr(x ~ D, h(x) == c(x))"),
        ("library/probability", "bad_rarely_fits", "refuted"),
    ),
    "consistency skips a draw": (
        ("definitions", "c(S(j)) for all j in 1..m)", "c(S(j)) for all j in 2..m)"),
        ("library/probability", "bad_rarely_fits", "refuted"),
    ),
    "shattering needs one labeling": (
        ("definitions", "for some h in H for all y :", "for some h in H for some y :"),
        ("library/dimension", "shattering_takes_many", "refuted"),
    ),
    "m(i) loses its factor 2": (
        ("soloveichik", "ceil((2*ln(i)", "ceil((ln(i)"),
        ("soloveichik", "one_bad_hypothesis", "refuted"),
    ),
    "equation (9) is halved": (
        ("agarwal", "= 4/eps * (d*ln", "= 2/eps * (d*ln"),
        ("agarwal", "realizable_algebra", "refuted"),
    ),
    "equation (7) with 16 for 64": (
        ("agarwal", "= 64/eps^2 *", "= 16/eps^2 *"),
        ("agarwal", "agnostic_algebra", "refuted"),
    ),
    "Hoeffding's lemma with 9 for 8": (
        (
            "concentration",
            "show ln(1 - p + p*exp(t)) <= p*t + t^2/8",
            "show ln(1 - p + p*exp(t)) <= p*t + t^2/9",
        ),
        ("library/concentration", "hoeffding_lemma", "refuted"),
    ),
    "independence is dropped": (
        ("probability", "mutually_independent(D, J, X), ", ""),
        ("library/probability", "product_moment", "refuted"),
    ),
    "the ghost sample's points are not counted": (
        ("ghost_sample", "union({S(j) : j in 1..m}, {T(j) : j in 1..m})", "{S(j) : j in 1..m}"),
        ("library/ghost_sample", "swap_lemma", "unknown"),
    ),
    "growth on m points and not 2m": (
        (
            "ghost_sample",
            "<= growth(H, 2*m)/(1 + eps)^m   by worst",
            "<= growth(H, m)/(1 + eps)^m   by worst",
        ),
        ("library/ghost_sample", "realizable_tail", "unknown"),
    ),
}


@pytest.mark.parametrize(("change", "outcome"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_noticed(monkeypatch, change, outcome):
    (changed, old, new), (file, name, verdict) = change, outcome
    sound = task_for(bundled_document(file).scope[name])
    certificate = store.load(store.shipped_path(name, sound)).certificate
    replay(sound.problem, certificate, sound.citable)

    def read_text(path: Path) -> str:
        text = path.read_text(encoding="utf-8")
        assert path.stem != changed or old in text
        return text.replace(old, new) if path.stem == changed else text

    monkeypatch.setattr(pac, "read_text", read_text)
    monkeypatch.setattr(pac, "_read_so_far", lambda _: {})
    damaged = pac.Loader().load(bundled("proofs") / f"{file}.pac").scope[name]
    with pytest.raises(Rejected):
        replay(task_for(damaged).problem, certificate, task_for(damaged).citable)
    effort = 0.3 if verdict == "unknown" else None
    assert check_symbolically(damaged, Options(timeout=300, effort=effort)).verdict == verdict
