"""What a shipped language's checker works out once, and keeps in the user's cache."""

import contextlib
import functools
import os
import sys

import xxhash

from simsearch import _checking, languages
from simsearch.checkers.words import Words
from simsearch.errors import FileError
from simsearch.files import storage
from simsearch.files.resources import shipped, user_folder
from simsearch.loading import load
from simsearch.ngrams.model import ContextModel

KIND = "preparation"
WORDS = 40_000  # the commonest of the model's, whose rivals are listed


@functools.cache
def default_model(language: str | None) -> ContextModel:
    path = shipped(f"{language}.context")
    return ContextModel.load(path) if os.path.exists(path) else ContextModel.empty()


@functools.cache
def prepared(code: str) -> dict[str, memoryview] | None:
    """Verdicts and rivals, the counts of letters, and the index of terms. None if they cannot be kept."""
    lexicon = load(code)
    language, model = lexicon.language, default_model(lexicon.language)
    digest = xxhash.xxh3_64(model.to_bytes()[: storage.PREFIX.size])
    for part in (lexicon.engine.index.sections["entries"], lexicon.engine.model.curves):
        digest.update(part)
    # The verdicts depend on the code that gives them, too.
    modules = [_checking.__name__, Words.__module__, f"{languages.__name__}.{languages.MODULES[language]}"]
    files = [str(sys.modules[module].__file__) for module in modules]
    for name in [
        *files,
        *(shipped(f"{language}.{part}") for part in ("terms.xz", "vocabulary", "frequencies")),
    ]:
        with contextlib.suppress(FileNotFoundError), open(name, "rb") as file:
            digest.update(file.read())
    path = os.path.join(user_folder("cache"), f"{code}-{digest.hexdigest()}.prepared")
    with contextlib.suppress(FileError):
        return storage.read(path, KIND).sections
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with storage.replacing(path) as file:
            words = Words(lexicon, lexicon, (), [model])
            sections = {"letters": words.letter_counts, "terms": words.base.pack_terms() or b""}
            file.write(storage.pack(KIND, {}, sections | _checking.prepare(words, WORDS)))
        return storage.read(path, KIND).sections
    except (FileError, OSError):
        return None
