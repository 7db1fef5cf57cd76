"""The Suggester of a lexicon that has a judge besides its index."""

from collections.abc import Iterable
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from simsearch.dictionaries import judges
from simsearch.dictionaries.judges import PREFIX, Dictionary, Judge
from simsearch.dictionaries.rare import RareForms
from simsearch.errors import InputError
from simsearch.files import storage
from simsearch.files.arguments import expect_path
from simsearch.index.engine import Engine, clean
from simsearch.index.index import KIND
from simsearch.index.results import Suggestion
from simsearch.languages import casing
from simsearch.suggester import EXTENSIONS, RankerChoice, Suggester, as_list

if TYPE_CHECKING:
    from simsearch.lexicon.pairs import PairSource

OTHER_CASE = 0.5  # the score of a word that is right in another case than it was typed in


class JudgedSuggester(Suggester):
    """`len`, iteration, `word` and `candidates` cover the index alone, since only its words have ids."""

    def __init__(self, engine: Engine, judge: Judge) -> None:
        super().__init__(engine)
        self.judge, self._listed = judge, Suggester(engine)
        self._rare = RareForms(self._listed, judge) if isinstance(judge, Dictionary) else None

    def suggest(self, word: str, k: int = 10, ranker: RankerChoice = None) -> list[Suggestion]:
        query = self.query(word)
        return self._judged(word, query, self._listed.suggest(query, k, ranker), k, ranker)

    def suggest_many(
        self, words: Iterable[Any], k: int = 10, ranker: RankerChoice = None, workers: int | None = None
    ) -> list[Any]:
        values = as_list(words)
        queries = [self.query(value) if isinstance(value, str) else value for value in values]
        lists = self._listed.suggest_many(queries, k, ranker, workers)
        return [
            self._judged(value, query, found, k, ranker) if isinstance(value, str) else value
            for value, query, found in zip(values, queries, lists, strict=True)
        ]

    def with_words(self, words: Iterable[str]) -> JudgedSuggester:
        return JudgedSuggester(self._listed.with_words(words).engine, self.judge)

    def without_words(self, words: Iterable[str]) -> JudgedSuggester:
        listed = as_list(words)
        engine, judge = self._listed.without_words(listed).engine, self.judge
        return JudgedSuggester(engine, judge.without(listed) if isinstance(judge, Dictionary) else judge)

    def fit(self, pairs: PairSource, progress: bool = False) -> JudgedSuggester:
        return JudgedSuggester(self._listed.fit(pairs, progress).engine, self.judge)

    def save(self, path: storage.StrPath) -> None:
        storage.write(expect_path(path), self.to_bytes())

    def to_bytes(self) -> memoryview:
        _, meta, sections, _ = storage.unpack(self._listed.to_bytes(), KIND, "a new index")
        own = {PREFIX + name: section for name, section in self.judge.sections().items()}
        return storage.pack(KIND, meta, sections | own)

    def __contains__(self, word: object) -> bool:
        try:
            normal = clean(word)  # type: ignore[arg-type]
        except InputError:
            return False
        has_letters = normal.isalpha() or any(map(str.isalpha, normal))
        return has_letters and self.judge.accepts(normal, self.engine)

    def query(self, word: str) -> str:
        """In normal form, and in lower case if the index would misread its capitals."""
        normal, capitals = clean(word), self.engine.language.capitals
        if capitals and not normal.islower():
            lower = casing.lowered(normal, capitals)
            if lower != normal.lower() or lower.startswith(tuple(dict(capitals))) or normal.isupper():
                return lower
        return normal

    def rare_forms(self, query: str, found: list[Suggestion], k: int) -> list[Suggestion]:
        """Suggestions from outside the index, given those from inside it."""
        listed = found[1:] if found and found[0].word == query else found
        return self._rare.find(query, listed, k) if self._rare else []

    def in_case(self, text: str, typed: str) -> str:
        """Written like what was typed, unless the word is right only as it is listed."""
        styled = casing.written_like(typed, text, self.engine.language.capitals)
        if styled in self:
            return styled
        entries = map(self.engine.searcher.word, self.engine.spellings(text))
        return next(filter(self.__contains__, entries), styled)

    def _judged(
        self, word: str, query: str, found: list[Suggestion], k: int, ranker: RankerChoice
    ) -> list[Suggestion]:
        """Put the judge's verdict in place of the index's, and add what the index lacks."""
        normal = clean(word)
        is_right = normal in self
        if not is_right:
            if found and found[0] == (query, 1.0):  # listed, and yet refused
                others = self._listed.suggest(query, k + 1, ranker)[1:]
                found = others if normal.islower() else [Suggestion(query, OTHER_CASE), *others]
            # The scores of rare forms suit only the default ranker's.
            if ranker in (None, "default") and (rare := self.rare_forms(query, found, k)):
                found = sorted(found + rare, key=itemgetter(1), reverse=True)
            elif word == normal and normal.islower():
                return found[:k]
        scores = {normal: 1.0} if is_right else {}
        has_capitals = normal != normal.lower()
        for text, score in found:
            text = self.in_case(text, normal) if has_capitals else text
            if text != normal and text not in scores:
                scores[text] = score
        apostrophe = "’" if "’" in word else "ʼ" if "ʼ" in word else "'"
        return [Suggestion(text.replace("'", apostrophe), score) for text, score in scores.items()][:k]


EXTENSIONS[PREFIX] = lambda engine, sections: JudgedSuggester(engine, judges.from_sections(sections))


def dictionary_of(suggester: Suggester) -> Dictionary | None:
    judge = suggester.judge if isinstance(suggester, JudgedSuggester) else None
    return judge if isinstance(judge, Dictionary) else None
