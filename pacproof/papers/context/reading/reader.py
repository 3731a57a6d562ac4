"""Reading a document from top to bottom."""

from dataclasses import replace
from itertools import pairwise

from pacproof.papers.context.frames import View
from pacproof.papers.context.prose import cues
from pacproof.papers.context.prose.sentences import Sentence, is_display, sentences
from pacproof.papers.context.reading.cautions import note_restriction
from pacproof.papers.context.reading.outline import Outline
from pacproof.papers.context.reading.paragraphs import Flow, Paragraphs
from pacproof.papers.context.reading.places import Place
from pacproof.papers.context.reading.recorder import Recorder
from pacproof.papers.context.reading.relevance import Relevance
from pacproof.papers.context.reading.theorems import Theorems
from pacproof.papers.context.reading.usage import with_notation
from pacproof.papers.context.scopes import Paper
from pacproof.papers.tex.document import Block, Document, Environment, Heading, Math, plain_text


def read_paper(document: Document, only: set[str] | None = None) -> Paper:
    """With `only`, the steps and gaps are those of these files."""
    reader = _Reader(document, only)
    reader.blocks(document.body)
    reader.end_proof_section(0)
    reader.paragraphs.finish()
    paper = reader.recorder.paper
    if only is not None:
        paper.steps = [step for step in paper.steps if step.span.file in only]
        paper.gaps = [gap for gap in paper.gaps if gap.span.file in only]
        paper.remarks = [remark for remark in paper.remarks if remark[0].file in only]
    paper.steps = with_notation(paper.steps, reader.recorder.units)
    order = {str(path): number for number, path in enumerate(document.files)}
    paper.gaps.sort(key=lambda gap: (order.get(gap.span.file, 0), gap.span.line))
    return paper


