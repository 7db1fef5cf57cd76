"""The languages that come from Hunspell dictionaries, beside Hunspell."""

import itertools
import random
import re
import time
from collections.abc import Iterator
from pathlib import Path

import simsearch
from bench import data, measure, peers
from lexicons import packages
from lexicons.spoiling import Spoiler, prose_of
from simsearch.dictionaries.finding import find
from simsearch.text.tokens import words_of

SUGGESTED = ("fr", "es", "ru", "it", "pt", "nl")
CHECKED = ("de", "ko", "fr", "es", "ru", "it")
TIMED_WORDS = 60  # of each language, for Hunspell, which takes up to a second for one
DENSITY = 0.01  # of the misspellings that are put into the guide
BANDS = (0, 0.1, 0.5, 0.9, 1.01)  # of confidence


def _name(code: str) -> str:
    return find(code).removesuffix(".dic")


def accuracy(folder: Path, hunspell_pairs: int) -> Iterator[list[object]]:
    for code in SUGGESTED:
        own, theirs = measure.words_of(simsearch.load(code)), peers.hunspell(_name(code))
        for name, pairs in data.sets(folder, code).items():
            row: list[object] = [name, measure.both(measure.accuracy(own, pairs))]
            if hunspell_pairs:
                some = pairs[:: max(len(pairs) // hunspell_pairs, 1)][:hunspell_pairs]
                row.append(measure.both(measure.accuracy(theirs, some)))
            yield row


def speed(folder: Path) -> Iterator[list[object]]:
    for code in SUGGESTED:
        words = data.queries(data.sets(folder, code))
        own = measure.latency(simsearch.load(code).suggest, words[:2000])
        suggest, start = peers.hunspell(_name(code)), time.perf_counter()
        timed = [suggest(word) for word in words[:TIMED_WORDS]]
        theirs = (time.perf_counter() - start) / len(timed) * 1e6
        yield [code, *own, theirs, f"{theirs / own.mean:,.0f}×"]


def running_text(folder: Path, work: Path) -> Iterator[list[object]]:
    """On the prose of Debian's installation guide, which is fetched into `work`. A page is one text."""
    guide = packages.debian(work, "installation-guide-amd64")
    for code in CHECKED:
        checker, accepts = simsearch.Checker(code), peers.hunspell_accepts(_name(code))
        pages = [prose_of(page) for page in sorted(guide.glob(f"**/{code}/*.html"))]
        words = [word for page in pages for _, _, word in words_of(page)]
        # Hunspell's command passes over words in a script that the dictionary lacks.
        letters = set("".join(itertools.islice(checker.suggester, 0, None, 50)).lower())
        refused = sum(not accepts(word.replace("’", "'")) for word in words if word[0].lower() in letters)
        findings = [found for page in pages for found in checker.check(page)]
        changes = [found for found in findings if checker.is_sure(found)]
        harmed = sum(any(map(accepts, re.split(r"\s+", found.text))) for found in changes)
        yield [
            code,
            f"{len(words):,}",
            len(findings),
            refused,
            len(changes),
            harmed,
            *_spoiled(checker, pages, folder),
        ]


def _spoiled(checker: simsearch.Checker, pages: list[str], folder: Path) -> list[object]:
    """Percent of the misspellings found, fixed and wrongly changed; and each band's precision."""
    pairs = [pair for pairs in data.sets(folder, str(checker.suggester.language)).values() for pair in pairs]
    spoiler = Spoiler(checker.suggester, pairs, random.Random(0))
    total = found = fixed = broken = 0
    bands: list[list[bool]] = [[] for _ in BANDS[1:]]
    for text, errors in (spoiler.spoil(page, DENSITY) for page in pages):
        answers = {(start, end): right for start, end, right in errors}
        total += len(errors)
        for finding in checker.check(text):
            right = next(
                (answers[span] for span in answers if span[0] < finding.end and finding.start < span[1]), None
            )
            bands[sum(finding.confidence >= edge for edge in BANDS[1:])].append(right is not None)
            if right is not None:
                found += 1
                is_right = finding.suggestions and finding.suggestions[0].lower() == right.lower()
                fixed += checker.is_sure(finding) and bool(is_right)
                broken += checker.is_sure(finding) and not is_right
    shares = ", ".join(f"{100 * sum(band) / max(len(band), 1):.0f}" for band in bands)
    return [*(100 * count / total for count in (found, fixed, broken)), shares]
