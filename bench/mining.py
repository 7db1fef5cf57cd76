"""How many known errors pass the filters of simsearch mine: python -m bench.mining DATA

DATA holds text/{en-realword,en-jfleg}.dev.jsonl. Each error is replayed as an edit that corrects it.
"""

import argparse
from collections import Counter
from pathlib import Path

import simsearch
from bench.text import samples_of
from simsearch.evaluation.mining.changes import edits
from simsearch.evaluation.mining.filters import Judge


def verdicts(judge, samples):
    for text, errors in samples:
        for start, end, correction in errors:
            found = edits(text, text[:start] + correction + text[end:])
            judged = [judge.verdict(sentence, change) for sentence, changes in found for change in changes]
            yield judged[0] if judged else "not one word"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    judge = Judge(simsearch.load("en"))
    for name in ("en-realword", "en-jfleg"):
        counts = Counter(verdicts(judge, samples_of(data, name)))
        print(f"{name}, {counts.total()} errors:", ", ".join(f"{v} {n}" for v, n in counts.most_common()))


if __name__ == "__main__":
    main()
