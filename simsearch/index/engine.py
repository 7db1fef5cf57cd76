"""An index, its added words and its model, joined to the core: the state behind a Suggester.

An Engine never changes, so threads can share it. Its methods return new ones.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from simsearch import _core, languages
from simsearch.errors import FileError, InputError, InputTypeError
from simsearch.files import storage
from simsearch.index import identity, kernels
from simsearch.index.index import KIND, Index, keeps_ascii
from simsearch.index.results import Suggestion
from simsearch.languages import encoders
from simsearch.languages.base import LONGEST_WORD, Encoder, Language, normal_form
from simsearch.ranking import model as models
from simsearch.ranking.model import Model

if TYPE_CHECKING:
    from simsearch.index.vocabulary import Entry, Vocabulary

TAIL = 32  # the latest added entries, which get no bitmaps
GROWTH = 4  # each index of added entries is more than this many times the size of the next


class Hidden(NamedTuple):
    """The entries that were removed, or that a later one stands for."""

    bits: bytes = b""  # one an id, as far as the last that is set
    total: int = 0

    @classmethod
    def of(cls, bits: bytes) -> Hidden:
        return cls(bits, int.from_bytes(bits).bit_count())

    def plus(self, ids: Iterable[int], end: int) -> Hidden:
        """With these ids too, and with none from `end` on."""
        bits, total = bytearray(self.bits), self.total
        for number in ids:
            bits.extend(bytes(max(number // 8 + 1 - len(bits), 0)))
            total += not bits[number // 8] >> number % 8 & 1
            bits[number // 8] |= 1 << number % 8
        if last := bits[end // 8 :]:
            total -= (int.from_bytes(last, "little") >> end % 8).bit_count()
            bits[end // 8 :] = [last[0] & (1 << end % 8) - 1]
        return Hidden(bytes(bits), total)


NONE_HIDDEN = Hidden()


class Engine(_core.Speller):
    def __init__(
        self,
        language: Language,
        encoder: Encoder,
        model: Model,
        index: Index,
        added: tuple[Index, ...] = (),
        hidden: Hidden = NONE_HIDDEN,
        ranker: _core.Ranker | None = None,
    ):
        """`ranker` is the model's, if that is already compiled."""
        self.language, self.encoder, self.model = language, encoder, model
        self.index, self.added, self.hidden = index, added, hidden
        ranker = ranker or model.ranker(language)
        segments = tuple(part.segment for part in added)
        searcher = _core.Searcher(kernels.kernel(), Suggestion, index.segment, segments, *hidden)
        self.size = len(searcher) - hidden.total
        super().__init__(
            searcher,
            ranker,
            clean,
            language.letters,
            encoder.encode,
            language.compound,
            keeps_ascii(language),
        )

    @classmethod
    def build(
        cls,
        vocabulary: Vocabulary,
        language: Language,
        encoder: Encoder,
        model: Model,
        progress: bool = False,
    ) -> Engine:
        from simsearch.index import building
        from simsearch.ranking import costs

        meta, sections = building.index(vocabulary, language, encoder, model.design(), progress=progress)
        model = costs.with_letters(model, meta["letters"][: building.OWN_COSTS])
        return cls(language, encoder, model, Index.assemble(meta, sections))

    @classmethod
    def open(cls, contents: storage.Contents, encoder: encoders.Choice = None) -> Engine:
        name, sections = contents.name, contents.sections
        with storage.parsing(name):
            language = languages.get(contents.meta["language"])
            made_by = contents.meta["encoder"]
            if encoder is None and made_by["name"] == encoders.CUSTOM:
                raise FileError(
                    f"{name}: built with your own phonetic encoder; pass it as load(path, encoder=…)"
                )
            recorded = made_by["name"] if encoder is None else None
            chosen = encoders.choose(recorded, language)
            model = Model.open(storage.unpack(sections["ranker"], models.KIND, name))
        if encoder is not None:
            chosen = encoders.choose(encoder, language)
        index = Index.open(contents)
        with storage.parsing(name):
            engine = cls(language, chosen, model, index)
            if "added" in sections:
                engine = engine._with_saved(storage.unpack(sections["added"], KIND, name))
        if identity.of(chosen, index.segment.word, len(index.segment)) == made_by:
            return engine
        return engine._encoded_again()

    def _with_saved(self, saved: storage.Contents) -> Engine:
        if "hidden" not in saved.sections:  # release 0.1.0 saved one index
            return self.with_added(Index.open(saved).vocabulary())
        parts = (saved.sections[str(i)] for i in range(len(saved.sections) - 1))
        added = tuple(Index.open(storage.unpack(part, KIND, saved.name)) for part in parts)
        return self._with(added, Hidden.of(bytes(saved.sections["hidden"])))

    def _encoded_again(self) -> Engine:
        """For an encoder that would give queries other codes than the words got."""
        new = self.build(self.index.vocabulary(), self.language, self.encoder, self.model)
        if "once" in self.index.meta:
            new.index.meta["once"] = self.index.meta["once"]
        size, old = len(self.index.segment), self.searcher
        hidden = set(map(old.word, filter(old.hides, range(size))))
        gone = [n for word in hidden for n in new.spellings(word) if new.searcher.word(n) == word]
        return new._changed(gone, list(map(old.entry, self.ids(size))))

    def pack(self) -> memoryview:
        sections = {name: section for name, section in self.index.sections.items() if name != "added"}
        sections["ranker"] = self.model.pack()
        if self.added or self.hidden.total:
            parts = {str(i): storage.pack(KIND, p.meta, p.sections) for i, p in enumerate(self.added)}
            sections["added"] = storage.pack(KIND, {}, {**parts, "hidden": self.hidden.bits})
        return storage.pack(KIND, self.index.meta, sections)

    def ids(self, start: int = 0) -> Iterator[int]:
        """The ids of the entries, without those that are hidden."""
        numbers = range(start, len(self.searcher))
        return itertools.filterfalse(self.searcher.hides, numbers) if self.hidden.total else iter(numbers)

    def removed(self) -> list[str]:
        """The entries that were taken out, and not added again."""
        searcher = self.searcher
        numbers = filter(searcher.hides, range(len(searcher))) if self.hidden.total else ()
        return [word for word in map(searcher.word, numbers) if not self.accepts(word)]

    def with_model(self, model: Model) -> Engine:
        return Engine(self.language, self.encoder, model, self.index, self.added, self.hidden)

    def with_words(self, words: Sequence[str], counts: Sequence[float] | None = None) -> Engine:
        from simsearch.index.changes import adding

        return self._changed(*adding(self, words, counts, self.language.name, self.index.meta.get("once")))

    def without_words(self, words: Sequence[str]) -> Engine:
        from simsearch.index.changes import removing

        return self._changed(*removing(self, words))

    def with_added(self, vocabulary: Vocabulary) -> Engine:
        """With these entries as they are. Their other spellings stay, but are no longer offered."""
        words, priors, offered = vocabulary
        gone = {number for word in words for number in self.spellings(word)}
        entries = {word: (word, prior, False) for word, prior, _ in map(self.searcher.entry, gone)}
        entries |= {entry[0]: entry for entry in zip(words, priors.tolist(), offered.tolist(), strict=True)}
        return self._changed(list(gone), list(entries.values()))

    def _changed(self, gone: list[int], new: list[Entry]) -> Engine:
        """Hide some ids, and index the new entries together with the latest added ones."""
        from simsearch.index import building
        from simsearch.index.vocabulary import Vocabulary

        added, size = list(self.added), len(new)
        while new and added and len(added[-1].segment) <= (TAIL if size <= TAIL else GROWTH * size):
            size += len(added.pop().segment)
        start = len(self.searcher) - (size - len(new))
        if new:
            kept = map(self.searcher.entry, set(self.ids(start)).difference(gone))
            vocabulary = Vocabulary.of([*kept, *new])
            design, scanned = self.model.design(), len(vocabulary.words) > TAIL
            parts = building.index(vocabulary, self.language, self.encoder, design, False, scanned=scanned)
            added.append(Index.assemble(*parts))
        return self._with(tuple(added), self.hidden.plus(gone, start))

    def _with(self, added: tuple[Index, ...], hidden: Hidden) -> Engine:
        return Engine(self.language, self.encoder, self.model, self.index, added, hidden, self.ranker)


def clean(word: str) -> str:
    """A user's word in normal form, or an error that says what is wrong with it."""
    if not isinstance(word, str):
        raise InputTypeError(f"a word must be a str, not {type(word).__name__}")
    word = word.strip()
    # A decomposed letter is up to four characters. Longer text is refused before it is normalised.
    if not word.isascii() and len(word) <= 4 * LONGEST_WORD:
        word = normal_form(word)
        try:
            word.encode()
        except UnicodeEncodeError:
            raise InputError(f"the word is not valid Unicode: {word[:40]!r}") from None
    if len(word) > LONGEST_WORD:
        raise InputError(f"the word has {len(word)} characters; the limit is {LONGEST_WORD}")
    return word
