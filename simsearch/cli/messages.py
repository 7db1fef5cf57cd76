"""Text for a person, which cannot steer a terminal."""

import os
import sys
from typing import TextIO


def note(message: object) -> None:
    print(f"simsearch: {printable(str(message))}", file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR")


def printable(text: str) -> str:
    """With a space for each character that does not print."""
    return text if text.isprintable() else "".join([char if char.isprintable() else " " for char in text])


def spelt_out(text: str) -> str:
    """On one line, with an escape for each invisible character, which may be all that is wrong."""
    if text.isprintable():
        return text
    return "".join([char if char.isprintable() else ascii(char)[1:-1] for char in text])
