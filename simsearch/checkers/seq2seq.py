"""The "seq2seq" method: the network rewrites each line, and the words that differ are the findings."""

import difflib
import re
from collections.abc import Iterator

from jellyfish import damerau_levenshtein_distance

from simsearch.checkers.domain import domain_of
from simsearch.checkers.finding import Finding
from simsearch.checkers.lines.style import in_case
from simsearch.checkers.passage import Passage
from simsearch.checkers.supplies import Supplies

MOST_EDITS = 2  # further than this, the network is making words up
_LINE = re.compile(r"[^\r\n]+")
_PIECE = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|.")


class Seq2Seq:
    """The confidence is the probability of the whole rewritten line, so an unsure network abstains."""

    name, threshold = "seq2seq", 0.5

    def find(self, passage: Passage, threshold: float) -> Iterator[Finding]:
        network = domain_of(passage, self.name).network
        lines = [line for line in _LINE.finditer(passage.text) if len(line[0].lower()) == len(line[0])]
        answers = network.rewrite([line[0].lower() for line in lines])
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
    return Seq2Seq()


def _is_allowed(passage: Passage, old: str, new: str) -> bool:
    """The network may change letters and spaces, but never a number, a mark or a word of the user's."""
    return (
        bool(old.strip() and new.strip())
        and re.sub("[ ']", "", old + new).isalpha()
        and damerau_levenshtein_distance(old, new) <= MOST_EDITS
        and not any(map(passage.forms.is_personal, old.split()))
    )


def _kind(passage: Passage, typed: str, new: str) -> str:
    if new.count(" ") > typed.count(" "):
        return "run-on"
    if " " in typed:
        return "split"
    return "real-word" if typed in passage.suggester else "nonword"


def _edits(before: str, after: str) -> Iterator[tuple[int, str, str]]:
    """The offset, old text and new text of each stretch of words that differs."""
    old, new = _PIECE.findall(before), _PIECE.findall(after)
    spans: list[list[int]] = []
    for tag, *span in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        i, j, k, m = map(int, span)
        if tag != "equal" and spans and old[spans[-1][1] : i] == [" "]:
            spans[-1][1::2] = j, m  # a moved space changes the words on both sides
        elif tag != "equal":
            spans.append([i, j, k, m])
    for i, j, k, m in spans:
        yield len("".join(old[:i])), "".join(old[i:j]), "".join(new[k:m])
