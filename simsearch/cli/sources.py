"""Which files check and correct read, and how. Start at `find_sources`."""

import argparse
import contextlib
import functools
import os
import sys
from collections.abc import Iterator
from typing import NamedTuple

from simsearch.cli import options
from simsearch.cli.checking import checker_files, given_settings
from simsearch.cli.messages import note
from simsearch.cli.outputs import check_outputs, identity
from simsearch.errors import FileError
from simsearch.files import encodings, textfiles
from simsearch.files.streams import STDIN
from simsearch.projects.settings import Settings
from simsearch.projects.tree import Tree
from simsearch.text.syntax import SYNTAXES, check_syntax, language_of, syntax_of
from simsearch.text.syntax.names import LONGEST_SOURCE

# Source code in these is someone else's, or a test's input.
COPIED = {"vendor", "_vendor", "vendored", "third_party", "testdata"}


class Source(NamedTuple):
    """One text, with all that is settled for it alone."""

    path: str
    syntax: str | None = None
    encoding: str | None = None
    checked: bool = True  # or only passed through
    error: FileError | None = None  # why it cannot be read, to be told in its turn
    settings: Settings = Settings()
    is_named: bool = True  # or found in a folder

    @property
    def name(self) -> str:
        return "<stdin>" if self.path == STDIN else self.path


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(source=None)  # so that the settings may choose the language
    add = parser.add_argument
    add("paths", nargs="*", default=[STDIN], metavar="PATH", help="files or folders (default: stdin)")
    add(
        "--syntax", help=f"{', '.join(SYNTAXES)}, or a language such as python (default: by each file's name)"
    )
    add("--encoding", help="of every file, such as cp1252 or utf-16 (default: utf-8)")
    add(
        "--exclude",
        action="append",
        default=[],
        metavar="PATTERN",
        help="skip these, written as in .gitignore",
    )
    add("--force-exclude", action="store_true", help="skip named files too, if excluded or of no known kind")
    add("--prose-only", action="store_true", help="skip every file whose name does not show prose")
    add("--isolated", action="store_true", help="read no settings file")
    add("--workers", type=options.positive, metavar="N", help="processes to use (default: one a core)")


def find_sources(args: argparse.Namespace) -> list[Source]:
    """The texts of a run, in order. Refuses a run whose stdout leads to one of its inputs."""
    encodings.named(args.encoding)
    check_syntax(args.syntax)
    tree = Tree(args.exclude, args.isolated)
    found = [source for path in args.paths for source in _sources(path, tree, args)]
    check_outputs([], [*(source.path for source in found), *word_files(found), *checker_files(args)])
    if not found:
        wanted = "prose, such as .txt, .md or .rst," if args.prose_only else "prose or source code to check"
        note(f"no file was read: found no {wanted} in {', '.join(args.paths)}")
    given = given_settings(args)
    updated = functools.cache(lambda settings: settings.updated(given))
    return [
        source._replace(
            syntax=args.syntax or source.syntax, encoding=args.encoding, settings=updated(source.settings)
        )
        for source in found
    ]


def word_files(sources: list[Source]) -> set[str]:
    return {path for source in sources for path in source.settings.word_files}


def _sources(path: str, tree: Tree, args: argparse.Namespace) -> Iterator[Source]:
    if path == STDIN:
        options.prompt("the text")
        project = tree.project(os.getcwd())
        yield Source(path, settings=project.settings if project else Settings())
    elif os.path.isdir(path):
        yield from _walk(path, tree, args)
    elif args.force_exclude:
        if not tree.is_excluded(path) and (source := _unnamed(path, os.curdir, tree, args)):
            yield source
    elif (syntax := syntax_of(path)) or not args.prose_only:
        settings = tree.settings_for(path)
        # A link's own name may hide that it leads to code.
        language = language_of(os.path.realpath(path) if os.path.islink(path) else path)
        syntax = settings.syntax_for(language or syntax or language_of(path) or "plain")
        yield Source(path, syntax, settings=settings)


def _walk(folder: str, tree: Tree, args: argparse.Namespace) -> list[Source]:
    found: list[Source] = []

    def failed(error: OSError) -> None:
        found.append(Source(error.filename, error=FileError(f"{error.filename}: {error.strerror}")))

    stdout = identity(sys.stdout)
    for path in tree.walk(folder, failed):
        # The shell has just made report.txt in `check . > report.txt`.
        source = _unnamed(path, folder, tree, args)
        if source and (file := identity(path)) and (file != stdout or os.path.getsize(path)):
            found.append(source)
    return found


def _unnamed(path: str, folder: str, tree: Tree, args: argparse.Namespace) -> Source | None:
    """A file that nobody asked for by name, if it is worth reading."""
    syntax = syntax_of(path) or (None if args.prose_only else language_of(path))
    # A link could lead out of the folder, and a compressed file is an archive unless it is named.
    if not syntax or os.path.islink(path) or textfiles.has_packed_name(path):
        return None
    if syntax not in SYNTAXES:
        is_copied = COPIED.intersection(os.path.relpath(path, folder).split(os.sep))
        if is_copied or not _may_be_code(path, args.encoding):
            return None
    settings = tree.settings_for(path)
    if settings.lists_words(path):
        return None
    return Source(path, settings.syntax_for(syntax), settings=settings, is_named=False)


def _may_be_code(path: str, encoding: str | None) -> bool:
    """Binary formats share suffixes with languages, as video does `.ts`."""
    if os.path.isfile(path):
        with contextlib.suppress(OSError), open(path, "rb") as file:
            return os.path.getsize(path) <= LONGEST_SOURCE and bool(encoding or b"\0" not in file.read())
    return True
