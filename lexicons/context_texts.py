"""The texts on which the checkers' confidence is fitted. The context model has seen none of them."""

import itertools
import json
import lzma
import re
from pathlib import Path
from typing import NamedTuple

import wordfreq

from lexicons.context import paragraphs
from lexicons.manuals_held_out import held_out
from simsearch.evaluation.samples import Mistake
from simsearch.text.markup import BREAK, CODE
from simsearch.text.syntax import parse, syntax_of

FOREIGN = ("de", "es", "fr", "it", "nl", "pt")
SENTENCE_END = re.compile(r"(?<=[a-z]{2}[.?!]) (?=[A-Z])")


class Text(NamedTuple):
    text: str
    syntax: str | None = None
    errors: tuple[Mistake, ...] = ()  # those that its authors made, and later mended


def documents(data, folder):
    """Whole files: DATA/text/en-docs.train.jsonl.xz, and those of lexicons/manuals_held_out.py."""
    with lzma.open(Path(data) / "text/en-docs.train.jsonl.xz", "rt", encoding="utf-8") as file:
        for row in map(json.loads, file):
            errors = tuple(
                Mistake(error["start"], error["end"], error["correction"]) for error in row["errors"]
            )
            yield Text(row["text"], syntax_of(row["path"]), errors)
    for _, path, text in held_out(folder):
        yield Text(text, syntax_of(path))


def prose(document, rng):
    """A document's paragraphs as someone would paste them, some with bare names of functions."""
    text, pieces, done = document.text, [], 0
    for start, end, reading in parse(text, document.syntax or "plain").marks:
        pieces.append(text[done:start])
        if reading == CODE:
            name = re.fullmatch(r"\W*([a-z]{4,12})\W*", text[start:end])
            pieces.append(name[1] if name and rng.random() < 0.3 else "`x`")
        else:
            pieces.append("\n\n" if reading == BREAK else chr(reading) if reading >= 0 else "")
        done = end
    for paragraph in re.split(r"\n\s*\n", "".join([*pieces, text[done:]])):
        if len(words := paragraph.split()) > 1:
            yield " ".join(words)


def pieces(source, rng, sentences=0.27):
    """Paragraphs as fragments, sentences, paragraphs and longer runs, since users check them all."""
    source = iter(source)
    for paragraph in source:
        draw = rng.random()
        if draw < 0.05:
            words = iter(paragraph.split())
            while fragment := " ".join(itertools.islice(words, rng.randint(1, 7))):
                yield fragment
        elif draw < 0.065:
            yield from sorted(set(re.findall(r"\b[a-z]{4,}\b", paragraph)))  # as in a list of words
        elif draw < 0.07:
            yield paragraph.upper()
        elif draw < 0.07 + sentences:
            yield from (
                titled(part, rng) if rng.random() < 0.2 else part for part in SENTENCE_END.split(paragraph)
            )
        elif draw < 0.96:
            yield paragraph
        else:
            yield "\n\n".join([paragraph, *itertools.islice(source, 5)])


def titled(sentence, rng):
    """With a few words in Title Case, as the name of a page or a section is."""
    words = sentence.split(" ")
    start = rng.randrange(len(words))
    for i in range(start, min(start + rng.randint(1, 4), len(words))):
        words[i] = words[i].capitalize() if len(words[i]) > 3 and words[i].islower() else words[i]
    return " ".join(words)


def wikipedia(data, rng):
    return list(pieces(paragraphs(data, held_back=True), rng))


def foreign(english, count, rng):
    """Common words of another language, alone or quoted in one of the English texts."""
    lists = [list(wordfreq.get_frequency_dict(language, "small").items())[:20_000] for language in FOREIGN]
    lists = [
        ([word for word, _ in words], list(itertools.accumulate(share for _, share in words)))
        for words in lists
    ]
    for _ in range(count):
        words, totals = rng.choice(lists)
        phrase = " ".join(rng.choices(words, cum_weights=totals, k=rng.randint(3, 12)))
        yield rng.choice([f"{phrase.capitalize()}.", f"{rng.choice(english)[:200].rstrip('.')}: {phrase}."])
