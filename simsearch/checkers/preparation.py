"""What a shipped language's checker works out once, and keeps in the user's cache."""

import functools
import sys

from simsearch import _checking, languages
from simsearch.checkers.words import Words
from simsearch.files import cache, storage
from simsearch.files.resources import shipped
from simsearch.loading import load, shipped_digest
from simsearch.ngrams.shipped import ShippedModel, default_model

KIND = "preparation"


@functools.cache
def prepared(code: str) -> dict[str, memoryview] | None:
    """Verdicts and rivals, the counts of letters, and the index of terms. None if they cannot be kept."""
    lexicon = load(code)
    language, model = lexicon.language, default_model(lexicon.language)
    assert isinstance(model, ShippedModel)
    # The verdicts depend on the code that gives them, too.
    modules = [_checking.__name__, Words.__module__, f"{languages.__name__}.{languages.MODULES[language]}"]
    files = [str(sys.modules[module].__file__) for module in modules]
    files += [shipped(f"{language}.{part}") for part in ("terms.xz", "vocabulary")]
    digest = cache.digest(files, model.digest, shipped_digest(code))

    def make() -> memoryview:
        words = Words(lexicon, lexicon, (), [model])
        sections = {"letters": words.letter_counts, "terms": words.base.pack_terms() or b""}
        return storage.pack(KIND, {}, sections | _checking.prepare(words))

    contents = cache.kept(f"{code}-{digest}.prepared", KIND, make)
    return contents and contents.sections
