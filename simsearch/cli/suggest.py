"""simsearch suggest: the best suggestions for each word."""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import Any

from simsearch.cli import options
from simsearch.engine import clean
from simsearch.errors import InputError
from simsearch.results import Suggestion
from simsearch.suggester import Suggester

READ = 1 << 16  # bytes; also the longest line
HEADINGS = ("score", "C", "N", "E", "S", "prior")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORD", nargs="*", help="with none, stdin gives one a line")
    parser.add_argument("-k", type=options.positive, default=10, help="suggestions a word (default: 10)")
    parser.add_argument("--json", action="store_true", help="print one JSON object a word")
    parser.add_argument("--explain", action="store_true", help="show each factor of each score")
    options.add_lexicon(parser)
    options.add_ranker(parser)


def run(args: argparse.Namespace) -> int:
    suggester, status = options.suggester_from(args), 0
    for batch in [args.words] if args.words else _batches():
        words = []
        for word in batch:
            try:
                clean(word)
                words.append(word)
            except InputError as error:
                # One bad word does not cost the answers to the rest.
                print(f"simsearch: {error}", file=sys.stderr)
                status = 2
        lists = suggester.suggest_many(words, args.k, args.ranker)
        sys.stdout.writelines(_entry(suggester, *pair, args) for pair in zip(words, lists, strict=True))
        sys.stdout.flush()
    return status


def _batches() -> Iterator[list[str]]:
    """The lines that have arrived so far: a file goes fast, and a person or program is not kept waiting."""
    rest = b""
    while True:
        data = sys.stdin.buffer.read1(READ)  # type: ignore[union-attr]
        whole, _, rest = (rest + data if data else rest + b"\n").replace(b"\r", b"\n").rpartition(b"\n")
        lines = whole.decode("utf-8-sig", "surrogateescape").split("\n")
        yield list(filter(None, map(str.strip, lines)))
        if len(rest) > READ:
            raise InputError(f"stdin has a line of over {READ} bytes; give one word a line")
        if not data:
            return


def _entry(suggester: Suggester, word: str, found: list[Suggestion], args: argparse.Namespace) -> str:
    if not (args.json or args.explain):
        return f"{word}: {', '.join([text for text, _ in found])}\n"
    rows: list[dict[str, Any]] = [{"word": text, "score": score} for text, score in found]
    for row in rows if args.explain else ():
        row |= suggester.explain(word, row["word"], args.ranker)._asdict()
    if args.json:
        return json.dumps({"word": word, "suggestions": rows}, ensure_ascii=False) + "\n"
    width = max(len(text) for text in [word, *(row["word"] for row in rows)]) + 2
    lines = [f"{word + ':':{width}}" + "".join(f"{heading:>10}" for heading in HEADINGS)]
    lines += [
        f"  {text:{width - 2}}" + "".join(f"{x:10.3g}" for x in rest)
        for text, *rest in map(dict.values, rows)
    ]
    return "\n".join(lines) + "\n"
