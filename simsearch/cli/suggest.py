"""simsearch suggest: the best suggestions for each word."""

import argparse
import functools
import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from json.encoder import encode_basestring as quoted
from operator import itemgetter

from simsearch.cli import options
from simsearch.cli.outputs import check_outputs
from simsearch.errors import InputError
from simsearch.files.streams import STDIN
from simsearch.index.engine import clean
from simsearch.index.results import Explanation, Suggestion
from simsearch.loading import load
from simsearch.suggester import SPARE, Suggester

READ = 1 << 16  # bytes; also the longest line
HELD = 1 << 16  # suggestions in memory at a time
HEADINGS = "".join(f"{heading:>10}" for heading in ("score", "C", "N", "E", "S", "prior"))
# A template for a whole row is much faster than a dict for json.dumps, or a format for each number.
TABLE_ROW = "  %-*s" + "%10.3g" * len(Explanation._fields) + "\n"
JSON_ROW = '{"word": %s, ' + ", ".join(f'"{name}": %r' for name in Explanation._fields) + "}"

Explained = list[tuple[str, Sequence[float]]]  # each suggestion, with the fields of its Explanation


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORD", nargs="*", help="with none, stdin gives one a line")
    parser.add_argument("-k", type=options.positive, default=10, help="suggestions a word (default: 10)")
    parser.add_argument("--json", action="store_true", help="print one JSON object a word")
    parser.add_argument("--explain", action="store_true", help="show each factor of each score")
    options.add_lexicon(parser)
    options.add_ranker(parser)


def run(args: argparse.Namespace) -> int:
    check_outputs([], [None if args.words else STDIN, args.lexicon])
    suggester, status = load(args.lexicon), 0
    layout = _layout(suggester, args)
    if not args.words:
        options.prompt("one word a line")
    # Suggestions hold no cycles, and the collector would go through them again and again.
    gc.set_threshold(2 * HELD)
    step = max(HELD // args.k, 1)
    for batch in [args.words] if args.words else _batches():
        words = list(filter(_is_usable, batch))
        if len(words) < len(batch):
            status = 2
        for start in range(0, len(words), step):
            some = words[start : start + step]
            sys.stdout.writelines(
                map(layout, some, suggester.suggest_many(some, args.k, args.ranker), strict=True)
            )
        sys.stdout.flush()
    return status


def _is_usable(word: str) -> bool:
    """A bad word is reported, and does not cost the answers to the rest."""
    try:
        clean(word)
    except InputError as error:
        print(f"simsearch: {error}", file=sys.stderr)
        return False
    return True


def _batches() -> Iterator[list[str]]:
    """The lines that have arrived so far: a file goes fast, and a person or program is not kept waiting."""
    rest = b""
    while True:
        data = sys.stdin.buffer.read1(READ)  # type: ignore[union-attr]
        if b"\0" in data:
            raise InputError("stdin holds a NUL byte, as UTF-16 and binary files do; give it as UTF-8")
        rest += data.replace(b"\r", b"\n") or b"\n"  # the end of the input ends a line
        whole, _, rest = rest.rpartition(b"\n")
        lines = whole.decode("utf-8-sig", "surrogateescape").split("\n")
        yield list(filter(None, map(str.strip, lines)))
        if len(rest) > READ:
            raise InputError(f"stdin has a line of over {READ} bytes; give one word a line")
        if not data:
            return


def _layout(suggester: Suggester, args: argparse.Namespace) -> Callable[[str, list[Suggestion]], str]:
    """The function that writes out one word's suggestions."""
    if not args.explain:
        return _json_line if args.json else _line
    show = _explained_json_line if args.json else _table
    return lambda word, found: show(word, _explained(suggester, args.ranker, word, found))


def _line(word: str, found: list[Suggestion]) -> str:
    return f"{word}: {', '.join(map(itemgetter(0), found))}\n"


def _json_line(word: str, found: list[Suggestion]) -> str:
    return _json_object(word, [f'{{"word": {quoted(one[0])}, "score": {one[1]!r}}}' for one in found])


def _explained_json_line(word: str, found: Explained) -> str:
    return _json_object(word, [JSON_ROW % (quoted(text), *factors) for text, factors in found])


def _json_object(word: str, rows: list[str]) -> str:
    return f'{{"word": {quoted(word)}, "suggestions": [{", ".join(rows)}]}}\n'


def _table(word: str, found: Explained) -> str:
    width = max(map(len, [word, *map(itemgetter(0), found)]))
    rows = [TABLE_ROW % (width, text, *factors) for text, factors in found]
    return f"{word + ':':{width + 2}}{HEADINGS}\n{''.join(rows)}"


def _explained(suggester: Suggester, ranker: str, word: str, found: list[Suggestion]) -> Explained:
    """One search gives the factors of the whole list, where `explain` would search for each suggestion."""
    candidates = suggester.candidates([word], len(found) + SPARE, ranker)
    ids, scores, factors = (rows[0].tolist() for rows in candidates)
    known = {
        suggester.word(number).lower(): (score, *own)
        for number, score, own in zip(ids, scores, factors, strict=True)
        if number >= 0
    }
    # The word itself is scored by its exact spelling, and some capitals do not lead back to their entry.
    known.pop(clean(word).lower(), None)
    explain = functools.partial(suggester.explain, word, ranker=ranker)
    return [(text, known.get(clean(text).lower()) or explain(text)) for text, _ in found]
