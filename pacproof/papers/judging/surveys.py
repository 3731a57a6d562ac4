"""What samples say of a claim as its premises are added, one fact at a time. This steers every search.

Most steps of a real paper fail on a sample, and the rest show which premise a proof needs.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from pacproof.language.tasks import Stage
from pacproof.logic.relations import ORDERS
from pacproof.logic.term import E, Term
from pacproof.logic.traversal import subterms
from pacproof.papers.judging.premises.conditions import with_positive_bases
from pacproof.papers.judging.premises.settings import Premises, Setting, givens_of
from pacproof.papers.judging.premises.skeletons import Skeleton
from pacproof.papers.judging.searches import Givens, Searches
from pacproof.papers.judging.shapes import denied, is_identity, is_self_contained, symbols

_DISPROVING = 0.05  # work
_MOST_GROUPS, _MOST_DROPPED = 12, 5


@dataclass(frozen=True)
class Lead:
    """Premises from which a proof might come. If it `is_promising`, the claim held in each sample of them."""

    premises: Premises
    is_promising: bool
    needs_signs: bool | None = None  # None if samples have yet to tell
    is_for_a_tail: bool = False  # such a proof is long
    is_plausible: bool = False  # by the claim's shape alone


class Survey:
    """A sample counterexample meets `met`, or else that is None. None of `untested` was met by any sample."""

    def __init__(self, setting: Setting, searches: Searches, claim: Term, signs: Sequence[Term]) -> None:
        self.setting, self.claim, self._searches = setting, claim, searches
        self.values, self.signs = self.values_in(setting), tuple(signs)
        self.met: Premises | None = None
        self.untested: Premises = ()
        self.is_blocked = False  # by a premise that has samples, in all of which the claim holds
        self._blind: Premises = ()  # the untested ones that were tried
        self._leads: list[Lead] = []
        self._added: list[Premises] = []  # the groups that went into `met`

    def conditions(self, premises: Premises) -> tuple[Term, ...]:
        """The customary ones, on the variables of the claim and of these."""
        signs = self.signs_on(premises)
        # Few samples give a function a sign everywhere, and an identity holds or fails whatever its sign.
        return *self.values, *(sign for sign in signs if not (sign.nesting and is_identity(self.claim)))

    def signs_on(self, premises: Premises) -> list[Term]:
        names = symbols(self.claim, *(premise.formula for premise in premises))
        return [sign for sign in self.signs if symbols(sign) <= names]

    @property
    def givens(self) -> Givens:
        """Those that a sample counterexample meets."""
        met = self.met or ()
        return givens_of(met, *self.conditions(met))

    def fails(self, premises: Premises, conditions: Sequence[Term] | None = None) -> bool:
        givens = givens_of(premises, *(self.conditions(premises) if conditions is None else conditions))
        return self._searches.seems_false(givens, self.claim)

    def values_in(self, setting: Setting) -> tuple[Term, ...]:
        """A power has a value in three cases, and in a long paper the usual one saves going through them."""
        values = setting.values_of(self.claim)
        if not self._searches.is_thrifty:
            return values
        return tuple(with_positive_bases(value, setting.letter) for value in values)

    def needs_signs(self, lead: Lead, premises: Premises) -> bool:
        return self.fails(premises, self.values) if lead.needs_signs is None else lead.needs_signs

    @property
    def counts(self) -> tuple[Term, ...]:
        """The signs of the limits of sums. No sampled sum runs backwards, but a proof must allow for it."""
        limits = symbols(*(part.args[3] for part in subterms(self.claim) if part.op == "sum"))
        return tuple(sign for sign in self.signs if symbols(sign) <= limits)

    def _holds(self, premises: Premises) -> bool:
        return self._searches.seems_false(givens_of(premises, *self.conditions(premises)), denied(self.claim))

    def leads(self) -> Iterator[Lead]:
        """The likeliest first. Each is looked for only when those before it have come to nothing."""
        yield from list(self._leads)
        for lead in self._finding:
            # What was promising without signs is worth another try with them.
            alike = [other for other in self._leads if other.premises == lead.premises]
            is_signed = not self._searches.is_thrifty and self.signs and not lead.is_promising
            if not alike or (is_signed and all(other.is_promising for other in alike)):
                self._leads.append(lead)
                yield lead

    def begin_with(self, premises: Premises) -> None:
        self._leads.append(Lead(premises, is_promising=True, needs_signs=True))

    def finish(self) -> None:
        """Go on until it is known whether a counterexample meets all that can be tested."""
        for _ in () if self.is_blocked else self.leads():
            if self.is_blocked:
                return

    @cached_property
    def _finding(self) -> Iterator[Lead]:
        return chain(self._from_the_skeleton() if self._searches.is_thrifty else (), self._from_samples())

    def _from_the_skeleton(self) -> Iterator[Lead]:
        if found := Skeleton(self.setting, self._searches, self.claim).premises(self.values, self.signs):
            yield Lead(found[0], True, found[1])

    def _from_samples(self) -> Iterator[Lead]:
        ranges = self.setting.ranges
        # A custom gives way to what the paper says.
        is_blind = self._has_other_signs(ranges) and not self.fails(ranges) and not self._holds(ranges)
        if is_blind and self._searches.has_model(givens_of(ranges, *self.values)):
            self.signs = self._without_signs(ranges)
        yield from self._from_the_nearest() if self._searches.is_thrifty else self._from_all()

    def _from_the_nearest(self) -> Iterator[Lead]:
        """A few samples in all. The other premises are tested only before an alarm."""
        setting, ranges = self.setting, self.setting.ranges
        parts = [setting.with_ranges(part) for part in (setting.needed_definitions, setting.near) if part]
        whole = setting.joined(ranges, *parts)
        if not self.fails(ranges):
            self.is_blocked = self._holds(ranges)
            yield Lead(ranges, self.is_blocked, is_plausible=is_self_contained(self.claim))
            # Samples can miss that a premise is needed.
            yield Lead(setting.joined(ranges, setting.direct), self.is_blocked)
            yield Lead(whole, False)
            # A range such as n >= 1000 may be all that keeps the samples away.
            if not self.is_blocked and any(premise.fact for premise in ranges) and self.fails(()):
                self.met, self.untested = (), whole
            return
        self.met = ranges
        for trial in dict.fromkeys([*parts[:1], whole]):
            if self.fails(trial):
                self.met = trial
            elif self._holds(trial):
                self.is_blocked = True
                if trial == whole and len(parts) > 1 and not self.fails(parts[1]):
                    trial = parts[1]
                direct = setting.with_ranges(setting.direct)
                if setting.direct and set(direct) < set(trial) and not self.fails(direct):
                    trial = direct
                yield Lead(trial, True)
                break
            else:
                self.untested = tuple(premise for premise in whole if premise not in self.met)
                # It may be only the definitions that no sample meets.
                if len(parts) > 1 and not self.fails(parts[1]) and self._holds(parts[1]):
                    self.is_blocked = True
                    yield Lead(parts[1], True)
                break
        if self.met != whole:
            yield Lead(whole, False)

    def _from_all(self) -> Iterator[Lead]:
        setting, groups = self.setting, self.setting.groups
        # Samples are too small to show which hypotheses a tail bound needs.
        if _is_a_tail_bound(self.claim, setting.tied) and not self.fails(setting.tied):
            random = [p for p in setting.tied if not p.is_claimed and setting.is_random(p.formula)]
            yield Lead(
                setting.joined(setting.core, setting.with_ranges(random)),
                is_promising=True,
                needs_signs=True,
                is_for_a_tail=True,
            )
        if not self.fails(setting.ranges):
            self.is_blocked = self._holds(setting.ranges)
            # Few samples give an unknown function a sign everywhere, so that can hide what a step needs.
            is_hidden = any(s.nesting for s in self.signs) and self.fails(setting.ranges, self.values)
            if is_hidden and setting.needed_definitions:
                yield from self._from_the_definitions()
            yield Lead(setting.ranges, self.is_blocked)
        elif setting.cited != setting.ranges and not self.fails(setting.cited):
            # The author's own reason needs no search among the others.
            yield Lead(setting.cited, True)
            self.met = setting.ranges
            yield from self.extend(groups)
        elif len(groups) <= _MOST_GROUPS and self.fails(setting.tied):
            self.met = setting.tied
            if any(_is_beyond_samples(premise.formula) for premise in setting.tied):
                yield from self._from_the_skeleton()
                yield Lead(setting.tied, is_promising=True, needs_signs=True)
            return
        else:
            self.met = setting.ranges
            yield from self.extend(groups)
            if not self.is_blocked and not self.untested:
                return
        if not self.is_blocked:
            if self.met is None and setting.needed_definitions:
                yield Lead(setting.with_ranges(setting.needed_definitions), False, is_plausible=True)
            if self._blind:
                yield Lead(setting.joined(setting.ranges, self._likeliest_untested), False)
            yield Lead(setting.joined(setting.core, setting.cited, self._blind), False)
        yield Lead(setting.tied, False)

    def _from_the_definitions(self) -> Iterator[Lead]:
        defined = self.setting.with_ranges(self.setting.needed_definitions)
        for premises in (defined, self.setting.joined(defined, self.setting.core)):
            if not self.fails(premises, self.values):
                yield Lead(premises, is_promising=True, needs_signs=False)
                return

    @property
    def _likeliest_untested(self) -> Premises:
        """Of the facts that no sample meets, the one that brings in least that is new."""
        setting, own = self.setting, symbols(self.claim) | self.setting.ambient
        large = [premise for premise in self._blind if premise.formula.nesting] or self._blind
        best = min(large, key=lambda p: (len(symbols(p.formula) ^ own), -(p.position or 0)))
        return setting.with_ranges([*setting.tied_at({best.position}), *setting.needed_definitions])

    def extend(self, groups: Iterable[Premises]) -> Iterator[Lead]:
        """Add each group to what a counterexample meets. A lead is a group that leaves none."""
        tests, blocking = 0, 0
        for group in groups:
            met = self.met or ()
            formulas = {premise.formula for premise in (*met, *self.untested)}
            new = tuple(premise for premise in group if premise.formula not in formulas)
            trial = self.setting.joined(met, new)
            if not new or blocking == (1 if self._searches.is_thrifty else 2):
                continue
            tests += 1
            if tests > _MOST_GROUPS:
                self.untested += new
            elif self.fails(trial):
                self.met = trial
                self._added.append(group)
            elif self._holds(trial):
                self.is_blocked, blocking = True, blocking + 1
                yield from self._from(group, trial)
            elif self._has_other_signs(new) and self.fails(trial, self.values + self._without_signs(new)):
                self.met, self.signs = trial, self._without_signs(new)
            elif not self._is_absurd(new):
                self.untested += new
                self._blind += new

    def _is_absurd(self, premises: Premises) -> bool:
        """Whether they are an earlier step that is provably never true, which should hide no later slip."""
        if self._searches.is_thrifty or len(premises) != 1 or not premises[0].is_claimed:
            return False
        *needed, formula = premises[0].givens
        return self._searches.prove(tuple(needed), Stage(denied(formula)), _DISPROVING) is not None

    def _from(self, group: Premises, whole: Premises) -> Iterator[Lead]:
        """The fewest premises first, since each that a proof does not need slows it down many times over."""
        setting, kept = self.setting, list(self._added)
        # Counterexamples are easier to find without signs, so those are left out unless they are needed.
        conditions = None if self.fails(whole, self.values) else self.values

        def suffice(others: list[Premises]) -> bool:
            return not self.fails(setting.joined(setting.ranges, group, *others), conditions)

        if any(_is_beyond_samples(premise.formula) for premise in group):
            kept = [setting.with_ranges(setting.needed_definitions)]
        elif kept and suffice([]):
            kept = []
        for other in kept[::-1][:_MOST_DROPPED] if len(kept) > 1 else ():
            fewer = [one for one in kept if one is not other]
            kept = fewer if suffice(fewer) else kept
        yield Lead(setting.joined(setting.ranges, group, *kept), True)
        # Samples miss edge cases, and so that a premise is needed.
        yield Lead(setting.joined(setting.core, whole), False)

    def _has_other_signs(self, premises: Premises) -> bool:
        is_assumed = not any(premise.is_claimed for premise in premises)
        return is_assumed and self._without_signs(premises) != self.signs

    def _without_signs(self, premises: Premises) -> tuple[Term, ...]:
        """What has mean 0 is not positive: a custom gives way to what the paper says."""
        names = symbols(*(premise.formula for premise in premises)) - self.setting.ambient
        return tuple(sign for sign in self.signs if names.isdisjoint(symbols(sign)))


def _is_a_tail_bound(claim: Term, premises: Premises) -> bool:
    """Whether it compares a probability with an exponential formula, where something is independent."""
    if claim.op not in ORDERS:
        return False
    few, many = sorted(
        ({part.op for part in subterms(side)} for side in claim.args), key=lambda ops: "Pr" in ops
    )
    has_exponential = any(part.op == "exp" or part is E for part in subterms(claim))
    is_independent = any(
        p.op in ("mutually_independent", "iid") for p in subterms(claim, *givens_of(premises))
    )
    return "Pr" in many and few.isdisjoint(("Pr", "E")) and has_exponential and is_independent


def _is_beyond_samples(formula: Term) -> bool:
    """Whether it speaks of an unknown function at all reals or vectors, which a sample only seems to fit."""
    ranges = (part for part in subterms(formula) if part.op == "forall")
    return any(
        whole.args[1].sort in ("real", "vector") and any(p.op == "app" for p in subterms(whole))
        for whole in ranges
    )
