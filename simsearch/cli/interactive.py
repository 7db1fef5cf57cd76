"""correct --interactive: asks about each finding that is not sure. Questions go to stderr."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator

from simsearch.checkers.finding import Finding, apply
from simsearch.cli import reports
from simsearch.cli.messages import note, spelt_out, wants_colour
from simsearch.cli.running import Piece
from simsearch.errors import Error
from simsearch.projects.words import add_word, can_add

OFFERED = 5


class Interview:
    """One for a run, since an answer may hold for later files."""

    def __init__(self) -> None:
        self._accepted: set[str] = set()
        self._has_quit = False

    def corrected(
        self, path: str, pieces: Iterable[Piece[list[Finding]]], is_sure: Callable[[Finding], bool]
    ) -> Iterator[tuple[str, str]]:
        """Each piece before and after. All is asked first, so that Ctrl-C leaves the file as it was."""
        pieces = list(pieces)
        changes: dict[int, list[Finding]] = {}
        for found in reports.located(path, pieces):
            if self._has_quit or found.finding.text in self._accepted:
                continue
            new = found.finding.suggestions[0] if is_sure(found.finding) else self._ask(found)
            if new is not None:
                changes.setdefault(found.piece.offset, []).append(found.finding._replace(suggestions=[new]))
        return (
            (piece.text, apply(piece.text, changes.get(piece.offset, []), piece.offset)) for piece in pieces
        )

    def _ask(self, found: reports.Located) -> str | None:
        """What to write instead, if anything."""
        finding = found.finding
        # A change across a line end would join the lines.
        if len(finding.text.splitlines()) > 1:
            return None
        offers = {str(number): word for number, word in enumerate(finding.suggestions[:OFFERED], 1)}
        choices = [f"[{number}] {spelt_out(word) or '(delete)'}" for number, word in offers.items()]
        choices += ["[e]dit", "[i]gnore all", *["[a]dd to the project"] * can_add(finding), "[q]uit"]
        shown = reports.in_colour(found) if wants_colour(sys.stderr) else reports.with_line(found)
        print(f"\n{shown}", file=sys.stderr)
        while answer := self._input(f"{'  '.join(choices)}  or Enter to skip: ").lower():
            if answer in offers:
                return offers[answer]
            if answer == "e" and (typed := self._input("Write instead: ")) and typed.isprintable():
                return typed
            if answer == "i" or (answer == "a" and can_add(finding) and self._add(found)):
                self._accepted.add(finding.text)
                break
            if answer == "q":
                self._has_quit = True
                break
        return None

    def _input(self, question: str) -> str:
        print(question, end="", file=sys.stderr, flush=True)
        answer = sys.stdin.readline()
        self._has_quit = not answer
        return answer.strip()

    def _add(self, found: reports.Located) -> bool:
        try:
            note(f"added to {add_word(found.finding.text, found.file, os.curdir)}")
        except Error as error:
            note(error)
            return False
        return True
