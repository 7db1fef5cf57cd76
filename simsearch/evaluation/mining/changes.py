"""Finds the sentences in which one revision changed single words of the one before."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from simsearch.files.resources import require
from simsearch.text.tokens import tokens_of

LONGEST_LINE = 10_000  # characters; a longer one is no paragraph, and broken markup parses in quadratic time
FEWEST_WORDS, MOST_WORDS = 4, 200  # in a sentence
MOST_CHANGES = 4  # in a sentence; more is a rewrite
NOT_PROSE = ("|", "!", "{|", "}", " ", "=")  # the starts of table rows, template fields, code and headings
HIDDEN_TAGS = frozenset({"ref", "code", "pre", "source", "syntaxhighlight", "math", "nowiki", "tt", "table"})

_SENTENCE_END = re.compile(r"(?<=[^\W_A-Z]{2}[.!?])\s+(?=[\"“„(]?[A-ZÄÖÜ])|(?<=[.!?][\"”)])\s+(?=[A-ZÄÖÜ])")
_MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]|[|<>\ud800-\udfff]|://|^redirect\b", re.IGNORECASE)


class Change(NamedTuple):
    """`old`, at `start` in the earlier sentence, became `new`."""

    old: str
    new: str
    start: int
    before: str  # the words on each side
    after: str


class Edit(NamedTuple):
    sentence: str  # as it was
    changes: list[Change]


def edits(old: str, new: str) -> Iterator[Edit]:
    """The edits between two wikitexts. Text that only moved is no edit."""
    gone, come = _differences(old.splitlines(), new.splitlines())
    if not (gone and come):
        return
    gone, come = _differences(_sentences(gone), _sentences(come))
    later = [[word for _, word in _words(sentence)] for sentence in come]
    # Sentences pair up by the words that they have in the same places, so time grows only with length.
    owners = {key: number for number, words in enumerate(later) for key in _keys(words)}
    for sentence in gone:
        matches = _words(sentence)
        words = [word for _, word in matches]
        votes = Counter(owners[key] for key in _keys(words) if key in owners)
        if not votes:
            continue
        others = later[votes.most_common(1)[0][0]]
        around = ["", *words, ""]
        changes = [
            Change(word, other, matches[i][0], around[i], around[i + 2])
            for i, (word, other) in enumerate(zip(words, others, strict=True))
            if word != other
        ]
        if 0 < len(changes) <= min(MOST_CHANGES, len(words) // 3):
            yield Edit(sentence, changes)


def _words(sentence: str) -> list[tuple[int, str]]:
    """Where each word or number starts, and its text."""
    return [
        (start, sentence[start:end])
        for start, end, _ in tokens_of(sentence)
        if sentence[start:end][:1].isalnum()
    ]


def _differences(old: Iterable[str], new: Iterable[str]) -> tuple[list[str], list[str]]:
    first, second = dict.fromkeys(old), dict.fromkeys(new)
    return [item for item in first if item not in second], [item for item in second if item not in first]


def _keys(words: list[str]) -> list[tuple[int, int, str, str]]:
    if not FEWEST_WORDS <= len(words) <= MOST_WORDS:
        return []
    return [(len(words), i, words[i], words[i + 1]) for i in range(len(words) - 1)]


def _sentences(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if len(line) <= LONGEST_LINE and not line.startswith(NOT_PROSE):
            yield from (part for part in _SENTENCE_END.split(_prose(line)) if not _MARKUP.search(part))


def _prose(line: str) -> str:
    """What a reader sees of a line, without notes, code, pictures and categories."""
    parser = require("mwparserfromhell", "mine")
    nodes = parser.nodes

    def is_hidden(node: object) -> bool:
        if isinstance(node, nodes.Wikilink):
            return ":" in node.title
        return isinstance(node, nodes.Tag) and str(node.tag).lower() in HIDDEN_TAGS

    shown = parser.wikicode.Wikicode([node for node in parser.parse(line).nodes if not is_hidden(node)])
    return unicodedata.normalize("NFC", " ".join(shown.strip_code().split()))
