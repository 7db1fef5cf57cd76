"""simsearch lsp: a language server on stdin and stdout."""

import argparse

from simsearch.errors import NotInstalledError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="accepted, since some editors always send it")


def run(args: argparse.Namespace) -> int:
    try:
        from simsearch.editors.server import create
    except ModuleNotFoundError as error:
        raise NotInstalledError(f'the server needs {error.name}: pip install "simsearch[lsp]"') from error
    create().start_io()
    return 0