class _Reader:
    def __init__(self, document: Document, only: set[str] | None) -> None:
        self.outline = Outline()
        self.recorder = Recorder(
            Paper(document.path, document, remarks=list(document.remarks)), self.outline.text
        )
        self.theorems = Theorems(self.recorder, self.outline)
        self.paragraphs = Paragraphs(self.recorder, self.theorems)
        self._relevance = Relevance(document, only)
        self._is_apart = self._is_past = False  # nothing that is checked needs this chapter, or a later one
        self._proof_section: tuple[int, Place] | None = None  # a section that is one proof, and its level
        for error in document.errors:
            self.recorder.error(error)

    def blocks(self, blocks: list[Block]) -> None:
        for item, following in pairwise([*cues.with_explanations(sentences(blocks)), None]):
            if isinstance(item, Sentence):
                (self.paragraphs.read if self._bears(item) else self.paragraphs.skim)(item)
            elif isinstance(item, Heading):
                self._is_past |= item is self._relevance.rest
                self._is_apart = id(item) in self._relevance.apart if item.level == 0 else self._is_apart
                self._heading(item)
            elif isinstance(item, Environment):
                is_solved = item.kind == "remark" and self._is_a_solution(following)
                self._environment(replace(item, kind="exercise") if is_solved else item)

    def _bears(self, sentence: Sentence) -> bool:
        """What a section on experiments says ends with it."""
        place = self.recorder.place
        is_apart = place.kind == "text" and place.is_digression and self._is_apart
        return not (self._is_past or is_apart)

    def _is_a_solution(self, item: Sentence | Block | None) -> bool:
        """Whether it is a proof that no theorem is waiting for."""
        if not isinstance(item, Environment) or item.kind != "proof":
            return False
        is_spare = not (item.title or self.theorems.is_waiting or self._proof_section)
        return is_spare or plain_text(item.title).lower() == "solution"

    def _heading(self, heading: Heading) -> None:
        recorder, title = self.recorder, plain_text(heading.title)
        self.end_proof_section(heading.level)
        place, self.paragraphs.flow = recorder.place, Flow()
        if place.kind == "proof" and cues.starts_case(title.lower()):
            self.paragraphs.next_case(title.lower())
        if place is self.outline.text and cues.starts_case(title.lower()):
            self.paragraphs.next_case(title.lower())
        if place is self.outline.text:
            self.outline.enter(heading, recorder)
            if heading.level <= 3:
                self.theorems.forget_latest()
            if cues.is_proof(title) and (target := self.theorems.named_in(heading.title)):
                self._proof_section = (heading.level, self.theorems.begin_proof(target, heading.span, title))
                return
        has_formulas = any(isinstance(part, Math) for part in heading.title)
        if (has_formulas and place.kind == "proof") or any(map(is_display, heading.title)):
            self.paragraphs.read(Sentence(heading.title))
        elif heading.title:
            note_restriction(heading.title, cues.wording(heading.title), None, recorder)

    def end_proof_section(self, level: int) -> None:
        section = self._proof_section
        if section and level <= section[0] and self.recorder.place is section[1]:
            self.theorems.end_proof(self.outline.text)
            self._proof_section = None

    def _environment(self, environment: Environment) -> None:
        paragraphs, outer, flow = self.paragraphs, self.recorder.place, self.paragraphs.flow
        if environment.kind == "list":
            last = flow.last if flow.last and flow.last.is_open else None
            paragraphs.flow = Flow(last.mood, last.guards) if last else Flow()
            paragraphs.flow.are_alternatives = bool(flow.last and flow.last.has_alternatives)
            self.blocks(environment.body)
        elif environment.kind == "item":
            self._item(environment)
        else:
            paragraphs.flow = Flow()
            if environment.kind == "proof":
                self._proof(environment)
            elif environment.kind not in ("aside", "remark") or self._relevance.matters(environment):
                self._statement(environment)
            self.recorder.place = outer
        after = Flow(flow.mood, flow.guards, are_alternatives=flow.are_alternatives)
        paragraphs.flow = flow if environment.kind == "aside" else after

    def _item(self, item: Environment) -> None:
        """The items of a proof are cases."""
        recorder, place = self.recorder, self.recorder.place
        start, is_case = recorder.tick(), self.paragraphs.flow.mood != "suppose"
        self.paragraphs.flow.opens_item = True
        if any(isinstance(part, Math) for part in item.title):
            self.paragraphs.read(Sentence(item.title))
        self.blocks(item.body)
        frames = filter(None, (place.frame, place.conclusions))
        entries = [entry for frame in frames for entry in View(frame, start).latest(frame.entries, 12)]
        for label in item.labels:
            recorder.label(label, entries)
            self.theorems.assumptions.update({label: place.assumption} if place.assumption else {})
        if is_case and (opened := [case.start for case in place.cases if case.start > start]):
            recorder.close_case(opened[0])
        if place.kind == "proof":
            recorder.lapse()
        else:
            recorder.end_part(start)

    def _statement(self, environment: Environment) -> None:
        """A proof may stand inside the statement that it proves."""
        recorder, outer = self.recorder, self.recorder.place
        proofs = [each for each in environment.body if isinstance(each, Environment) and each.kind == "proof"]
        start = recorder.tick()
        place = self.theorems.begin(environment)
        self.blocks([block for block in environment.body if not any(block is proof for proof in proofs)])
        self.theorems.state(place, environment)
        for proof in proofs:
            recorder.place = outer if place.kind == "result" else place
            self._environment(proof)
        recorder.place = outer
        self.theorems.export(place, environment, start)

    def _proof(self, proof: Environment) -> None:
        theorems, outer = self.theorems, self.recorder.place
        target = theorems.target_of(proof)
        if self._proof_section and outer is self._proof_section[1] and not (target or theorems.latest):
            self._proof_body(proof)
        else:
            theorems.begin_proof(target, proof.span, proof.heading)
            self._proof_body(proof)
            theorems.end_proof(outer)

    def _proof_body(self, proof: Environment) -> None:
        theorem = self.recorder.place.theorem
        if self._relevance.matters(proof, theorem.span if theorem else None):
            self.blocks(proof.body)
        elif theorem:
            theorem.cites.update(Relevance.references(proof.body))
