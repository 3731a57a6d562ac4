"""How many steps of papers pacproof settles, how many slips it finds, and what that costs.

    python benchmarks/papers/score.py cases [--set SET] [NAME...]
    python benchmarks/papers/score.py documents FOLDER [NAME...]

The cases are small papers under sets/, with model-labelled lines. FOLDER holds real sources. If it has a
documents.json, with a folder under documents/ for each entry, its labelled steps are scored and its slips are
planted. Otherwise every paper in it is checked, and each alarm is printed to be read.
"""

import argparse
import json
import os
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import pacproof
from pacproof.results import Unread

SETS = Path(__file__).parent / "sets"
SETTLED = {"proved", "conditional"}
ALARMS = {"refuted", "undefined", "vacuous"}


def cpu_seconds():
    return sum(os.times()[:4])


class Score:
    def __init__(self, timeout, jobs, cache):
        self.timeout, self.jobs, self.cache = timeout, jobs, cache
        self.counts, self.kinds = Counter(), defaultdict(Counter)

    def verdicts(self, root, paths, *, timed=True):
        """By file and line. Each path is checked twice, for the rerun's time."""
        found = defaultdict(list)
        for path in paths:
            # Each file has a cache of its own, which its copy with slips shares.
            cache = self.cache / Path(path).name
            for run in ("first", "rerun") if timed else ("untimed",):
                started = cpu_seconds()
                results = pacproof.check(root / path, timeout=self.timeout, jobs=self.jobs, cache=cache)
                self.counts[f"{run} seconds"] += cpu_seconds() - started
            for result in results:
                file = Path(result.span.file).resolve().relative_to(root.resolve()).as_posix()
                verdict = "unreadable" if result.detail(Unread) else result.verdict.value
                found[file, result.span.line].append(verdict)
                self.counts.update(["steps", verdict] if timed else [])
                for note in (note for note in result.notes if note.startswith("internal error")):
                    print(f"CRASH {file}:{result.span.line}: {note}", flush=True)
        return found

    def label(self, place, kind, label, got):
        settled, alarm = bool(got) and set(got) <= SETTLED, bool(ALARMS & set(got))
        right = {"claim": settled, "slip": "refuted" in got, "nonclaim": not alarm}[label]
        wrong = settled if label == "slip" else alarm
        for counts in (self.counts, self.kinds[kind.partition(":")[0]]):
            counts.update({label: 1, f"{label} right": int(right), "wrong": int(wrong)})
        if not right:
            print(
                "WRONG" if wrong else "miss ",
                place,
                f"({kind}) {label}:",
                "/".join(got) or "none",
                flush=True,
            )

    def alarms(self, name, found, errors=()):
        known = {(error["file"], error["line"] + near) for error in errors for near in (-1, 0, 1)}
        for (file, line), got in found.items():
            if alarms := [verdict for verdict in got if verdict in ALARMS]:
                kind = "alarms at listed errors" if (file, line) in known else "other alarms"
                self.counts[kind] += len(alarms)
                print(f"{kind}: {name}/{file}:{line}", flush=True)

    def show(self):
        counts = self.counts
        print(f"\n{'kind':14}{'true steps settled':>20}{'slips refuted':>16}{'wrong':>8}")
        for kind, row in [*sorted(self.kinds.items()), ("all", counts)]:
            claims, slips = (f"{row[f'{label} right']} of {row[label]}" for label in ("claim", "slip"))
            print(f"{kind:14}{claims:>20}{slips:>16}{row['wrong']:>8}")
        names = (
            "steps",
            *sorted(SETTLED | ALARMS),
            "unknown",
            "unreadable",
            "alarms at listed errors",
            "other alarms",
        )
        print(", ".join(f"{counts[name]} {name}" for name in names if counts[name]))
        first, rerun = (counts[f"{run} seconds"] / max(1, counts["steps"]) for run in ("first", "rerun"))
        print(f"CPU s a step: {first:.3f} at first, {rerun:.3f} on a rerun, a ratio of {rerun / first:.2f}")


def cases(score, folder, names):
    for case in json.loads((folder / "cases.json").read_text()):
        if not names or Path(case["file"]).stem in names:
            found = score.verdicts(folder / "cases", [case["file"]])
            slips = [case["slip_line"]] if case["slip_line"] else []
            labels = {"claim": case["claim_lines"], "slip": slips, "nonclaim": case["nonclaim_lines"]}
            for label, lines in labels.items():
                for line in lines:
                    score.label(f"{case['file']}:{line}", case["kind"], label, found[case["file"], line])


def planted(source, steps, scratch):
    copy = Path(shutil.copytree(source, Path(scratch) / "copy", copy_function=shutil.copyfile))
    for step in steps:
        lines = (copy / step["file"]).read_bytes().split(b"\n")
        old, new = (step["slip"][key].encode() for key in ("old", "new"))
        lines[step["line"] - 1] = lines[step["line"] - 1].replace(old, new)
        (copy / step["file"]).write_bytes(b"\n".join(lines))
    return copy


def labelled(score, source, entry):
    def each(steps, label, found):
        for step in steps:
            place = f"{entry['name']}/{step['file']}:{step['line']}"
            score.label(place, step["kind"], label, found[step["file"], step["line"]])

    found = score.verdicts(source, entry["files"])
    score.alarms(entry["name"], found, entry["errors"])
    each(entry["steps"], "claim", found)
    if slips := [step for step in entry["steps"] if step["slip"]]:
        with tempfile.TemporaryDirectory() as scratch:
            files = dict.fromkeys(step["file"] for step in slips)
            each(slips, "slip", score.verdicts(planted(source, slips, scratch), files, timed=False))


def documents(score, folder, names):
    if not (folder / "documents.json").exists():
        score.alarms(folder, score.verdicts(folder, names or ["."]))
        return
    for entry in json.loads((folder / "documents.json").read_text()):
        if not names or entry["name"] in names:
            labelled(score, folder / "documents" / entry["name"], entry)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["cases", "documents"])
    parser.add_argument("names", nargs="*")
    parser.add_argument("--timeout", type=float, default=60, help="seconds a step")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--set", choices=sorted(path.name for path in SETS.iterdir()), default="developed")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        score = Score(options.timeout, options.jobs, Path(cache))
        if options.what == "cases":
            cases(score, SETS / options.set, options.names)
        elif options.names:
            documents(score, Path(options.names[0]), options.names[1:])
        else:
            parser.error("name the folder of documents")
    score.show()


if __name__ == "__main__":
    main()
