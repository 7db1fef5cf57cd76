"""The simsearch command. Each subcommand is a module here with `add_arguments` and `run`."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence

from simsearch.errors import Error

COMMANDS = {
    "suggest": "list the best suggestions for each word",
    "build": "index a word list",
    "install": "build the Korean or German lexicon on this machine",
    "evaluate": "measure k-best accuracy on misspellings and their corrections",
    "fit": "fit the ranker to your own misspellings",
    "study": "compare the settings of the product ranker",
    "check": "find spelling errors in text",
    "correct": "make the sure corrections in text",
    "train": "train a checker on your own text",
    "induce": "put malapropisms into clean text",
    "score": "score a checker on text with known errors",
    "mine": "find natural errors in a MediaWiki history export",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="simsearch", description="Spelling suggestions and checking.")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary.capitalize() + ".")
        # Only the chosen command is imported, which keeps start-up short.
        if argv and argv[0] == name:
            module = importlib.import_module(f"simsearch.cli.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    return guarded(lambda: args.run(args))


def guarded(command: Callable[[], int]) -> int:
    """Run a command with UTF-8 output, and turn expected failures into exit codes."""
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
        print(f"simsearch: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
