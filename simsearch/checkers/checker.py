"""The Checker, which finds and corrects errors in running text. For each text:

1. Its syntax marks what is not prose, and it is cut into blocks (simsearch/text/).
2. The core reads a block as tokens, and looks up each spelling that it has not met (words.py).
3. Each method lists options: an unknown word's candidates, a known word's rivals, words to join or to split.
4. Each option gets a row of named features, and a network gives the odds that it is the correction.
5. The odds follow the text's own rate of errors, and overlapping options compete with leaving the text alone.
6. What is likely enough becomes a finding. Of findings that overlap, the most confident stays.
7. `correct` applies only those that are sure.

Steps 2 to 6 are one pass without the GIL, in ext/check/. docs/internals.md defines the words.
"""

import itertools
import numbers
import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from simsearch import languages
from simsearch.checkers import regional, saving
from simsearch.checkers.combinations import foresee
from simsearch.checkers.confidence import Calibration, default_calibration
from simsearch.checkers.finding import Finding, apply, strongest
from simsearch.checkers.habits import Domain, Expected
from simsearch.checkers.methods import Choice, resolve_all
from simsearch.checkers.passage import Passage
from simsearch.checkers.preparation import prepared
from simsearch.checkers.safeguards import Safeguards
from simsearch.checkers.supplies import Supplies
from simsearch.checkers.words import Words
from simsearch.dictionaries.judged import dictionary_of
from simsearch.errors import InputError, InputTypeError
from simsearch.files.arguments import expect, expect_each, expect_path
from simsearch.files.columns import texts_of
from simsearch.files.storage import StrPath
from simsearch.index.results import Suggestion
from simsearch.languages import regions
from simsearch.languages.frequencies import background_finder
from simsearch.loading import DEFAULT, load, shipped_code
from simsearch.ngrams.model import ContextModel
from simsearch.ngrams.shipped import default_model
from simsearch.suggester import Suggester
from simsearch.text.blocks import Block, blocks, is_bare
from simsearch.text.markup import Markup, Span
from simsearch.text.syntax import check_syntax
from simsearch.text.tokens import NO_MARKUP

MOST_CACHED = 1 << 27  # bytes, past which a pass forgets its spellings
TEXTS = 1 << 12  # of a column, taken at once


