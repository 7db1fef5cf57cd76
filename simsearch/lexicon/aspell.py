"""Aspell's personal word list: `personal_ws-1.1 LANGUAGE COUNT [ENCODING]`, then one word a line."""

import re

from simsearch.files import textfiles
from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error
from simsearch.languages import charsets
from simsearch.lexicon import encodings

HEADER = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*personal_(?P<kind>ws|repl)-\S+ +(?P<language>\S+)"
    rb" +(?P<count>\d+) *(?P<encoding>[!-~]*)"
)
_GARBLED = re.compile("[\xc2-\xf4][\x80-\xbf]")  # UTF-8, read as Latin-1


def body(path: StrPath, data: bytes) -> str:
    """The text, with an empty line in place of the header."""
    header = _header(path, data)
    text = textfiles.decode(path, data, _encoding(path, header))
    if not header["encoding"] and _GARBLED.search(text):
        raise line_error(path, 1, "the words look like UTF-8, so this line must end in ' utf-8'")
    return re.sub("personal_ws.*", "", text, count=1)


def extended(path: StrPath, data: bytes, words: list[str], line_end: bytes) -> bytes:
    """The list with more words and their count. It becomes UTF-8 only if its encoding cannot hold them."""
    header = _header(path, data)
    count = sum(bool(line.strip()) for line in body(path, data).split("\n")) + len(words)
    start = data[: header.start("count")]
    named = data[header.end("count") : header.end()]
    rest = data[header.end() :]
    added = "".join([word + line_end.decode() for word in words])
    encoding = _encoding(path, header)
    if added.encode(encoding, "ignore").decode(encoding) == added and not _GARBLED.search(added):
        rest += added.encode(encoding)
    else:
        named, rest = b" utf-8", (rest.decode(encoding) + added).encode()
    return b"%s%d%s%s" % (start, count, named, rest)


def _header(path: StrPath, data: bytes) -> re.Match[bytes]:
    header = HEADER.match(data)
    if not header or header["kind"] != b"ws":
        raise line_error(path, 1, "an Aspell personal word list starts like 'personal_ws-1.1 en 0'")
    return header


def _encoding(path: StrPath, header: re.Match[bytes]) -> str:
    if header["encoding"]:
        return encodings.declared(path, header["encoding"].decode())
    return charsets.ASPELL.get(header["language"][:2].decode("latin-1"), "UTF-8")
