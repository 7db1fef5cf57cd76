"""Rebuild data/en.words.xz from Debian's scowl, and the lists of words that are never offered.

python -m lexicons.english
"""

import lzma
from collections.abc import Iterable
from pathlib import Path

from lexicons import offensive

DATA = Path(__file__).parent / "data"
SCOWL = Path("/usr/share/dict/scowl")

# American and British spellings (-ise and -ize), with the variants that dictionaries list as equals.
SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
PARTS = (*(f"{spelling}-" for spelling in SPELLINGS), "special-roman-numerals")

# SCOWL's second and third variant levels are mostly archaic or doubtful (heros, miniscule). These are not.
EVERYDAY_VARIANTS = """
    annexe audiobook automata benefitted benefitting Brahmin caddy combatting crawfish cufflink Diaz donut
    dwarves forecasted frontrunner Gaddafi hardline hewn hotspot leant loch Marseille Messrs militaries mockup
    Mohammed momma pled rainforest Rebecca Reichstag roundtable sawn seraphim shorn snuck soya stadia symposia
    Tirana tradeoff tsarist Tyrol zeroes
""".split()  # noqa: SIM905


def scowl(size: int, parts: tuple[str, ...] = ("",)) -> set[str]:
    """The words up to a SCOWL size, from the files whose names start with one of `parts`."""
    if not SCOWL.is_dir():
        raise SystemExit("this recipe needs SCOWL: run apt-get install scowl")
    files = [file for file in SCOWL.iterdir() if file.name.startswith(parts) and int(file.suffix[1:]) <= size]
    return {word for file in files for word in file.read_text("utf-8").split()}


def english_words() -> set[str]:
    words = scowl(60, PARTS)
    variants = {word + ending for word in EVERYDAY_VARIANTS for ending in ("", "s", "'s")}
    words |= variants & scowl(60, ("variant_2", "variant_3"))
    lower = {word.lower() for word in words}
    return words | {word for word in offensive.english() if word.lower() not in lower}


def as_lines(words: Iterable[str]) -> bytes:
    return "".join(f"{word}\n" for word in sorted(words)).encode()


def main() -> None:
    words = english_words()
    (DATA / "en.words.xz").write_bytes(lzma.compress(as_lines(words)))
    lower = {word.lower() for word in words}
    blocked = map(str.lower, offensive.english())
    unoffered = {
        "en": {word + ending for word in blocked for ending in ("", "'s")} & lower,
        "de": offensive.german(),
        "ko": offensive.korean(),
    }
    for language, listed in unoffered.items():
        (DATA / f"{language}.unoffered.txt").write_bytes(as_lines(listed))
    print(f"{len(words):,} English words; never offered:", {name: len(x) for name, x in unoffered.items()})


if __name__ == "__main__":
    main()
