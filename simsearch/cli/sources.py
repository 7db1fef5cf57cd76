"""Which files check and correct read, and how. Start at `find_sources`."""

import argparse
import os
import sys
from collections.abc import Iterator
from typing import NamedTuple

from simsearch.cli import options
from simsearch.cli.checking import checker_files
from simsearch.cli.messages import note
from simsearch.cli.outputs import check_outputs, identity
from simsearch.errors import FileError
from simsearch.files import encodings, textfiles
from simsearch.files.streams import STDIN
from simsearch.text.syntax import SYNTAXES, syntax_of

NOT_OURS = ("node_modules", "site-packages")


class Source(NamedTuple):
    """One text, with all that is settled for it alone."""

    path: str
    syntax: str | None = None
    encoding: str | None = None
    checked: bool = True  # or only passed through
    error: FileError | None = None  # why it cannot be read, to be told in its turn

    @property
    def name(self) -> str:
        return "<stdin>" if self.path == STDIN else self.path


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    summary = "files, or folders of prose files (default: stdin)"
    parser.add_argument("paths", nargs="*", default=[STDIN], metavar="PATH", help=summary)
    parser.add_argument("--syntax", choices=SYNTAXES, help="of every file (default: by its name)")
    parser.add_argument("--encoding", help="of every file, such as cp1252 or utf-16 (default: utf-8)")
    parser.add_argument(
        "--prose-only", action="store_true", help="skip named files too, unless their names show prose"
    )
    parser.add_argument(
        "--workers", type=options.positive, metavar="N", help="processes to use (default: one a core)"
    )


def find_sources(args: argparse.Namespace) -> list[Source]:
    """The texts of a run, in order. Refuses a run whose stdout leads to one of its inputs."""
    encodings.named(args.encoding)
    found: list[Source] = []
    for path in args.paths:
        if path == STDIN:
            options.prompt("the text")
            found.append(Source(path))
        elif os.path.isdir(path):
            found += _walk(path)
        elif (syntax := syntax_of(path)) or not args.prose_only:
            found.append(Source(path, syntax or "plain"))
    check_outputs([], [*(source.path for source in found), *checker_files(args)])
    if not found:
        note(f"no file was read: found no prose, such as .txt, .md or .rst, in {', '.join(args.paths)}")
    return [source._replace(syntax=args.syntax or source.syntax, encoding=args.encoding) for source in found]


def _walk(folder: str) -> list[Source]:
    found: list[Source] = []

    def failed(error: OSError) -> None:
        found.append(Source(error.filename, error=FileError(f"{error.filename}: {error.strerror}")))

    for parent, folders, names in os.walk(folder, onerror=failed):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in NOT_OURS)
        found += _prose([os.path.join(parent, name) for name in sorted(names) if not name.startswith(".")])
    return found


def _prose(paths: list[str]) -> Iterator[Source]:
    stdout = identity(sys.stdout)
    for path in paths:
        # A link could lead out of the folder, and a compressed file is an archive unless it is named.
        if not (syntax := syntax_of(path)) or os.path.islink(path) or textfiles.has_packed_name(path):
            continue
        # The shell has just made report.txt in `check . > report.txt`.
        if (file := identity(path)) and (file != stdout or os.path.getsize(path)):
            yield Source(path, syntax)
