"""An index, its added words and its model, joined to the core: the state behind a Suggester.

An Engine never changes, so threads can share it. Its methods return new ones.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simsearch import _core, languages
from simsearch.errors import FileError, InputError, InputTypeError
from simsearch.files import storage
from simsearch.index import identity, kernels
from simsearch.index.index import KIND, Index
from simsearch.index.results import Suggestion
from simsearch.languages import casing, encoders
from simsearch.languages.base import LONGEST_WORD, Encoder, Language, Query, normal_form
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.ranking import model as models
from simsearch.ranking.model import Model

if TYPE_CHECKING:
    from simsearch.index.vocabulary import Vocabulary

ADDED_PRIOR = 4 * PER_ZIPF  # someone who adds a word uses it: it counts as common
NOTHING = ("", "", False)


class Engine:
    def __init__(
        self, language: Language, encoder: Encoder, model: Model, index: Index, added: Index | None = None
    ):
        self.language, self.encoder, self.model = language, encoder, model
        self.index, self.added = index, added
        self.ranker = model.ranker()
        self.searcher = _core.Searcher(kernels.kernel(), Suggestion, index.segment)
        self.size = len(index.segment)
        if added:
            self._join(added)

    def _join(self, added: Index) -> None:
        """Search the added words too, in place of the entries that they repeat."""
        replaced = bytearray(len(self.index.segment))
        for word in map(added.segment.word, range(len(added.segment))):
            self.size += 1
            for number in self.searcher.find(self.language.letters(word.lower())):
                entry = self.searcher.word(number)
                replaced[number] |= entry.lower() == word.lower()
                self.size -= entry == word
        self.searcher = _core.Searcher(
            kernels.kernel(), Suggestion, self.index.segment, added.segment, replaced
        )

    @classmethod
    def build(
        cls,
        vocabulary: "Vocabulary",
        language: Language,
        encoder: Encoder,
        model: Model,
        progress: bool = False,
    ) -> "Engine":
        from simsearch.index import building
        from simsearch.ranking import costs

        meta, sections = building.index(vocabulary, language, encoder, model.design(), progress=progress)
        model = costs.with_letters(model, meta["letters"][: building.OWN_COSTS])
        return cls(language, encoder, model, Index.assemble(meta, sections))

    @classmethod
    def open(cls, contents: storage.Contents, encoder: encoders.Choice = None) -> "Engine":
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
        added = Index.open(storage.unpack(sections["added"], KIND, name)) if "added" in sections else None
        with storage.parsing(name):
            engine = cls(language, chosen, model, index, added)
        if identity.of(chosen, index.segment.word, len(index.segment)) == made_by:
            return engine
        # Queries would get other codes than the words did, so the words are encoded again.
        engine = cls.build(index.vocabulary(), language, chosen, model)
        return engine.with_added(added.vocabulary()) if added else engine

    def pack(self) -> memoryview:
        sections = {name: section for name, section in self.index.sections.items() if name != "added"}
        sections["ranker"] = self.model.pack()
        if self.added:
            sections["added"] = storage.pack(KIND, self.added.meta, self.added.sections)
        return storage.pack(KIND, self.index.meta, sections)

    def with_model(self, model: Model) -> "Engine":
        return Engine(self.language, self.encoder, model, self.index, self.added)

    def with_added(self, vocabulary: "Vocabulary") -> "Engine":
        from simsearch.index import building

        parts = building.index(
            vocabulary, self.language, self.encoder, self.model.design(), add_letters=False
        )
        return Engine(self.language, self.encoder, self.model, self.index, Index.assemble(*parts))

    def with_words(self, words: Sequence[str]) -> "Engine":
        from simsearch.index.vocabulary import collect

        earlier = self.added.vocabulary().words if self.added else []
        # Adding Rust must not turn every suggested rust into a name, so the listed spelling comes along.
        known = [self.searcher.word(n) for word in words if (n := self.find(clean(word))) is not None]
        vocabulary = collect([*earlier, *words, *known], None, self.language.name, offer_all=True)
        for i, word in enumerate(vocabulary.words):
            listed = [self.searcher.entry(number)[1] for number in self.spellings(word)]
            vocabulary.priors[i] = max(ADDED_PRIOR, vocabulary.priors[i], *listed)
        return self.with_added(vocabulary)

    def query(self, word: str) -> Query:
        """What the core needs of a word in normal form."""
        if not (word.isalpha() or any(map(str.isalpha, word))):
            return NOTHING
        lower = word.lower()
        return self.language.letters(lower), self.encoder.encode(lower), lower != word

    def spellings(self, word: str) -> list[int]:
        """The ids of the entries that differ from `word` in case at most."""
        lower = word.lower()
        found = self.searcher.find(self.language.letters(lower))
        return found and [number for number in found if self.searcher.word(number).lower() == lower]

    def find(self, word: str) -> int | None:
        """The id of the entry that `word` spells rightly, if there is one."""
        for reading in casing.readings(word):
            for number in self.spellings(reading):
                if casing.spells(word, self.searcher.word(number)):
                    return number
        return None

    def offered(self, word: str) -> int | None:
        """The id under which `word`, in whatever case, is offered, if it is."""
        return next((number for number in self.spellings(word) if self.searcher.entry(number)[2]), None)

    def listed_zipf(self, word: str) -> float | None:
        """The Zipf frequency of an entry that is spelt exactly so."""
        for number in self.searcher.find(self.language.letters(word.lower())):
            text, prior, _ = self.searcher.entry(number)
            if text == word:
                return prior / PER_ZIPF
        return None

    def accepts(self, word: str) -> bool:
        compound = self.language.compound
        return self.find(word) is not None or bool(compound and compound(word, self.listed_zipf))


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
