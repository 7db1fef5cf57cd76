"""The checkers' accuracy, reliability and speed: python -m bench.text DATA

DATA holds text/{en-malapropisms,en-realword,de-realword,en-jfleg}.dev.jsonl, and
corpus/{en-wikipedia.dev,de-wikipedia.train}.txt.xz. Time it on a quiet machine.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import peers
from simsearch.checkers.checker import Checker
from simsearch.errors import NotInstalledError
from simsearch.evaluation.detection import Judgement, score
from simsearch.evaluation.detection_report import reliability_table, summary
from simsearch.evaluation.samples import read_samples
from simsearch.files import streams
from simsearch.ngrams.model import ContextModel

CHECK = [sys.executable, "-m", "simsearch", "check"]


def samples_of(data, name):
    return read_samples(next((data / "text").glob(f"{name}.dev.jsonl*")))


def findings(checker, samples, threshold=None):
    return checker.check_many([sample.text for sample in samples], threshold)


def show(data, name, checker):
    samples = samples_of(data, name)
    methods = " + ".join(method.name for method in checker.methods)
    print(f"{name}, {methods}\n{summary(score(samples, findings(checker, samples)))}\n")


def accuracy(data):
    trigram, default = Checker("en", ["trigram"]), Checker("en")
    show(data, "en-malapropisms", trigram)
    show(data, "en-realword", trigram)
    show(data, "en-jfleg", default)

    def changes(texts):
        return [list(filter(default.is_sure, found)) for found in default.check_many(texts)]

    jfleg = samples_of(data, "en-jfleg")
    print(f"en-jfleg, correct\n{summary(score(jfleg, changes([sample.text for sample in jfleg])))}\n")
    clean = list(streams.lines(data / "corpus/en-wikipedia.dev.txt.xz"))
    thousands = sum(len(line.split()) for line in clean) / 1000
    print(f"en-wikipedia.dev: {sum(map(len, changes(clean))) / thousands:.2f} changes by correct and")
    print(f"{sum(map(len, default.check_many(clean))) / thousands:.2f} findings by check in 1,000 words\n")


def reliability(data):
    for name, methods in (("en-malapropisms", ["trigram"]), ("en-jfleg", None)):
        samples = samples_of(data, name)
        judgement = Judgement(samples, findings(Checker("en", methods), samples, 0.01))
        print(f"{name}\n{reliability_table(judgement.reliability(5))}\n")


def german(data):
    try:
        Checker("de")
    except NotInstalledError as error:
        print(f"de-realword is skipped: {error}\n")
        return
    model = ContextModel.train(streams.lines(data / "corpus/de-wikipedia.train.txt.xz"))
    show(data, "de-realword", Checker("de", ["trigram"], model=model))


def speed(data):
    """Whole commands on one core, start-up included, best of seven. Then single calls."""
    lines = list(streams.lines(data / "corpus/en-wikipedia.dev.txt.xz"))
    words = sum(len(line.split()) for line in lines)
    aspell = ["aspell", "-a", "-l", "en", "--encoding=utf-8", "--sug-mode=ultra"]
    runs = {
        "simsearch check": (CHECK, "\n".join(lines)),
        "simsearch check, one line": (CHECK, " ".join(lines)),
        "aspell -a --sug-mode=ultra": (aspell, "^" + "\n^".join(lines)),  # the caret marks a line as text
    }
    times = {name: [] for name in runs}
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    for _ in range(7):
        for name, (command, text) in runs.items():
            with tempfile.TemporaryFile() as file:
                file.write(text.encode())
                file.seek(0)
                start = time.perf_counter()
                done = subprocess.run(command, stdin=file, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
                times[name].append(time.perf_counter() - start)
            if done.stderr or done.returncode not in (0, 1):
                raise SystemExit(f"{name} failed: {done.stderr.decode()}")
    for name, taken in times.items():
        print(f"{name}: {min(taken):.3f} s, {words / min(taken):,.0f} words a second")
    single_calls(data)


def single_calls(data):
    """Three words, the middle one a misspelling that the checker has not met, beside one lookup by Aspell."""
    rows = [
        line for name in ("toefl", "wikipedia") for line in streams.lines(data / f"words/en-{name}.dev.tsv")
    ]
    wrongs = sorted({row.split("\t")[0] for row in rows})
    checker, aspell = Checker("en"), peers.aspell("ultra")
    checker.correct("cheap and relaible shoes")
    for name, call, inputs in (
        ("Aspell ultra, one lookup", aspell, wrongs),
        ("correct, three words", checker.correct, [f"cheap {wrong} shoes" for wrong in wrongs]),
        ("Aspell ultra, one lookup", aspell, wrongs),
    ):
        start = time.perf_counter()
        for text in inputs:
            call(text)
        print(f"{name}: {(time.perf_counter() - start) / len(inputs) * 1e6:.1f} µs")


def run(description, *functions):
    parts = {part.__name__: part for part in functions}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", action="append", choices=parts)
    args = parser.parse_args()
    for name in args.only or parts:
        parts[name](args.data)


if __name__ == "__main__":
    run(__doc__, accuracy, reliability, german, speed)
