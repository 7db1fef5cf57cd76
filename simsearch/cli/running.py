"""Runs the texts through a function of one block, on every core, and hands back the results in order.

This process reads. It also parses a long text, so as to share out its blocks; short ones go to a worker
whole, several at a time, and are parsed there.
"""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from simsearch.cli.messages import note
from simsearch.cli.sources import Source
from simsearch.errors import FileError, InputError
from simsearch.files import streams
from simsearch.files.workers import batched, in_order
from simsearch.projects.settings import Settings
from simsearch.text.blocks import Block, blocks
from simsearch.text.markup import Markup

BATCH = 1 << 17  # characters that a worker takes at a time, at least
SHORT = 2  # chunks in a text that goes whole
PER_FILE = 200  # characters that cost as much as a file's own overhead


class Piece[R](NamedTuple):
    """A stretch of one text, with the result for each of its blocks."""

    text: str
    offset: int
    results: list[R]


class _Part(NamedTuple):
    """A stretch of one text on its way to a worker."""

    number: int  # of the source, since one may be named twice
    source: Source
    text: str = ""
    offset: int = 0
    markup: Markup | None = None  # None for a whole text that is yet to be parsed


def for_each_source[R](
    sources: Sequence[Source],
    work: Callable[[Settings, Block], R],
    finish: Callable[[Source, Iterator[Piece[R]]], bool],
    workers: int | None,
) -> int:
    """Give `finish` every text, even after one fails. Return 2 if any did, else 1 if any gave True.

    The source that it gets has the exact codec for its encoding.
    """
    parts = itertools.chain.from_iterable(itertools.starmap(_parts, enumerate(sources)))
    batches = batched(parts, lambda part: len(part.text) + PER_FILE, BATCH)
    done = in_order(functools.partial(_results, work), batches, workers)
    pairs = (pair for batch, results in done for pair in zip(batch, results, strict=True))
    status = 0
    for _, own in itertools.groupby(pairs, lambda pair: pair[0].number):
        first = next(own)
        try:
            status = max(status, int(finish(first[0].source, _pieces(itertools.chain([first], own)))))  # noqa: B031
        except FileError as error:
            note(error)
            status = 2
    return status


def _parts(number: int, source: Source) -> Iterator[_Part]:
    """At least one part. An error comes as a part too, since reading runs ahead of the output."""
    try:
        if source.error:
            raise source.error
        source = source._replace(encoding=streams.codec_of(source.path, source.encoding))
        chunks = streams.chunks(source.path, source.encoding)
        first = list(itertools.islice(chunks, SHORT + 1))
        if len(first) <= SHORT:
            yield _Part(number, source, "".join(first))
        elif source.checked:
            for block in blocks(itertools.chain(first, chunks), source.syntax):
                yield _Part(number, source, block.text, block.offset, block.markup)
        else:
            yield from (_Part(number, source, chunk) for chunk in itertools.chain(first, chunks))
    except FileError as error:
        yield _Part(number, source._replace(checked=False, error=error))
    except InputError as error:
        yield _Part(number, source._replace(checked=False, error=FileError(f"{source.name}: {error}")))


def _results[R](work: Callable[[Settings, Block], R], batch: list[_Part]) -> list[list[R]]:
    return [[work(part.source.settings, block) for block in _blocks(part)] for part in batch]


def _blocks(part: _Part) -> Iterable[Block]:
    if not part.source.checked:
        return []
    if part.markup is None:
        return blocks([part.text], part.source.syntax)
    return [Block(part.text, part.offset, part.markup)]


def _pieces[R](pairs: Iterable[tuple[_Part, list[R]]]) -> Iterator[Piece[R]]:
    for part, results in pairs:
        if part.source.error:
            raise part.source.error
        yield Piece(part.text, part.offset, results)
