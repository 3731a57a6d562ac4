"""Looking for a proof from as little as will do, and saying exactly what it rests on."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import islice

from pacproof.language.tasks import Stage
from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts, subterms, variables
from pacproof.papers.judging.premises.conditions import weakened
from pacproof.papers.judging.premises.settings import Premise, Premises, Setting, givens_of
from pacproof.papers.judging.searches import Searches, assumed
from pacproof.papers.judging.shapes import denied, symbols
from pacproof.papers.judging.surveys import Lead, Survey
from pacproof.prover.numeric.sampling import can_evaluate
from pacproof.prover.outcomes import Proof
from pacproof.runtime.budget import OutOfTime

# Work, in the prover's units. Most true steps need the least, and most of the rest are beyond any.
GLANCE, QUICK, THOROUGH = 0.08, 0.25, 2.0
_STEADY = 0.6
_TIDYING = 0.15  # for each way of shortening a list of conditions
_MOST_LEADS = 4


@dataclass(frozen=True)
class Support:
    """A proof, with the premises and the customary conditions that its certificate uses."""

    proof: Proof
    premises: Premises
    conditions: tuple[Term, ...]
    work: float


class ProofSearch:
    def __init__(
        self, survey: Survey, searches: Searches, goal: Stage | None = None, setting: Setting | None = None
    ) -> None:
        """The proof is in `setting`. The survey may be of another reading that has the same claim."""
        self._survey, self._setting, self._searches = survey, setting or survey.setting, searches
        self._goal, self._is_guided = goal or Stage(survey.claim), self._setting is not survey.setting
        self._values = survey.values_in(self._setting)
        self.contradictory: set[Premise] = set()

    def find(self, most: int = _MOST_LEADS, first_work: float = _STEADY) -> Support | None:
        """A short search on each lead."""
        for place, lead in enumerate(islice(self._survey.leads(), most)):
            if self._searches.is_thrifty:
                work = QUICK if lead.is_promising else 1.5 * QUICK if lead.is_plausible else GLANCE
            elif lead.is_for_a_tail:
                work = THOROUGH
            else:
                work = first_work if (lead.is_promising and place == 0) or lead.is_plausible else QUICK
            if support := self._follow(lead, work):
                return support
        return None

    def persist(self) -> Support | None:
        """A long search on the best lead."""
        leads = list(islice(self._survey.leads(), _MOST_LEADS))
        promising = [lead for lead in leads if lead.is_promising]
        if self._searches.is_thrifty:
            # Where samples are blind, the claim's shape has to do.
            likely = promising or [lead for lead in leads if lead.is_plausible and self._survey.met is None]
            return self._follow(likely[-1], THOROUGH / 2) if likely else None
        # Samples can miss that a premise is needed, as they do for a tail bound.
        tries = [(lead, _STEADY) for lead in dict.fromkeys([*promising[:1], *leads[-1:]])]
        for lead, work in [*tries, *((lead, THOROUGH) for lead in self._likeliest(leads))]:
            if support := self._follow(lead, work):
                return support
        return None

    def like(self, other: Support) -> Support | None:
        """From the same lines and conditions as a proof in another reading."""
        premises = self._setting.tied_at({None, *(premise.position for premise in other.premises)})
        known = self._goal.formula.free.union(*(premise.formula.free for premise in premises))
        if not all(condition.free <= known for condition in other.conditions):
            return None
        found = self._proved(premises, other.conditions, 2 * max(other.work, QUICK))
        return found if found is not None and self._is_consistent(found, found.work) else None

    def _own(self, premises: Premises) -> Premises:
        if not self._is_guided:
            return premises
        setting, positions = self._setting, {premise.position for premise in premises} - {None}
        return setting.with_ranges([premise for premise in setting.premises if premise.position in positions])

    @cached_property
    def _taken_for_granted(self) -> list[Term]:
        """The customary conditions that the survey's reading has built in."""
        implied = self._survey.setting.reading.background if self._is_guided else ()
        return [sign for sign in self._setting.signs if sign in implied]

    def _likeliest(self, leads: list[Lead]) -> list[Lead]:
        is_random = any(part.op == "Pr" for part in subterms(self._goal.formula))
        return leads[:1] if leads and leads[0].is_promising and not is_random else leads[-1:]

    def _follow(self, lead: Lead, work: float) -> Support | None:
        """Signs are the last resort."""
        survey = self._survey
        premises = tuple(premise for premise in self._own(lead.premises) if premise not in self.contradictory)
        # A power has a value in three cases, and a sign saves going through them.
        has_cases = self._searches.is_thrifty and any(value.op == "or" for value in self._values)
        is_unsigned = lead.is_promising and not has_cases and not survey.needs_signs(lead, lead.premises)
        counts = survey.counts if work > (QUICK if self._searches.is_thrifty else _STEADY) else ()
        signs = counts if is_unsigned else survey.signs_on(premises)
        support = self._proved(
            premises, tuple(dict.fromkeys([*self._values, *self._taken_for_granted, *signs])), work
        )
        if support is None:
            return None
        if not self._is_consistent(support, work):
            # An earlier step that no sample meets goes alone, and the others may do without it.
            if slips := {p for p in support.premises if p.is_claimed and self._is_never_true(p)}:
                self.contradictory |= slips
                return self._follow(lead, work)
            if any(condition not in self._values for condition in support.conditions):
                support = self._proved(premises, self._values, work)
            if support is None or not self._is_consistent(support, work):
                culprits = {p for p in support.premises if p.fact} if support else set()
                self.contradictory |= culprits
                return self._follow(lead, work) if culprits else None
        return support

    def _proved(
        self, premises: Premises, conditions: Sequence[Term], work: float, lemmas: Sequence[Term] = ()
    ) -> Support | None:
        before = self._searches.spent
        proof = self._searches.prove(givens_of(premises, *conditions), self._goal, work, tuple(lemmas))
        if proof is None:
            return None
        work = min(work, max(2 * (self._searches.spent - before), work / 4))
        used = assumed(proof)
        kept = tuple(c for c in conditions if not used.isdisjoint(conjuncts(c)))
        stated = {
            part for premise in premises if not premise.is_claimed for part in conjuncts(premise.formula)
        }
        kept = tuple(c for c in kept if c not in stated)
        # A premise is also used if it alone says that some term has a value.
        direct = [p for p in premises if not used.isdisjoint(conjuncts(p.givens[-1]))]
        rest = used - {part for given in givens_of(direct, *kept) for part in conjuncts(given)}
        for premise in sorted(premises, key=lambda premise: premise.is_claimed):
            if premise not in direct and rest & (
                own := {part for g in premise.givens for part in conjuncts(g)}
            ):
                direct.append(premise)
                rest -= own
        return Support(proof, tuple(p for p in premises if p in direct), kept, work)

    def _is_consistent(self, support: Support, work: float) -> bool:
        """Whether what the proof used can all hold, and its conditions can hold beside the hypotheses."""
        searches, setting = self._searches, self._setting
        has_signs = any(condition not in self._values for condition in support.conditions)
        used = setting.joined(support.premises, setting.ranges)
        if self._is_degenerate(support):
            return False
        for premises in dict.fromkeys((used, *[setting.core] * bool(support.conditions))):
            if searches.has_model(givens_of(premises, *support.conditions)):
                continue
            if has_signs and searches.has_model(givens_of(premises)):
                return False
            if any(self._is_never_true(premise) for premise in premises if premise.is_claimed):
                return False
            # No model is known. Contradictory premises would prove the opposite as easily.
            givens = givens_of(premises, *support.conditions, *self._values)
            if premises is used and searches.prove(
                givens, Stage(denied(self._goal.formula)), min(work, QUICK)
            ):
                return False
        return True

    def _is_degenerate(self, support: Support) -> bool:
        """Whether facts of different cases, such as m = 2n and m >= 3n, leave the letters nothing but 0."""
        claim, has_model = self._goal.formula, self._searches.has_model
        plain = [p for p in support.premises if p.fact and can_evaluate(p.formula)]
        if len(plain) < 2 or not can_evaluate(claim) or t.ZERO in claim.args or not claim.free:
            return False
        some = t.any_of(*(t.ne(x, 0) for x in variables(claim)))
        is_forced = not has_model(givens_of(plain, some)) and has_model(givens_of(plain))
        return is_forced and all(has_model(givens_of([premise], some)) for premise in plain)

    def _is_never_true(self, claimed: Premise) -> bool:
        """Whether an earlier step fails in samples and holds in none, as a slip does that raised no alarm."""
        ranges = tuple(p for p in self._setting.grouped([claimed])[0] if p is not claimed)
        *needed, formula = claimed.givens
        if _gives_a_whole_law(formula):
            return False
        fails = self._searches.seems_false((*givens_of(ranges), *needed), formula)
        return fails and not self._searches.has_model(givens_of((*ranges, claimed)))

    def with_fewest_conditions(self, support: Support) -> Support:
        """Most conditions follow from the hypotheses, and some of the others are stronger than need be."""
        if not support.conditions:
            return support
        setting, work = self._setting, max(support.work, QUICK) * 1.5
        premises = setting.joined(support.premises, setting.ranges, setting.ranges_for(support.conditions))
        premises = tuple(premise for premise in premises if premise not in self.contradictory)
        with suppress(OutOfTime):
            fewer = self._reproved(premises, self._needed(premises, support.conditions), support, work)
            with self._searches.allowance(_TIDYING):
                if fewer is None:
                    needed, shown = self._unshown(premises, support.conditions)
                    fewer = self._reproved(premises, needed, support, work, shown)
            support = fewer or support
            with self._searches.allowance(_TIDYING):
                support = self._from_the_paper(support, work)
        return support

    def _needed(self, premises: Premises, conditions: Sequence[Term]) -> list[Term]:
        """The fewest and weakest with which no sample makes the step false or leaves it without a value."""
        whole = _in_turn([*self._values, self._goal.formula])

        def suffice(some: Sequence[Term]) -> bool:
            return not self._searches.seems_false(givens_of(premises, *some), whole)

        # An author says that T is positive, and not that its square root is not 0.
        roundabout = symbols(*(c for c in conditions if any(p.op in ("sqrt", "ln") for p in subterms(c))))
        plain = (sign for sign in self._survey.signs if symbols(sign) <= roundabout and sign.op != "<")
        kept = [] if suffice(()) else list(dict.fromkeys([*conditions, *plain]))
        with self._searches.allowance(2 * _TIDYING):
            for condition in list(kept):
                weaker = [] if condition in self._values else weakened(condition)
                others = [other for other in kept if other is not condition]
                options = (others, *([new if c is condition else c for c in kept] for new in weaker))
                kept = next(filter(suffice, filter(None, options)), kept)
        return kept

    def _unshown(self, premises: Premises, conditions: Sequence[Term]) -> tuple[list[Term], list[Term]]:
        """The conditions that do not follow from the premises and from those before, and those that do."""
        unshown, shown = list[Term](), list[Term]()
        for condition in conditions:
            givens = givens_of(premises, *unshown)
            follows = not self._searches.seems_false(givens, condition)
            follows = follows and self._searches.prove(givens, Stage(condition), GLANCE) is not None
            (shown if follows else unshown).append(condition)
        return unshown, shown

    def _reproved(
        self,
        premises: Premises,
        conditions: list[Term],
        old: Support,
        work: float,
        shown: Sequence[Term] = (),
    ) -> Support | None:
        if conditions == list(old.conditions):
            return old
        found = self._proved(premises, conditions, work, shown)
        return found if found is not None and self._is_consistent(found, work) else None

    def _from_the_paper(self, support: Support, work: float) -> Support:
        """The conditions may follow from hypotheses that the step itself did not need."""
        setting, searches = self._setting, self._searches
        stated = (p for p in setting.tied if not p.is_claimed and p not in self.contradictory)
        premises = setting.joined(support.premises, tuple(stated))
        givens, conditions = givens_of(premises), support.conditions
        if not conditions or len(premises) == len(support.premises):
            return support
        if searches.seems_false(givens, _in_turn(conditions)) or not searches.has_model(givens):
            return support
        return self._proved(premises, (), work) or support


def _gives_a_whole_law(formula: Term) -> bool:
    """An equation for a chance or a mean at every real number, which no finite model need meet."""
    is_continuous = False
    while formula.op in ("forall", "implies"):
        is_continuous |= formula.op == "forall" and formula.args[1].sort == "real"
        formula = formula.args[formula.op == "implies"]
    return is_continuous and formula.op == "==" and formula.args[0].op in ("Pr", "E")


def _in_turn(formulas: Sequence[Term]) -> Term:
    """All of them, where each may need those before it in order to have a value."""
    return reduce(lambda later, first: t.all_of(first, t.implies(first, later)), reversed(formulas))
