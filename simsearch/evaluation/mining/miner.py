"""Walks each page's history, and keeps the spelling corrections that later revisions let stand."""

import json
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from simsearch.errors import FileError
from simsearch.evaluation.mining.changes import Change, edits
from simsearch.evaluation.mining.filters import KINDS, REAL_WORD, Judge
from simsearch.evaluation.mining.history import Revision, revisions
from simsearch.files.progress import track
from simsearch.files.resources import require
from simsearch.files.storage import StrPath
from simsearch.suggester import Suggester

WINDOW = 200  # revisions that a change must outlast, unless the history ends first
REVERT, REPEAT = "revert", "repeat"
_REVERTING = re.compile(
    r"\b(rv[vt]?|revert\w*|undid|undo|roll(ed |ing )?back|vandal(s?|i[sz]\w+)|rückgängig|zurückgesetzt)\b",
    re.IGNORECASE,
)
_SECTION = re.compile(r"/\*.{0,300}?\*/")  # MediaWiki starts a comment with the section's title


class MinedError(NamedTuple):
    wrong: str
    right: str
    start: int
    kind: str


class Mined(NamedTuple):
    """A sentence as it stood, and the errors in it that one revision corrected."""

    text: str
    errors: list[MinedError]
    page: str
    revision: str

    def to_json(self) -> str:
        """A line for `read_samples`."""
        errors = [
            {"start": start, "end": start + len(wrong), "correction": right, "kind": kind}
            for wrong, right, start, kind in self.errors
        ]
        return json.dumps(self._asdict() | {"errors": errors}, ensure_ascii=False)


class _Step(NamedTuple):
    """A revision that may yet be reverted. `undone` says why a change does not count."""

    id: str
    digest: int
    edits: list[tuple[str, list[Change]]]
    undone: dict[Change, str]

    def changes(self) -> list[Change]:
        return [change for _, changes in self.edits for change in changes]


_Place = tuple[str, str, str]  # a side, the neighbour there, and a word
_Made = dict[_Place, tuple[Change, _Step]]


class Miner:
    """`counts` tallies the changes of single words by kind, or by the filter that rejected them."""

    def __init__(self, suggester: Suggester) -> None:
        require("mwparserfromhell", "mine")
        self._judge = Judge(suggester)
        self.counts: Counter[str] = Counter()
        self.revisions = 0

    def mine(self, path: StrPath, progress: bool = False) -> Iterator[Mined]:
        """The errors in an export, lazily. The path "-" is stdin."""
        order: Counter[bool] = Counter()  # how many revisions were, and were not, later than the one before
        for page, history in groupby(track(revisions(path), "Revisions", progress), lambda found: found.page):
            for step in self._settled(history, order):
                for sentence, changes in step.edits:
                    if errors := self._errors(sentence, changes, step.undone):
                        yield Mined(sentence, errors, page, step.id)
        if order[False] and not order[True]:
            raise FileError(f"{path}: lists the newest revision first; export it again, oldest first")
        if not order:
            raise FileError(f"{path}: no article has two revisions with text; export the full history")

    def _settled(self, history: Iterable[Revision], order: Counter[bool]) -> Iterator[_Step]:
        """Each revision, once the next WINDOW have had their chance to undo it."""
        window: deque[_Step] = deque()
        made: _Made = {}  # by the new word in its place
        previous = None
        for revision in history:
            self.revisions += 1
            step = _Step(revision.id, hash(revision.text), [], {})
            if previous and (previous.text or revision.text):
                forward = previous.timestamp <= revision.timestamp
                order[forward] += 1
                step.edits.extend(edits(previous.text, revision.text) if forward else ())
            previous = revision
            _mark_reverts(window, step, revision.comment)
            _mark_undone_words(made, step)
            window.append(step)
            if len(window) > WINDOW:
                oldest = window.popleft()
                for change in oldest.changes():
                    for place in _places(change, change.new):
                        if place in made and made[place][1] is oldest:
                            del made[place]
                yield oldest
        yield from window

    def _errors(self, sentence: str, changes: list[Change], undone: dict[Change, str]) -> list[MinedError]:
        verdicts = [undone.get(c) or self._judge.verdict(sentence, c) for c in changes]
        if not set(verdicts) <= set(KINDS):
            # Beside other changes, one real word for another is likely part of a rewording.
            verdicts = ["meaning" if verdict == REAL_WORD else verdict for verdict in verdicts]
        self.counts.update(verdicts)
        return [
            MinedError(change.old, change.new, change.start, verdict)
            for change, verdict in zip(changes, verdicts, strict=True)
            if verdict in KINDS
        ]


def _mark_reverts(window: deque[_Step], step: _Step, comment: str) -> None:
    """A revision that restores an earlier text cancels itself and all since. So does one that says so."""
    digests = [earlier.digest for earlier in reversed(window)]
    restores = step.digest in digests
    cancelled = list(window)[len(window) - digests.index(step.digest) :] if restores else []
    if restores or _REVERTING.search(_SECTION.sub("", comment)):
        for each in (*cancelled, step):
            each.undone.update(dict.fromkeys(each.changes(), REVERT))


def _mark_undone_words(made: _Made, step: _Step) -> None:
    """A word that is put back cancels both changes, even if the rest of the page has moved on."""
    for change in step.changes():
        for place in _places(change, change.old):
            if place in made and made[place][0].old == change.new:
                earlier, owner = made[place]
                step.undone[change] = owner.undone[earlier] = REVERT
        # Where ids and times disagree, as in Wikipedia's first year, one change shows up many times.
        last = made.get(_places(change, change.new)[0])
        if last and last[0]._replace(start=change.start) == change:
            step.undone.setdefault(change, REPEAT)
    for change in step.changes():
        made.update(dict.fromkeys(_places(change, change.new), (change, step)))


def _places(change: Change, word: str) -> list[_Place]:
    """A word with each neighbour, since the other may have been edited in between."""
    return [("after", change.before, word), ("before", change.after, word)]
