"""check and correct on real documentation, beside codespell and typos: python -m bench.documents DATA

DATA holds text/en-docs.dev.jsonl.xz. Every program runs as a command, with its default settings. A finding
or change is true if it hits a label or codespell's list names it. The others need reading, since typos that
nobody has fixed have no label. Time it on a quiet machine.
"""

import argparse
import difflib
import importlib.resources
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from simsearch.files import streams
from simsearch.files.workers import cores

COMMANDS = {  # to check, and to correct
    "simsearch": ("simsearch check --json", "simsearch correct --in-place"),
    "codespell": ("codespell", "codespell --write-changes"),
    "typos": ("typos --format json", "typos --write-changes"),
}
MARGIN = 60  # characters of context
WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
TOKEN = re.compile(rf"{WORD.pattern}|.", re.DOTALL)


class Spot(NamedTuple):
    """A finding or a change, with the text offered or put there."""

    file: str
    start: int
    end: int
    new: str


class Documents:
    def __init__(self, data):
        rows = map(json.loads, streams.lines(data / "text/en-docs.dev.jsonl.xz"))
        rows = {f"{row['source']}/{row['path']}": row for row in rows}
        self.texts = {file: row["text"] for file, row in rows.items()}
        self.labels = {file: row["errors"] for file, row in rows.items()}
        listed = importlib.resources.files("codespell_lib") / "data/dictionary.txt"
        self.misspellings = {line.partition("->")[0] for line in listed.read_text("utf-8").splitlines()}
        self.words = sum(len(text.split()) for text in self.texts.values())

    def lay_out(self, folder):
        for file, text in self.texts.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(text.encode())

    def hit(self, spot):
        """The labels that it overlaps."""
        return [
            label
            for label in self.labels[spot.file]
            if label["start"] < spot.end and spot.start < label["end"]
        ]

    def is_true(self, spot):
        return (
            bool(self.hit(spot)) or self.texts[spot.file][spot.start : spot.end].lower() in self.misspellings
        )

    def fixes(self, spot, label):
        text = self.texts[spot.file]
        start, end = min(spot.start, label["start"]), max(spot.end, label["end"])
        made = text[start : spot.start] + spot.new + text[spot.end : end]
        return made == text[start : label["start"]] + label["correction"] + text[label["end"] : end]

    def share(self, kind, spots, fixed=False):
        """Of the labels of one kind, how many were found, or fixed."""
        reached = {
            (spot.file, label["start"])
            for spot in spots
            for label in self.hit(spot)
            if label["type"] == kind and (not fixed or self.fixes(spot, label))
        }
        return len(reached) / sum(label["type"] == kind for label in itertools.chain(*self.labels.values()))

    def shown(self, spot):
        text, (file, start, end, new) = self.texts[spot.file], spot
        line = text.count("\n", 0, start) + 1
        context = (
            f"{text[max(start - MARGIN, 0) : start]}[{text[start:end]} -> {new}]{text[end : end + MARGIN]}"
        )
        return f"{file}:{line}: {' '.join(context.split())}"


def program(name):
    return shutil.which(name, path=os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]))


