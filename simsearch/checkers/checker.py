"""The Checker: cuts text into passages, runs its methods on each, and merges what they find."""

import contextlib
import functools
import itertools
import numbers
import os
import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from simsearch.checkers.confidence import Calibration, default_calibration
from simsearch.checkers.confusions import Confusions
from simsearch.checkers.finding import Finding, apply, without_overlaps
from simsearch.checkers.forms import Forms
from simsearch.checkers.methods import Choice, resolve_all
from simsearch.checkers.passage import Passage
from simsearch.checkers.supplies import Supplies
from simsearch.errors import FileError, InputError, InputTypeError
from simsearch.files import storage
from simsearch.files.columns import texts_of
from simsearch.files.resources import shipped
from simsearch.files.storage import StrPath
from simsearch.loading import load
from simsearch.ngrams.model import ContextModel
from simsearch.suggester import Suggester
from simsearch.text.blocks import Block, blocks
from simsearch.text.tokens import batches

if TYPE_CHECKING:
    from simsearch.checkers.lines.model import Domain, Expected

KIND = "checker"
LANGUAGES = ("en", "de", "ko")
# A thread's caches start again when they pass either size.
MOST_FORMS = 120_000
MOST_ENTRIES = 1_000_000
TEXTS = 1 << 14  # of a column, corrected at once


