"""The simsearch command. Each subcommand is a module here with `add_arguments` and `run`."""

import argparse
import atexit
import functools
import gc
import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence

from simsearch.cli.messages import note
from simsearch.errors import Error
from simsearch.files import drafts

COMMANDS = {
    "suggest": "list the best suggestions for each word",
    "match": "match a column of names against a list",
    "build": "index a word list",
    "install": "build the Korean or German lexicon on this machine",
    "evaluate": "measure k-best accuracy on misspellings and their corrections",
    "fit": "fit the ranker to your own misspellings",
    "study": "compare the settings of the product ranker",
    "check": "find spelling errors in text",
    "correct": "make the sure corrections in text",
    "lsp": "serve an editor, as a language server",
    "train": "train a checker on your own text",
    "induce": "put malapropisms into clean text",
    "score": "score a checker on text with known errors",
    "mine": "find natural errors in a MediaWiki history export",
}
SPOOLING = ("train",)  # these keep their work in the temporary folder


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    # The commands make few cycles. Searching for them often, and again at exit, took a tenth of a short run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    parser = argparse.ArgumentParser(prog="simsearch", description="Spelling suggestions and checking.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        sentence = f"{summary[0].upper()}{summary[1:]}."
        subparser = subparsers.add_parser(name, help=summary, description=sentence)
        # Only the chosen command is imported, which keeps start-up short.
        if argv and argv[0] == name:
            module = importlib.import_module(f"simsearch.cli.{name}")
            module.add_arguments(subparser)
            # Its own parser reports a wrong option with its own usage.
            args = subparser.parse_intermixed_args(argv[1:])
            command = functools.partial(module.run, args)
            return guarded(drafts.scratch_folder()(command) if name in SPOOLING else command)
    if parser.parse_args(argv).version:
        from importlib.metadata import version

        print(f"simsearch {version('simsearch')}")
        return 0
    parser.print_help(sys.stderr)
    return 2


def guarded(command: Callable[[], int]) -> int:
    """Run a command with UTF-8 output, and turn expected failures into exit codes."""
    # Python has None for a stream that its parent closed.
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        status = command()
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python flushes stdout again at exit, which would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (Error, OSError) as error:
        note(error)
        return 2
    except KeyboardInterrupt:
        return 130
