"""An index, its added words and its model, joined to the core: the state behind a Suggester.

An Engine never changes, so threads can share it. Its methods return new ones.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simsearch import _core, languages
from simsearch.errors import FileError, InputError, InputTypeError
from simsearch.files import storage
from simsearch.index import identity, kernels
from simsearch.index.index import KIND, Index, keeps_ascii
from simsearch.index.results import Suggestion
from simsearch.languages import encoders
from simsearch.languages.base import LONGEST_WORD, Encoder, Language, normal_form
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.ranking import model as models
from simsearch.ranking.model import Model

if TYPE_CHECKING:
    from simsearch.index.vocabulary import Vocabulary

ADDED_PRIOR = 4 * PER_ZIPF  # someone who adds a word uses it: it counts as common


class Engine(_core.Speller):
    def __init__(
        self, language: Language, encoder: Encoder, model: Model, index: Index, added: Index | None = None
    ):
        self.language, self.encoder, self.model = language, encoder, model
        self.index, self.added = index, added
        self.ranker = model.ranker(language)
        self.size = len(index.segment)
        searcher = _core.Searcher(kernels.kernel(), Suggestion, index.segment)
        if added:
            searcher = self._joined(searcher, added)
        super().__init__(
            searcher, clean, language.letters, encoder.encode, language.compound, keeps_ascii(language)
        )

    def _joined(self, main: _core.Searcher, added: Index) -> _core.Searcher:
        """Search the added words too, in place of the entries that they repeat."""
        replaced = bytearray(len(main))
        for word in map(added.segment.word, range(len(added.segment))):
            self.size += 1
            for number in main.find(self.language.letters(word.lower())):
                entry = main.word(number)
                replaced[number] |= entry.lower() == word.lower()
                self.size -= entry == word
        return _core.Searcher(kernels.kernel(), Suggestion, self.index.segment, added.segment, replaced)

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
