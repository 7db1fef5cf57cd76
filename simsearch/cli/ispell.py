"""simsearch-ispell: stand in for ispell, Aspell or Hunspell behind an editor."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from simsearch import languages, loading
from simsearch.cli import guarded
from simsearch.cli.outputs import check_outputs
from simsearch.editors.pipe import Session
from simsearch.errors import FileError, InputError, NotInstalledError
from simsearch.files.resources import user_folder
from simsearch.files.streams import STDIN
from simsearch.languages import codes, packages
from simsearch.suggester import Suggester

# Emacs takes the first dotted number for the protocol's version.
BANNER = "@(#) International Ispell Version 3.2.06 (but really simsearch)"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="simsearch-ispell", description="Check spelling for an editor.")
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("-a", dest="pipe", action="store_true", help="speak the ispell pipe protocol")
    mode.add_argument("-l", dest="list", action="store_true", help="list the wrong words of stdin")
    mode.add_argument("-v", "-vv", "--version", action="store_true", help="print the protocol's version")
    parser.add_argument(
        "-d", dest="dictionary", default="en", help="a language's code (default: en), or a saved index"
    )
    parser.add_argument("-p", dest="personal", metavar="FILE", help="the personal word list")
    parser.add_argument("-t", dest="tex", action="store_true", help="skip TeX commands")
    parser.add_argument("-i", "--encoding", default="utf-8", help="of input and output (default: utf-8)")
    ignored = parser.add_argument_group("accepted for ispell's sake, and ignored")
    ignored.add_argument(*(f"-{letter}" for letter in "mBCPSHnbx"), action="store_true", dest="ignored")
    ignored.add_argument("-T", "-w", "-W", dest="ignored", metavar="X")
    args = parser.parse_args(argv)
    return guarded(lambda: _run(args))


def _run(args: argparse.Namespace) -> int:
    if args.version:
        print(BANNER)
        return 0
    check_outputs([], [STDIN, args.dictionary, args.personal])
    _use_encoding(args.encoding)
    suggester = _load(args.dictionary)
    default = os.path.join(user_folder("data"), f"personal-{suggester.language or 'any'}.txt")
    session = Session(suggester, os.path.expanduser(args.personal or default), args.tex)
    if args.list:
        for line in sys.stdin:
            sys.stdout.writelines(f"{word}\n" for word in session.wrong_words(line))
        return 0
    _send(sys.stdout, BANNER + "\n")
    status = 0
    for line in sys.stdin:
        try:
            _send(sys.stdout, session.reply(line))
        except FileError as error:
            # The session goes on, so that a later save can still keep its words.
            _send(sys.stderr, f"simsearch: {error}\n")
            status = 2
    return status


def _load(name: str) -> Suggester:
    """Editors ask for a region whether or not their user chose one, so its language may stand in."""
    code = packages.code_in_editors(name)
    if code is None or not languages.is_code(code) or os.path.isfile(name) and not languages.is_code(name):
        return loading.load(name)
    try:
        return loading.load(code)
    except NotInstalledError:
        return loading.load(codes.base(code))


def _send(stream: TextIO, text: str) -> None:
    # Unbuffered, `print` writes the line end apart, and Emacs can take that for the end of the next reply.
    stream.write(text)
    stream.flush()


def _use_encoding(encoding: str) -> None:
    # Only a line feed ends a line, since the editor counts on one reply for each.
    for stream, errors in ((sys.stdin, "surrogateescape"), (sys.stdout, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            try:
                stream.reconfigure(encoding=encoding, errors=errors, newline="\n")
            except LookupError:
                raise InputError(f"unknown encoding {encoding!r}") from None


if __name__ == "__main__":
    sys.exit(main())
