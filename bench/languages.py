"""Other languages beside Hunspell and symspellpy: python -m bench.languages DATA [TABLE...]

DATA holds the *.dev.tsv files and ko-headwords.txt.xz. Run simsearch install for each language first. The
tables are accuracy, speed, text (which fetches Debian's installation guide) and ko-de.
"""

import argparse
import tempfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import simsearch
from bench import data, dictionaries, measure, peers
from simsearch.lexicon.pairs import Pair

TABLES = ("accuracy", "speed", "text", "ko-de")
HUNSPELL = {"de": "de_DE", "ko": "ko"}
HUNSPELL_PAIRS = 150  # it takes up to a second a word


def symspell(words: simsearch.Suggester) -> peers.Suggest:
    """On the same words and counts. Korean goes in as jamo, which suits it far better than syllables."""
    form = "NFD" if words.language == "ko" else "NFC"
    listed = [unicodedata.normalize(form, word) for word in words]
    suggest = peers.symspell(listed, [10 ** words.frequency(word) for word in words])
    return lambda word: suggest(unicodedata.normalize(form, word))


def rows(lexicon: Path | str, language: str, sets: dict[str, list[Pair]]) -> Iterator[list[object]]:
    opening = f"import simsearch; from bench import measure; words = simsearch.load({str(lexicon)!r}); "
    setups = {
        "simsearch": opening + "suggest = measure.words_of(words)",
        "symspellpy": opening + "from bench.languages import symspell; suggest = symspell(words)",
        f"Hunspell, own words, {HUNSPELL_PAIRS} pairs a set": (
            f"from bench import peers; suggest = peers.hunspell({HUNSPELL[language]!r})"
        ),
    }
    if lexicon != language:
        setups["simsearch, installed lexicon"] = setups["simsearch"].replace(str(lexicon), language)
    for name, setup in setups.items():
        scope = {}
        exec(setup, scope)
        used = sets
        if name.startswith("Hunspell"):
            used = {
                part: pairs[:: len(pairs) // HUNSPELL_PAIRS][:HUNSPELL_PAIRS] for part, pairs in sets.items()
            }
        scores = [measure.both(measure.accuracy(scope["suggest"], pairs)) for pairs in used.values()]
        call = scope["words"].suggest if name.startswith("simsearch") else scope["suggest"]
        words = data.queries(used)[: 50 if name.startswith("Hunspell") else None]
        timing = measure.latency(call, words)
        yield [name, *scores, *timing, measure.fresh_process(f"{setup}; suggest({words[0]!r})")[1]]


def korean_and_german(folder: Path, scratch: Path) -> None:
    headwords = scratch / "headwords.simsearch"
    simsearch.build(next(folder.rglob("ko-headwords.txt.xz")), "ko").save(headwords)
    for language, lexicon in {"ko": headwords, "de": "de"}.items():
        sets = data.sets(folder, language)
        headings = ["First, in ten (%)", *sets, "Mean µs", "Median", "p99", "Peak MB"]
        measure.table(headings, rows(lexicon, language, sets))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", default=TABLES, metavar="TABLE")
    parser.add_argument("--hunspell-pairs", type=int, default=HUNSPELL_PAIRS, help="a set, for accuracy")
    args = parser.parse_args()
    if unknown := set(args.tables) - set(TABLES):
        parser.error(f"no table is called {min(unknown)}; choose from {', '.join(TABLES)}")
    print(measure.machine())
    with tempfile.TemporaryDirectory() as scratch:
        if "accuracy" in args.tables:
            headings = ["First, in ten (%)", "simsearch", "Hunspell"][: 2 + bool(args.hunspell_pairs)]
            measure.table(headings, dictionaries.accuracy(args.data, args.hunspell_pairs))
        if "speed" in args.tables:
            headings = ["µs a word", "Mean", "Median", "p99", "Hunspell's mean", "Ratio"]
            measure.table(headings, dictionaries.speed(args.data))
        if "text" in args.tables:
            headings = ["Guide", "Words", "Findings", "Hunspell's", "Changes", "Of right words"]
            headings += ["Found (%)", "Fixed", "Wrongly changed", "Errors by confidence (%)"]
            measure.table(headings, dictionaries.running_text(args.data, Path(scratch)))
        if "ko-de" in args.tables:
            korean_and_german(args.data, Path(scratch))


if __name__ == "__main__":
    main()
