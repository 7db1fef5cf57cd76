"""The "seq2seq" method: the network rewrites each line, and the words that differ are the findings."""

import difflib
import re
from collections.abc import Iterator, Sequence
from typing import Any

from jellyfish import damerau_levenshtein_distance

from simsearch._checking import in_case
from simsearch.checkers.finding import Finding
from simsearch.checkers.passage import Passage
from simsearch.checkers.supplies import Supplies, require_domain
from simsearch.errors import NotInstalledError
from simsearch.files.resources import require
from simsearch.text.tokens import words_of

MOST_EDITS = 2  # further than this, the network is making words up
_LINE = re.compile(r"[^\r\n]+")


class Seq2Seq:
    """The confidence is the probability of the whole rewritten line, so an unsure network abstains."""

    name, threshold = "seq2seq", 0.5

    def __init__(self, saved: bytes) -> None:
        require("torch", "seq2seq")
        from simsearch.domain.network import Rewriter

        self._rewriter = Rewriter.from_bytes(saved)
        self._foreseen: dict[str, tuple[str, float]] = {}

    def foresee(self, texts: Sequence[Any]) -> None:
        """Many lines at once take little longer than one."""
        lines = list(
            {line.lower() for text in texts if isinstance(text, str) for line in _LINE.findall(text)}
        )
        self._foreseen = dict(zip(lines, self._rewriter.rewrite(lines), strict=True))

    def find(self, passage: Passage, threshold: float) -> Iterator[Finding]:
        lines = [line for line in _LINE.finditer(passage.text) if len(line[0].lower()) == len(line[0])]
        lower, foreseen = [line[0].lower() for line in lines], self._foreseen
        answers = (
            list(map(foreseen.__getitem__, lower))
            if foreseen.keys() >= {*lower}
            else self._rewriter.rewrite(lower)
        )
        for line, (written, chance) in zip(lines, answers, strict=True):
            if chance < threshold or written == line[0].lower():
                continue
            edits = list(_edits(line[0].lower(), written))
            if not all(_is_allowed(passage, old, new) for _, old, new in edits):
                continue
            for offset, old, new in edits:
                start = line.start() + offset
                typed = passage.text[start : start + len(old)]
                kind = _kind(passage, typed, new)
                suggestion = in_case(new, typed, offset == 0 and not line[0].islower())
                yield Finding(start, start + len(old), typed, (suggestion,), chance, kind, self.name)


def create(supplies: Supplies) -> Seq2Seq:
    saved = require_domain(supplies, Seq2Seq.name).network
    if saved is None:
        raise NotInstalledError('the "seq2seq" method needs a checker from simsearch train --seq2seq')
    return Seq2Seq(saved)


def _is_allowed(passage: Passage, old: str, new: str) -> bool:
    """The network may change letters and spaces, but never a number, a mark or a word of the user's."""
    return (
        bool(old.strip() and new.strip())
        and re.sub("[ ']", "", old + new).isalpha()
        and damerau_levenshtein_distance(old, new) <= MOST_EDITS
        and not any(map(passage.words.is_personal, old.split()))
    )


def _kind(passage: Passage, typed: str, new: str) -> str:
    if new.count(" ") > typed.count(" "):
        return "run-on"
    if " " in typed:
        return "split"
    return "real-word" if typed in passage.suggester else "nonword"


def _pieces(line: str) -> list[str]:
    """The line's words, and each character between them."""
    pieces: list[str] = []
    done = 0
    for start, end, _ in words_of(line):
        pieces += [*line[done:start], line[start:end]]
        done = end
    return [*pieces, *line[done:]]


def _edits(before: str, after: str) -> Iterator[tuple[int, str, str]]:
    """The offset, old text and new text of each stretch of words that differs."""
    old, new = _pieces(before), _pieces(after)
    spans: list[list[int]] = []
    for tag, *span in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        i, j, k, m = map(int, span)
        if tag != "equal" and spans and old[spans[-1][1] : i] == [" "]:
            spans[-1][1::2] = j, m  # a moved space changes the words on both sides
        elif tag != "equal":
            spans.append([i, j, k, m])
    for i, j, k, m in spans:
        yield len("".join(old[:i])), "".join(old[i:j]), "".join(new[k:m])