class Checker:
    """Finds and corrects errors in running text. Immutable, and safe to share between threads.

    `source` is a language, the path of a saved checker or index, or a Suggester. `methods` holds names or
    objects with the `Method` protocol. `threshold` is the confidence that a finding needs; by default
    each method uses its balanced one. `words` are accepted and offered besides the lexicon's.
    `model` and `calibration` take the place of those of the source. `simsearch.train` supplies `domain`.
    """

    def __init__(
        self,
        source: StrPath | Suggester = "en",
        methods: Iterable[Choice] | None = None,
        threshold: float | None = None,
        *,
        words: Iterable[str] = (),
        model: ContextModel | None = None,
        calibration: Calibration | None = None,
        domain: "Domain | None" = None,
    ) -> None:
        if isinstance(words, str):
            raise InputTypeError("words must be a list of words, not one str")
        saved: dict[str, Any] = {}
        if not isinstance(source, str | os.PathLike | Suggester):
            raise InputTypeError(f"expected a language, a path or a Suggester, not {type(source).__name__}")
        if not isinstance(source, Suggester) and source not in LANGUAGES:
            saved = _read(source)
            source = saved["source"]
        self._source = source
        base = source if isinstance(source, Suggester) else load(source)
        self._words = [*saved.get("words", ()), *words]
        self.domain: Domain | None = domain or saved.get("domain")
        added = [*self._words, *(self.domain.new_words if self.domain else ())]
        self.suggester = base.with_words(added) if added else base
        self._own_model = model or saved.get("model")
        self.model = self._own_model or _default_model(base.language)
        self._own_calibration = calibration or saved.get("calibration")
        self.calibration = self._own_calibration or default_calibration()
        self.threshold = _probability(saved.get("threshold") if threshold is None else threshold)
        may_download = methods is not None
        if methods is None:
            methods = saved.get("methods") or self._default_methods()
        self._chosen = [methods] if isinstance(methods, str) else list(methods)
        if not self._chosen:
            raise InputError("choose at least one method")
        self.methods = resolve_all(self._chosen, Supplies(self.model, self.calibration, may_download))
        self._local = threading.local()

    @property
    def expected(self) -> "Expected | None":
        """For a checker from `simsearch.train`: its threshold, and its precision and recall in trials."""
        only = self.methods[0].name if len(self.methods) == 1 else ""
        return self.domain.expected.get(only) if self.domain else None

    def check(self, text: str, threshold: float | None = None, *, syntax: str | None = None) -> list[Finding]:
        """The likely errors in `text`, in order and without overlaps."""
        return [
            finding
            for _, findings in self.check_stream([text], threshold, syntax=syntax)
            for finding in findings
        ]

    def correct(self, text: str, threshold: float | None = None, *, syntax: str | None = None) -> str:
        """`text` with only the sure corrections made. `threshold` sets how sure."""
        return "".join([after for _, after in self.correct_stream([text], threshold, syntax=syntax)])

    def check_many(self, texts: Iterable[str], threshold: float | None = None) -> Iterator[list[Finding]]:
        """`check` for each text, lazily. Short texts go much faster this way."""
        if isinstance(texts, str):
            raise InputTypeError("texts must be an iterable of str, not one str")
        threshold = _probability(threshold)
        found: list[Finding] | None = None
        for batch in batches(texts):
            for block, findings in zip(batch, self._find(batch, threshold), strict=True):
                if found is not None and block.offset:
                    found += findings
                    continue
                if found is not None:
                    yield found
                found = findings
        if found is not None:
            yield found

    def correct_many(self, texts: Iterable[Any], threshold: float | None = None) -> list[Any]:
        """`correct` for each text of an iterable, or a pandas or Arrow column. Missing values stay."""
        values = texts_of(texts)
        corrected: list[Any] = []
        while chunk := list(itertools.islice(values, TEXTS)):
            changes = self.changes(chunk, threshold)
            fixed = {text: apply(text, findings) for text, findings in changes.items()}
            corrected += [fixed.get(text, text) if isinstance(text, str) else text for text in chunk]
        return corrected

    def changes(self, texts: Iterable[Any], threshold: float | None = None) -> dict[str, list[Finding]]:
        """The findings that `correct` would apply, for each distinct text that has any."""
        distinct = list(dict.fromkeys([text for text in texts if isinstance(text, str)]))
        return {
            text: sure
            for text, found in zip(distinct, self.check_many(distinct, self._least(threshold)), strict=True)
            if found and (sure := [finding for finding in found if self.is_sure(finding, threshold)])
        }

    def check_stream(
        self, chunks: Iterable[str], threshold: float | None = None, *, syntax: str | None = None
    ) -> Iterator[tuple[Block, list[Finding]]]:
        """Check one text that arrives in pieces. Offsets count from the start of the whole text."""
        for block in blocks(chunks, syntax):
            yield block, self.check_block(block, threshold)

    def check_block(self, block: Block, threshold: float | None = None) -> list[Finding]:
        """The findings in one block, with offsets in the whole text."""
        found, frozen = self._find([block], _probability(threshold))[0], block.markup.frozen
        return [
            f._replace(share=0.0)
            if any(a < f.end - block.offset and f.start - block.offset < b for a, b in frozen)
            else f
            for f in found
        ]

    def correct_block(self, block: Block, threshold: float | None = None) -> str:
        findings = self.check_block(block, self._least(threshold))
        return apply(block.text, [f for f in findings if self.is_sure(f, threshold)], block.offset)

    def correct_stream(
        self, chunks: Iterable[str], threshold: float | None = None, *, syntax: str | None = None
    ) -> Iterator[tuple[str, str]]:
        """Each block of one text that arrives in pieces, before and after correction."""
        for block in blocks(chunks, syntax):
            yield block.text, self.correct_block(block, threshold)

    def is_sure(self, finding: Finding, threshold: float | None = None) -> bool:
        """Whether `correct` makes this change. The checker's own threshold never makes it bolder."""
        if threshold is None:
            strict = self.calibration.surer if finding.is_risky else self.calibration.sure
            if self.domain and finding.method in self.domain.expected:
                strict = self.domain.expected[finding.method].threshold
            threshold = max(strict, self.threshold or 0.0)
        return bool(finding.suggestions and finding.share) and finding.sureness >= threshold

    def passage(self, batch: Sequence[Block]) -> Passage:
        """What the methods see of some blocks. It is valid until this thread's next call."""
        cache: Confusions | None = getattr(self._local, "cache", None)
        if cache is None or len(cache.forms.keys) > MOST_FORMS or len(cache.entries) > MOST_ENTRIES:
            cache = Confusions(Forms(self.suggester, self.model, self._words))
            self._local.cache = cache
        return Passage(batch, cache, self.domain)

    def save(self, path: StrPath) -> None:
        """Write one file that `Checker(path)` opens. Shipped parts are named, not copied."""
        if not all(isinstance(method, str) for method in self._chosen):
            raise InputError("only methods chosen by name can be saved; pickle this checker instead")
        sections: dict[str, Any] = {}
        if isinstance(self._source, Suggester):
            sections["index"] = self._source.to_bytes()
        if self._own_model:
            sections["model"] = self._own_model.to_bytes()
        if self.domain:
            sections["domain"] = self.domain.to_bytes()
        meta = {
            "language": self.suggester.language,
            "methods": self._chosen,
            "threshold": self.threshold,
            "words": self._words,
            "calibration": self._own_calibration and self._own_calibration.to_json(),
        }
        storage.write(path, storage.pack(KIND, meta, sections))

    def __getstate__(self) -> dict[str, Any]:
        return {
            "source": self._source,
            "methods": self._chosen,
            "threshold": self.threshold,
            "words": self._words,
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

    def _least(self, threshold: float | None) -> float:
        """The lowest confidence of a finding that `correct` might apply."""
        if threshold is not None:
            return threshold
        own = [expected.threshold for expected in self.domain.expected.values()] if self.domain else []
        return min([self.calibration.sure, *own])

    def _find(self, batch: Sequence[Block], threshold: float | None) -> list[list[Finding]]:
        """The findings of each block, with offsets in that block's own text."""
        threshold = self.threshold if threshold is None else threshold
        try:
            passage = self.passage(batch)
            findings = [
                finding
                for method in self.methods
                for finding in method.find(passage, method.threshold if threshold is None else threshold)
            ]
        except BaseException:
            self._local.cache = None  # Ctrl-C may have left it half updated
            raise
        origins = passage.origins.tolist()
        found: list[list[Finding]] = [[] for _ in batch]
        for finding in without_overlaps(findings):
            index = bisect_right(origins, finding.start) - 1
            shift = batch[index].offset - origins[index]
            found[index].append(Finding(finding.start + shift, finding.end + shift, *finding[2:]))
        return found


@functools.cache
def _default_model(language: str | None) -> ContextModel:
    return ContextModel.load(shipped("en.context")) if language == "en" else ContextModel.empty()


def _probability(threshold: Any) -> float | None:
    if threshold is None:
        return None
    if not isinstance(threshold, numbers.Real):
        raise InputTypeError(f"threshold must be a number, not {type(threshold).__name__}")
    if threshold < 0 or not threshold <= 1:
        raise InputError(f"threshold must be from 0 to 1, not {threshold}")
    return float(threshold)


def _read(path: StrPath) -> dict[str, Any]:
    """The arguments that a saved checker was made with. A saved index gives only the lexicon."""
    if not os.path.exists(path):
        raise FileError(f"{os.fspath(path)}: no such file, and not a language ({', '.join(LANGUAGES)})")
    try:
        name, meta, sections, _ = storage.read(path, KIND)
    except FileError:
        with contextlib.suppress(FileError):
            return {"source": load(path)}
        raise
    with storage.parsing(name):
        if "index" not in sections and meta["language"] not in LANGUAGES:
            raise ValueError("it names no lexicon")
        calibration = Calibration.from_json(meta["calibration"]) if meta["calibration"] else None
        if calibration and default_calibration().networks.keys() - calibration.networks.keys():
            raise ValueError("its calibration lacks a network")
        domain = None
        if "domain" in sections:
            from simsearch.checkers.lines.model import Domain

            domain = Domain.from_bytes(sections["domain"], name)
        return {
            "domain": domain,
            "source": Suggester.from_bytes(sections["index"]) if "index" in sections else meta["language"],
            "methods": list(meta["methods"]),
            "threshold": meta["threshold"],
            "words": list(meta["words"]),
            "model": ContextModel.from_bytes(sections["model"], name) if "model" in sections else None,
            "calibration": calibration,
        }
