"""Writes a corrected text in the encoding that it was read in, and in no second one."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from simsearch.errors import FileError, InputError
from simsearch.files.storage import StrPath

UTF8 = "utf-8"

_STRAY = re.compile("[\udc80-\udcff]")  # a byte that was not UTF-8
_BEYOND_ASCII = re.compile("[^\0-\x7f]")


def named(encoding: str | None) -> str:
    """Python's name for an encoding. A byte-order mark is read as a character, so it is written back."""
    try:
        "\n".encode(encoding or UTF8)  # Python's codecs include some, such as hex, that are not for text
    except LookupError, ValueError:
        raise InputError(f"unknown encoding {encoding!r}; try cp1252, utf-16 or utf-8") from None
    return codecs.lookup(encoding or UTF8).name.removesuffix("-sig")


def errors(codec: str) -> str:
    """Stray bytes in UTF-8 are kept. In another encoding they mean that the wrong one was named."""
    return "surrogateescape" if codec == UTF8 else "strict"


def encoded(path: StrPath, pieces: Iterable[tuple[str, str]], codec: str) -> Iterator[tuple[bytes, bytes]]:
    """The bytes of each piece of a text, before and after correction. Stops short of mixing encodings."""
    stray = added = ""
    for before, after in pieces:
        if codec == UTF8 and not after.isascii():
            stray = stray or _first_stray(before)
            added = added or _first_added(before, after)
            if stray and added:
                raise FileError(
                    f"{path}: byte 0x{ord(stray) & 0xFF:02X} is not UTF-8, so writing {added!r} would mix "
                    "two encodings; name the file's own, such as --encoding cp1252"
                )
        try:
            both = before.encode(codec, errors(codec)), after.encode(codec, errors(codec))
        except UnicodeEncodeError as error:
            cause = f"a correction needs {error.object[error.start]!r}, which {codec} lacks"
            raise FileError(f"{path}: {cause}; save the file as UTF-8") from error
        yield both


def _first_stray(text: str) -> str:
    return match[0] if (match := _STRAY.search(text)) else ""


def _first_added(before: str, after: str) -> str:
    if before == after:
        return ""
    return next(iter(Counter(_BEYOND_ASCII.findall(after)) - Counter(_BEYOND_ASCII.findall(before))), "")
