"""Checker.suggest beside symspellpy's lookup_compound: python -m bench.queries

The catalogues are the one-line descriptions of Debian's packages (apt-cache dumpavail) and of ICD-10-CM
(PyPI's simple-icd-10-cm). Both programs learn the whole catalogue, and queries are runs of its words.
"""

import argparse
import collections
import itertools
import random
import re
import subprocess

from symspellpy import SymSpell

import simsearch
from bench import measure
from lexicons import query_errors

QUERIES = 2000  # of each kind
KINDS = {
    "Right as typed": lambda words, rng: words,
    "One edit": query_errors.one_edit,
    "Two edits": query_errors.two_edits,
    "Run together": query_errors.run_together,
    "Split": query_errors.split,
}


def packages():
    listing = subprocess.run(["apt-cache", "dumpavail"], capture_output=True, text=True, check=True).stdout
    return re.findall(r"^Description(?:-en)?: (.*)", listing, re.MULTILINE)


def diagnoses():
    import simple_icd_10_cm as icd

    return sorted({icd.get_description(code) for code in icd.get_all_codes()})


def symspell(lines):
    """With the catalogue's own counts of words and of pairs."""
    peer, words = SymSpell(2), [re.findall(r"[a-z0-9]+", line.lower()) for line in lines]
    for word, count in collections.Counter(itertools.chain(*words)).items():
        peer.create_dictionary_entry(word, count)
    peer._bigrams.update(
        collections.Counter(" ".join(pair) for line in words for pair in itertools.pairwise(line))
    )
    peer.bigram_count_min = 1
    return lambda query: peer.lookup_compound(query, 2)[0].term


def trials(lines, rng):
    """For each kind, pairs of what was typed and what was meant. An absent word is an English one."""
    present = set(re.findall("[a-z]+", " ".join(lines).lower()))
    english = simsearch.load("en")
    absent = [
        word
        for word in english
        if re.fullmatch("[a-z]{4,}", word) and word not in present and english.frequency(word) >= 3
    ]
    runs = {
        name: list(query_errors.queries(lines, QUERIES, rng)) for name in [*KINDS, "Absent word left alone"]
    }
    pairs = {name: [(spoil(run, rng), run) for run in runs[name]] for name, spoil in KINDS.items()}
    pairs["Absent word left alone"] = [
        2 * [query_errors.with_absent(run, absent, rng)] for run in runs["Absent word left alone"]
    ]
    return {
        name: [(" ".join(typed), " ".join(meant)) for typed, meant in both] for name, both in pairs.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["accuracy"])
    only = parser.parse_args().only
    print(measure.machine())
    for name, lines in (("Debian", packages()), ("ICD-10-CM", diagnoses())):
        checker, kinds = simsearch.train(lines), trials(lines, random.Random(0))
        programs = {
            "simsearch": lambda query, ours=checker: ours.suggest(query)[0].word,
            "symspellpy": symspell(lines),
        }
        programs["simsearch"]("warm up")
        rows = []
        for program, first in programs.items():
            rights = []

            def run(first=first, rights=rights, kinds=kinds):
                rights.extend(
                    sum(first(typed) == meant for typed, meant in pairs) for pairs in kinds.values()
                )

            took = measure.seconds(run, 1) / (QUERIES * len(kinds))
            rows.append(
                [
                    program,
                    *(f"{100 * right / QUERIES:.1f}" for right in rights),
                    f"{took * 1e6:.0f}" * (only != "accuracy"),
                ]
            )
        measure.table([f"{name}, {len(lines):,} lines", *kinds, "µs a query"], rows)


if __name__ == "__main__":
    main()
