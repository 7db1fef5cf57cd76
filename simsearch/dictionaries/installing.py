"""Makes a language's lexicon of a Hunspell dictionary, wordfreq's counts and the language's own words."""

from collections.abc import Iterable

import marisa_trie  # type: ignore[import-not-found]
import numpy as np

from simsearch.dictionaries import choosing
from simsearch.dictionaries.judges import Dictionary
from simsearch.dictionaries.verdict import Verdict
from simsearch.errors import FileError
from simsearch.files import storage, textfiles
from simsearch.index.vocabulary import Vocabulary, collect
from simsearch.languages.base import Language
from simsearch.lexicon import hunspell
from simsearch.lexicon.affixes import Affixes

SAMPLES = 50


def read(
    code: str, language: Language, path: storage.StrPath, listed: Iterable[str] = (), progress: bool = False
) -> tuple[Vocabulary, Dictionary]:
    """The words to index, and the judge of all others."""
    textfiles.read_bytes(path)  # so that a missing file is named before its partner is
    dic, aff = hunspell.files_of(path)
    affixes = Affixes(aff)
    stems = list(hunspell.read_stems(dic, affixes))
    samples = [affixes.conversions.written(stem) or stem for stem, _ in stems[:: len(stems) // SAMPLES + 1]]
    verdict = Verdict(textfiles.read_bytes(aff), textfiles.read_bytes(dic), samples)
    priors, unoffered, refused = choosing.choose(
        language, choosing.counted(code), affixes, stems, verdict.accepts, listed, progress
    )
    if not priors:
        raise FileError(f"{dic}: holds no words")
    vocabulary = collect(list(priors), None, language.name, unoffered)
    # Frequencies that ship, and the guesses that go with them, are what the language's ranker was fitted to.
    if not vocabulary.priors.any():
        vocabulary.priors[:] = np.fromiter((priors.get(word, 0) for word in vocabulary.words), np.uint8)
    attested = marisa_trie.BytesTrie((word, bytes([prior])) for word, prior in refused.items())
    return vocabulary, Dictionary(verdict, attested.tobytes(), affixes.compounds)