class Checker:
    """Finds and corrects errors in running text. Immutable, and safe to share between threads.

    `source` is a language, the path of a saved checker or index, or a Suggester. `methods` holds names or
    objects with the `Method` protocol. `threshold` is the confidence that a finding needs; by default
    each method uses its balanced one. `words` are accepted and offered besides the lexicon's.
    `model` and `calibration` take the place of those of the source. `simsearch.train` supplies `domain`.
    """

    def __init__(
        self,
        source: StrPath | Suggester = DEFAULT,
        methods: Iterable[Choice] | None = None,
        threshold: float | None = None,
        *,
        words: Iterable[str] = (),
        model: ContextModel | None = None,
        calibration: Calibration | None = None,
        domain: Domain | None = None,
    ) -> None:
        expect(source, str | os.PathLike | Suggester, "source", "a language, a path or a Suggester")
        expect(methods, Iterable | None, "methods", "a list of names or methods")
        expect(model, ContextModel | None, "model", "a ContextModel")
        expect(calibration, Calibration | None, "calibration", "a Calibration")
        expect(domain, Domain | None, "domain", "that of a checker from simsearch.train")
        is_file = not isinstance(source, Suggester) and not languages.is_code(source)
        saved: dict[str, Any] = saving.read(source) if is_file else {"source": source}  # type: ignore[arg-type]
        self._source = saved["source"]
        base = self._source if isinstance(self._source, Suggester) else load(self._source)
        self._personal = [*saved.get("words", ()), *expect_each(words, str, "words", "a str")]
        self.domain: Domain | None = domain or saved.get("domain")
        new_words = self.domain.new_words if self.domain else ()
        added = [*self._personal, *new_words]
        self.suggester = base.with_words(added) if added else base
        self._own_model = model or saved.get("model")
        self.model: ContextModel = self._own_model or default_model(base.language)
        self._own_calibration = calibration or saved.get("calibration")
        self.calibration: Calibration = self._own_calibration or default_calibration()
        self.threshold = _probability(saved.get("threshold") if threshold is None else threshold)
        may_download = methods is not None
        if methods is None:
            methods = saved.get("methods") or self._default_methods()
        self._chosen = [methods] if isinstance(methods, str) else list(methods)
        if not self._chosen:
            raise InputError("choose at least one method")
        is_open = background_finder(base.language) is not None
        has_dictionary = dictionary_of(base) is not None
        supplies = Supplies(self.model, self.calibration, self.domain, is_open, may_download, has_dictionary)
        self.methods = resolve_all(self._chosen, supplies)
        models = [self.model, self.domain.model] if self.domain else [self.model]
        code = shipped_code(base)
        ready = prepared(code) if code and not self._own_model and not self.model.is_empty else None
        kind = _judged_words() if has_dictionary else Words
        self._words = kind(base, self.suggester, self._personal, models, ready, new_words)
        self._safeguards = Safeguards(self.suggester, self.domain is not None)
        self._others = regions.others(code) if code and "nonword" in self._chosen else {}
        self._idle: list[Passage] = []  # a thread takes one while it works
        own = [expected.threshold for expected in self.domain.expected.values()] if self.domain else []
        self._least = min([self.calibration.sure, *own])  # confidence of a finding that `correct` might apply

    @property
    def expected(self) -> Expected | None:
        """For a checker from `simsearch.train`: its threshold, and its precision and recall in trials."""
        only = self.methods[0].name if len(self.methods) == 1 else ""
        return self.domain.expected.get(only) if self.domain else None

    @property
    def left_out(self) -> list[str]:
        """For a checker from `simsearch.train(clean=False)`: the words that it took for typos."""
        return list(self.domain.left_out) if self.domain else []

    def check(self, text: str, threshold: float | None = None, *, syntax: str | None = None) -> list[Finding]:
        """The likely errors in `text`, in order and without overlaps."""
        return self._check(text, _probability(threshold), syntax)

    def correct(self, text: str, threshold: float | None = None, *, syntax: str | None = None) -> str:
        """`text` with only the sure corrections made. `threshold` sets how sure."""
        changes = self._changes(text, _probability(threshold), syntax)
        return apply(text, changes) if changes else text

    def check_many(
        self, texts: Iterable[Any], threshold: float | None = None, *, syntax: str | None = None
    ) -> Iterator[list[Finding]]:
        """`check` for each text of an iterable, or a pandas or Arrow column, lazily. Missing values stay."""
        threshold, values = (
            _probability(threshold),
            itertools.chain.from_iterable(self._chunks(texts, syntax)),
        )
        return (self._check(text, threshold, syntax) if isinstance(text, str) else text for text in values)

    def correct_many(
        self, texts: Iterable[Any], threshold: float | None = None, *, syntax: str | None = None
    ) -> list[Any]:
        """`correct` for each text of an iterable, or a pandas or Arrow column. Missing values stay."""
        threshold, corrected = _probability(threshold), []
        for chunk in self._chunks(texts, syntax):
            fixed = {text: apply(text, found) for text, found in self._distinct(chunk, threshold, syntax)}
            corrected += [fixed.get(text, text) if isinstance(text, str) else text for text in chunk]
        return corrected

    def changes(self, texts: Iterable[Any], threshold: float | None = None) -> dict[str, list[Finding]]:
        """The findings that `correct` would apply, for each distinct text that has any."""
        threshold = _probability(threshold)
        return dict(
            pair for chunk in self._chunks(texts, None) for pair in self._distinct(chunk, threshold, None)
        )

    def suggest(self, text: str, k: int = 5) -> list[Suggestion]:
        """The k likeliest readings of a short text, such as a query, each with its probability.

        From k=2 up, the text as typed is among them.
        """
        from simsearch.checkers import queries

        queries.check(text, k)
        passage = self._take()
        readings = queries.readings(passage, text, k)
        self.release(passage)
        return readings

    def check_stream(
        self, chunks: Iterable[str], threshold: float | None = None, *, syntax: str | None = None
    ) -> Iterator[tuple[Block, list[Finding]]]:
        """Check one text that arrives in pieces. Offsets count from the start of the whole text."""
        return ((block, self.check_block(block, threshold)) for block in _blocks(chunks, threshold, syntax))

    def correct_stream(
        self, chunks: Iterable[str], threshold: float | None = None, *, syntax: str | None = None
    ) -> Iterator[tuple[str, str]]:
        """Each block of one text that arrives in pieces, before and after correction."""
        return (
            (block.text, self.correct_block(block, threshold)) for block in _blocks(chunks, threshold, syntax)
        )

    def check_block(self, block: Block, threshold: float | None = None) -> list[Finding]:
        """The findings in one block, with offsets in the whole text."""
        text, offset, markup = block
        findings = self._find(text, markup, _probability(threshold))
        return [Finding(f.start + offset, f.end + offset, *f[2:]) for f in findings] if offset else findings

    def correct_block(self, block: Block, threshold: float | None = None) -> str:
        found = self.check_block(block, self._least if threshold is None else threshold)
        return apply(
            block.text, [finding for finding in found if self._is_sure(finding, threshold)], block.offset
        )

    def is_sure(self, finding: Finding, threshold: float | None = None) -> bool:
        """Whether `correct` makes this change. The checker's own threshold never makes it bolder."""
        return self._is_sure(expect(finding, Finding, "finding", "a Finding"), _probability(threshold))

    def read(self, block: Block) -> Passage:
        """What the methods see of a block. Give it back with `release` to keep what it has looked up."""
        passage = self._take()
        passage.read(block[0], block[2].marks, block[2].flowed)
        return passage

    def release(self, passage: Passage) -> None:
        if passage.cached_bytes < MOST_CACHED:
            self._idle.append(passage)

    def save(self, path: StrPath) -> None:
        """Write one file that `Checker(path)` opens. Shipped parts are named, not copied."""
        saving.write(expect_path(path), self.suggester.language, **self.__getstate__())

    def __getstate__(self) -> dict[str, Any]:
        return {
            "source": self._source,
            "methods": self._chosen,
            "threshold": self.threshold,
            "words": self._personal,
            "model": self._own_model,
            "calibration": self._own_calibration,
            "domain": self.domain,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Checker.__init__(self, **state)

    def _default_methods(self) -> list[str]:
        if self.domain:
            return ["domain"]
        return ["nonword"] if self.model.is_empty else ["nonword", "trigram"]

    def _chunks(self, texts: Iterable[Any], syntax: str | None) -> Iterator[list[Any]]:
        check_syntax(syntax)
        values = texts_of(texts)
        # Only a method that gains by it makes a lazy caller wait for many texts.
        size = TEXTS if isinstance(texts, Sequence) or self.domain else 1

        def take() -> list[Any]:
            chunk = list(itertools.islice(values, size))
            foresee(self.methods, chunk)
            return chunk

        return iter(take, [])

    def _distinct(
        self, texts: list[Any], threshold: float | None, syntax: str | None
    ) -> Iterator[tuple[str, list[Finding]]]:
        least, passage = self._least if threshold is None else threshold, self._take()
        for text in dict.fromkeys([text for text in texts if isinstance(text, str)]):
            if not is_bare(text, syntax) or passage.cached_bytes >= MOST_CACHED:
                self.release(passage)
                found, passage = self._check(text, least, syntax), self._take()
            elif (found := passage.run(text, NO_MARKUP, self.methods, least)) or self._others:
                found = self._reviewed(passage, found, least)
            if found and (found := [finding for finding in found if self._is_sure(finding, threshold)]):
                yield text, found
        self.release(passage)

    def _changes(self, text: str, threshold: float | None, syntax: str | None) -> list[Finding]:
        found = self._check(text, self._least if threshold is None else threshold, syntax)
        return found and [finding for finding in found if self._is_sure(finding, threshold)]

    def _is_sure(self, finding: Finding, threshold: float | None) -> bool:
        if threshold is None:
            if self.domain and finding.method in self.domain.expected:
                strict = self.domain.expected[finding.method].threshold
            elif finding.method == "trigram" and self.calibration.surest:
                strict = self.calibration.surest
            else:
                strict = self.calibration.surer if finding.is_risky else self.calibration.sure
            threshold = max(strict, self.threshold or 0.0)
        return bool(finding.suggestions and finding.share) and finding.sureness >= threshold

    def _check(self, text: str, threshold: float | None, syntax: str | None) -> list[Finding]:
        if is_bare(text, syntax):
            return self._find(text, NO_MARKUP, threshold)
        return [finding for block in blocks([text], syntax) for finding in self.check_block(block, threshold)]

    def _find(self, text: str, markup: Markup, threshold: float | None) -> list[Finding]:
        # After an error the passage is not given back, since Ctrl-C may have left it half updated.
        passage, threshold = self._take(), self.threshold if threshold is None else threshold
        findings = self._reviewed(passage, passage.run(text, markup, self.methods, threshold), threshold)
        self.release(passage)
        return [_guarded(finding, markup.frozen) for finding in findings] if markup.frozen else findings

    def _take(self) -> Passage:
        try:
            return self._idle.pop()
        except IndexError:
            return Passage(self._words, self.domain)

    def _reviewed(self, passage: Passage, findings: list[Finding], threshold: float | None) -> list[Finding]:
        if self._others:
            findings = regional.with_others(findings, passage, self._others, threshold or 0.0)
        if len(findings) > 1:
            findings = strongest(findings)
        return findings and self._safeguards.reviewed(passage.text, findings)


def _judged_words() -> type[Words]:
    from simsearch.checkers.judged_words import JudgedWords

    return JudgedWords


def _guarded(finding: Finding, frozen: Sequence[Span]) -> Finding:
    """A finding in frozen prose is reported, but never applied."""
    index = bisect_right(frozen, finding.start, key=itemgetter(1))
    return finding._replace(share=0.0) if index < len(frozen) and frozen[index][0] < finding.end else finding


def _blocks(chunks: Iterable[str], threshold: float | None, syntax: str | None) -> Iterator[Block]:
    _probability(threshold)
    return blocks(expect(chunks, Iterable, "chunks", "an iterable of str"), syntax)


def _probability(threshold: Any) -> float | None:
    if threshold is None:
        return None
    if type(threshold) is not float and not isinstance(threshold, numbers.Real):
        raise InputTypeError(f"threshold must be a number, not {type(threshold).__name__}")
    if threshold < 0 or not threshold <= 1:
        raise InputError(f"threshold must be from 0 to 1, not {threshold}")
    return float(threshold)
