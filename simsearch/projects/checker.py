"""A Checker with a project's settings, and the step after it that finds forbidden words."""

import re

from simsearch.checkers.checker import Checker
from simsearch.checkers.finding import Finding, apply, overlapping
from simsearch.loading import DEFAULT
from simsearch.projects.settings import Settings
from simsearch.text.blocks import Block

FORBIDDEN = "forbidden"


class ProjectChecker:
    def __init__(self, settings: Settings) -> None:
        source, words = settings.language or DEFAULT, sorted(settings.words)
        self.checker = Checker(source, settings.methods, settings.threshold, words=words)
        self._instead = {_key(word): new for word, new in sorted(settings.forbidden)}
        # A word in lower case is forbidden in every case; "Github" forbids only itself.
        self._exact = {word for word, _ in settings.forbidden if word != word.lower()}
        longest_first = sorted({word for word, _ in settings.forbidden}, key=lambda word: (-len(word), word))
        choices = "|".join(map(self._pattern, longest_first))
        self._forbidden = re.compile(rf"(?<!\w)(?:{choices})(?!\w)") if choices else None

    def check_block(self, block: Block, threshold: float | None = None) -> list[Finding]:
        findings = self.checker.check_block(block, threshold)
        if not self._forbidden:
            return findings
        banned = self._banned(block, self._forbidden)
        others = [self._allowed(f, self._forbidden) for f in findings if not overlapping(banned, f)]
        return sorted(banned + others, key=lambda finding: finding.start)

    def correct_block(self, block: Block, threshold: float | None = None) -> str:
        if not self._forbidden:
            return self.checker.correct_block(block, threshold=threshold)
        sure = [
            found for found in self.check_block(block, threshold) if self.checker.is_sure(found, threshold)
        ]
        return apply(block.text, sure, block.offset)

    def _pattern(self, word: str) -> str:
        pattern = r"\s+".join(map(re.escape, word.split()))
        return pattern if word in self._exact else f"(?i:{pattern})"

    def _banned(self, block: Block, forbidden: re.Pattern[str]) -> list[Finding]:
        if not (matches := list(forbidden.finditer(block.text))):
            return []
        # Only the tokenizer knows which are words of the prose, and not code or parts of an address.
        passage = self.checker.read(block)
        starts = {int(start) for site, start in enumerate(passage.starts) if passage.word(site)[:1].isalpha()}
        self.checker.release(passage)
        return [self._finding(match, block.offset) for match in matches if match.start() in starts]

    def _finding(self, match: re.Match[str], offset: int) -> Finding:
        """Its share is 0, since only a person can tell whether the other word fits."""
        text, new = match[0], self._instead.get(_key(match[0]), "")
        if text[0].isupper() and text not in self._exact and new.islower():
            new = new.upper() if text.isupper() else new[0].upper() + new[1:]
        start, end = match.start() + offset, match.end() + offset
        return Finding(start, end, text, (new,) if new else (), 1.0, FORBIDDEN, FORBIDDEN, 0.0)

    def _allowed(self, finding: Finding, forbidden: re.Pattern[str]) -> Finding:
        """Without the suggestions that are forbidden. If the best one goes, no change is sure."""
        kept = tuple(word for word in finding.suggestions if not forbidden.search(word))
        is_same = kept[:1] == tuple(finding.suggestions[:1])
        return finding._replace(suggestions=kept, share=finding.share if is_same else 0.0)


def _key(words: str) -> str:
    return " ".join(words.lower().split())
