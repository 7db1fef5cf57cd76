"""simsearch-ispell: stand in for ispell, Aspell or Hunspell behind an editor."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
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

# The options that the session is told, by Aspell's names.
_PASSED_ON = ("encoding", "ignore", "lang", "mode", "sug-mode")


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    # Alone, -l is ispell's `list`. With a value it is Aspell's --lang.
    args.lang = args.lang or args.list
    asked = {name for name in (args.command, args.action, "list" if args.list == "" else None) if name}
    if len(asked) != 1:
        parser.error("give one of -a, -l and -v")
    return guarded(lambda: _run(asked.pop(), args))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="simsearch-ispell", description="Check spelling for an editor.")
    add = parser.add_argument
    add("command", nargs="?", choices=("pipe", "list"), help="Aspell's names for -a and -l")
    action = partial(parser.add_mutually_exclusive_group().add_argument, dest="action", action="store_const")
    action("-a", const="pipe", help="speak the ispell pipe protocol")
    action("-v", "-vv", "--version", const="version", help="print the protocol's version")
    add("-l", dest="list", nargs="?", const="", metavar="LANG", help="list stdin's wrong words; or as --lang")
    add("-d", "--master", metavar="NAMES", help="languages (default: en) or saved indexes, parted by commas")
    add("--lang", help="the language, if there is no -d")
    add("-p", "--personal", metavar="FILE", help="the personal word list")
    add("--mode", help="tex, html or markdown; any other is plain text")
    add("-t", dest="mode", action="store_const", const="tex", help="read TeX")
    add("-H", dest="mode", action="store_const", const="html", help="read HTML")
    add("-W", "--ignore", metavar="N", help="accept words of up to N letters (default: 1)")
    add("-i", "--encoding", default="utf-8", help="of input and output (default: utf-8)")
    ignored = parser.add_argument_group("accepted for ispell's and Aspell's sake, and ignored").add_argument
    ignored(*(f"-{letter}" for letter in "mBCPSnbx"), "--run-together", action="store_true", dest="ignored")
    ignored("-T", "-w", "--run-together-limit", "--run-together-min", dest="ignored", metavar="X")
    ignored("--sug-mode", dest="sug-mode", metavar="X")
    return parser


def _run(action: str, args: argparse.Namespace) -> int:
    if action == "version":
        print(BANNER)
        return 0
    session = _session(args)
    if action == "list":
        # A tag or an environment may span lines.
        for text in [sys.stdin.read()] if session.reads_markup else sys.stdin:
            sys.stdout.writelines(f"{word}\n" for word in session.wrong_words(text))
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


def _session(args: argparse.Namespace) -> Session:
    chosen = args.master or args.lang or loading.DEFAULT
    names = [chosen] if os.path.isfile(chosen) else chosen.split(",")
    if not all(names):
        raise InputError(f"{chosen!r} has an empty name: give names such as en_US,en_GB")
    check_outputs([], [STDIN, *names, args.personal])
    _use_encoding(args.encoding)
    first, *others = map(_load, names)
    default = os.path.join(user_folder("data"), f"personal-{first.language or 'any'}.txt")
    options = {"master": chosen} | {name: value for name in _PASSED_ON if (value := getattr(args, name))}
    return Session(first, os.path.expanduser(args.personal or default), others, options)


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
