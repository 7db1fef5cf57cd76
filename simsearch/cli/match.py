"""simsearch match: match a table's column against a list, and write the matches as CSV."""

import argparse
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from simsearch.cli import options
from simsearch.cli.messages import note
from simsearch.cli.outputs import STDOUT, check_outputs, writing
from simsearch.domain import review
from simsearch.errors import FileError, InputError
from simsearch.files import streams, textfiles
from simsearch.files.progress import track
from simsearch.files.records import records
from simsearch.files.workers import batched
from simsearch.index.engine import clean
from simsearch.lexicon.wordlists import LAYOUTS, read_words
from simsearch.loading import build, load
from simsearch.matching.results import Match
from simsearch.suggester import Suggester

HEADER = ("line", "name", "entry", "id", "probability")
HELD = 1 << 13  # matches in memory at a time

Label = Callable[[Match], tuple[str, str]]  # how a match's entry and id are written


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", help="CSV, TSV or JSON Lines; - for stdin")
    parser.add_argument("list", metavar="LIST", help="a word list, a table, or a .simsearch file")
    parser.add_argument("-c", "--column", metavar="NAME", required=True, help="of TABLE, with the names")
    parser.add_argument("-k", type=options.positive, default=1, help="matches a name (default: 1)")
    parser.add_argument(
        "--threshold", type=float, default=0.0, help="the least probability of a match, 0 to 1 (default: 0)"
    )
    parser.add_argument("-o", "--output", metavar="FILE", default=STDOUT, help="(default: stdout)")
    parser.add_argument("--encoding", help="of the tables, such as cp1252 or utf-16 (default: utf-8)")
    parser.add_argument("--workers", type=options.positive, help="threads (default: one a core)")
    parser.add_argument(
        "--list-column", metavar="NAME", help="LIST is a table, with the entries in this column"
    )
    parser.add_argument("--id-column", metavar="NAME", help="with --list-column: write this column as the id")
    parser.add_argument("--layout", choices=LAYOUTS, help="of a word list, if it is not what it looks like")
    options.add_table(parser, "word,count")


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.threshold <= 1:
        raise InputError(f"--threshold must be from 0 to 1, not {args.threshold}")
    if args.id_column and not args.list_column:
        raise InputError("--id-column needs --list-column")
    if args.list == streams.STDIN:
        raise InputError("LIST must be a file; only TABLE can be stdin")
    check_outputs([args.output], [args.table, args.list])
    batches = batched(_cells(args.table, args.column, args.encoding), lambda _: args.k, HELD)
    batch = next(batches, [])  # a wrong column is told before the list is indexed
    suggester, label = _table_list(args) if args.list_column else _word_list(args)
    with writing(args.output) as output:
        output.write(review.header(HEADER))
        for cells in track(itertools.chain([batch], batches), "Matching", True):
            output.write(review.encoded(_rows(cells, suggester, label, args)))
    return 0


def _cells(path: str, column: str, encoding: str | None) -> Iterator[tuple[int, str]]:
    """The line and the text of each filled cell."""
    found = records(path, column, streams.codec_of(path, encoding))
    return ((line, cell) for line, _, cell, _ in found if cell and not cell.isspace())


def _rows(
    cells: list[tuple[int, str]], suggester: Suggester, label: Label, args: argparse.Namespace
) -> Iterator[Sequence[object]]:
    """A name without a match still gets a row. A bad one is reported, and does not stop the rest."""
    usable = {}
    for line, name in cells:
        try:
            usable[name] = clean(name)
        except InputError as error:
            note(textfiles.line_error(args.table, line, f"is not matched: {error}"))
    found = dict(zip(usable, suggester.match_many(usable.values(), args.k, args.workers), strict=True))
    for line, name in cells:
        matches = [match for match in found.get(name, ()) if match.probability >= args.threshold]
        for match in matches:
            texts = name, *label(match)
            yield line, *map(review.as_text, texts), f"{match.probability:.4f}"
        if not matches:
            yield line, review.as_text(name), "", "", ""


def _word_list(args: argparse.Namespace) -> tuple[Suggester, Label]:
    if textfiles.suffix(args.list) == ".simsearch":
        return load(args.list), lambda match: (match.entry, str(match.id))
    words = read_words(args.list, args.layout, skip=args.skip, columns=args.columns)
    counts: defaultdict[str, float] = defaultdict(float)
    for word, count in zip(words.words, words.counts or itertools.repeat(1), strict=False):
        counts[word] += count
    # The index has straight apostrophes and composed accents, and a join needs the list's own text.
    spelt = {clean(word): word for word in reversed(words.words)}
    return build(counts, None), lambda match: (spelt[match.entry], str(match.id))


def _table_list(args: argparse.Namespace) -> tuple[Suggester, Label]:
    """An entry's id is its line, or its cell in the column of ids. Of equal entries, the first is given."""
    ids = dict(_cells(args.list, args.id_column, args.encoding)) if args.id_column else None
    labels: dict[str, tuple[str, str]] = {}
    repeats = 0
    for line, cell in _cells(args.list, args.list_column, args.encoding):
        try:
            entry = clean(" ".join(cell.split()))
        except InputError as error:
            raise textfiles.line_error(args.list, line, str(error)) from None
        repeats += entry in labels
        labels.setdefault(entry, (cell, str(line) if ids is None else ids.get(line, "")))
    if not labels:
        raise FileError(f"{args.list}: the column {args.list_column!r} is empty")
    if repeats:
        note(f"{args.list}: rows that repeat an earlier entry, and so are never given: {repeats:,}")
    return build(dict.fromkeys(labels, 1), None), lambda match: labels[match.entry]
