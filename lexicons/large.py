"""Write the 1,300,000-word benchmark lexicon, one word a line.

    apt-get install scowl wngerman wfrench wspanish witalian wdutch
    python -m lexicons.large PATH

It holds the shipped English words and SCOWL to size 95, padded with an even, repeatable draw from Debian's
lists for five other languages. Some of those are GPL, so the result is for measuring and is not shipped.
"""

import argparse
import hashlib
import unicodedata
from pathlib import Path

from lexicons.english import as_lines, english_words, scowl

SIZE = 1_300_000
PADDING = ("ngerman", "french", "spanish", "italian", "dutch")


def padding() -> list[str]:
    """Plain words of the other languages, in an order that favours no language and no initial."""
    words = set()
    for name in PADDING:
        path = Path("/usr/share/dict", name)
        if not path.exists():
            raise SystemExit(f"this recipe needs {path}: run apt-get install w{name}")
        words.update(filter(str.isalpha, unicodedata.normalize("NFC", path.read_text("utf-8")).split("\n")))
    return sorted(words, key=lambda word: hashlib.sha256(word.encode()).digest())


def large_words() -> list[str]:
    """SIZE words, distinct without case. Of two that differ only in case, the lower-case one stays."""
    chosen: dict[str, str] = {}
    for source in (sorted(english_words(), reverse=True), sorted(scowl(95), reverse=True), padding()):
        for word in source:
            chosen.setdefault(word.casefold(), word)
            if len(chosen) == SIZE:
                return list(chosen.values())
    raise SystemExit(f"the installed lists hold only {len(chosen):,} words")


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the 1,300,000-word benchmark lexicon.")
    parser.add_argument("path", type=Path)
    parser.parse_args().path.write_bytes(as_lines(large_words()))


if __name__ == "__main__":
    main()