def run(command, folder):
    name, *options = command.split()
    done = subprocess.run([program(name), *options, "."], cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode not in {"simsearch": (0, 1), "codespell": (0, 65), "typos": (0, 2)}[name] or (
        name == "simsearch" and done.stderr
    ):
        raise SystemExit(f"{command} failed: {done.stderr}")
    return done.stdout


def findings(name, output, texts):
    """Each program reports a place in its own way."""
    lines = {file: text.split("\n") for file, text in texts.items()}
    starts = {file: [0, *itertools.accumulate(len(line) + 1 for line in own)] for file, own in lines.items()}
    seen = set()
    for report in output.splitlines():
        if name == "simsearch":
            found = json.loads(report)
            yield Spot(found["file"][2:], found["start"], found["end"], "".join(found["suggestions"][:1]))
            continue
        if name == "typos":
            found = json.loads(report)
            if "line_num" not in found:  # a file's name
                continue
            file, line, word = found["path"][2:], found["line_num"] - 1, found["typo"]
            new = "".join((found["corrections"] or [])[:1])
            columns = [len(lines[file][line].encode()[: found["byte_offset"]].decode())]
        else:
            file, number, word, new = re.match(r"\./(.*?):(\d+): (.*) ==> ([^,|]*)", report).groups()
            line = int(number) - 1
            columns = [
                match.start() for match in re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", lines[file][line])
            ]
        for column in columns:
            spot = Spot(file, starts[file][line] + column, starts[file][line] + column + len(word), new)
            if spot not in seen:
                seen.add(spot)
                yield spot


def changes(file, before, after):
    """Whole words, by comparing each line with its corrected self."""
    offset = 0
    for old, new in zip(before.split("\n"), after.split("\n"), strict=True):
        if old != new:
            olds, news = TOKEN.findall(old), TOKEN.findall(new)
            at = list(itertools.accumulate(map(len, olds), initial=offset))
            for tag, a, b, c, d in difflib.SequenceMatcher(None, olds, news, autojunk=False).get_opcodes():
                if tag != "equal":
                    yield Spot(file, at[a], at[b], "".join(news[c:d]))
        offset += len(old) + 1


def measure(documents, name):
    check, correct = COMMANDS[name]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        documents.lay_out(folder)
        found = list(findings(name, run(check, folder), documents.texts))
        if name == "typos":
            correct += " --no-check-filenames"  # or it renames files
        run(correct, folder)
        texts = documents.texts.items()
        made = [
            spot
            for file, text in texts
            for spot in changes(file, text, (folder / file).read_bytes().decode())
        ]
    return {"findings": found, "changes": made}


def accuracy(documents, listed):
    results = {name: measure(documents, name) for name in COMMANDS if program(name)}
    columns = [column(documents, **result) for result in results.values()]
    print(f"| {documents.words:,} words | {' | '.join(results)} |\n{'| --- ' * (len(results) + 1)}|")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(figures[row] for figures in columns)} |")
    for kind in listed:
        print(f"\nOur {kind} that are not known to be true:")
        for spot in itertools.filterfalse(documents.is_true, results["simsearch"][kind]):
            print(documents.shown(spot))


def column(documents, findings, changes):
    true, share = sum(map(documents.is_true, findings)), documents.share
    doubtful = len(changes) - sum(map(documents.is_true, changes))
    return {
        "`correct`: harmful changes": f"up to {doubtful:,} of {len(changes):,}",
        "`correct`: labelled non-words fixed": f"{share('nonword', changes, fixed=True):.0%}",
        "`check`: precision": f"{true / max(len(findings), 1):.2f} of {len(findings):,}",
        "`check`: labelled non-words; real words found": (
            f"{share('nonword', findings):.0%}; {share('real-word', findings):.0%}"
        ),
    }


def speed(documents):
    """Whole commands, start-up included, best of three."""
    with tempfile.TemporaryDirectory() as folder:
        documents.lay_out(Path(folder))
        print(f"{len(documents.texts)} files, {documents.words:,} words, {cores()} cores")
        for command in ("simsearch check", "codespell"):
            times = []
            for _ in range(3):
                start = time.perf_counter()
                run(command, folder)
                times.append(time.perf_counter() - start)
            print(f"{command}: {min(times):.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["accuracy", "speed"])
    summary = "print ours that are not known to be true, in context"
    parser.add_argument("--list", action="append", default=[], choices=["changes", "findings"], help=summary)
    args = parser.parse_args()
    documents = Documents(args.data)
    if args.only != "speed":
        accuracy(documents, args.list)
    if args.only != "accuracy":
        speed(documents)


if __name__ == "__main__":
    main()
