"""Rebuild data/{en,de,ko}.frequencies from the wordfreq package.

    python -m lexicons.frequencies

Each file is a marisa_trie.RecordTrie("B") from wordfreq's own keys (case-folded NFC, ß as ss, straight
apostrophes) to round(32 × Zipf), at most 255. Zipf is log10 of a word's count in a billion words.
"""

import math
from pathlib import Path

import marisa_trie
import wordfreq

from simsearch.languages.frequencies import PER_ZIPF

DATA = Path(__file__).parent / "data"
LANGUAGES = ("en", "de", "ko")


def level(frequency: float) -> int:
    return min(255, round(PER_ZIPF * (math.log10(frequency) + 9)))


def main() -> None:
    for language in LANGUAGES:
        frequencies = wordfreq.get_frequency_dict(language, wordlist="best")
        words = sorted(word for word in frequencies if any(map(str.isalpha, word)))
        trie = marisa_trie.RecordTrie("B", ((word, (level(frequencies[word]),)) for word in words))
        trie.save(str(DATA / f"{language}.frequencies"))
        print(f"{language}: {len(words):,} words")


if __name__ == "__main__":
    main()
