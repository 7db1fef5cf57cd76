"""The encodings that an Aspell list or a Hunspell dictionary may declare."""

import re

from simsearch.errors import FileError
from simsearch.files.storage import StrPath

# Hunspell's names for the encodings that Python knows by another.
_RENAMED = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}
# Python's codecs include some, such as idna and unicode_escape, that are no character sets.
_CHARACTER_SETS = re.compile(r"(?i)utf-?8|(us-)?ascii|(iso|latin|cp|windows|koi|tis)[-_\d]+[ru]?|euc-?\w\w")


def declared(path: StrPath, name: str) -> str:
    """Python's name for the encoding that a file names."""
    name = _RENAMED.get(name.lower(), name)
    if not _CHARACTER_SETS.fullmatch(name):
        raise FileError(f"{path}: names an unknown encoding, {name}")
    return name


def of_affixes(path: StrPath, data: bytes | memoryview) -> str:
    """The encoding of a Hunspell dictionary, by its .aff file. Hunspell's default is Latin-1."""
    line = re.search(rb"(?:^|[\r\n]|\xef\xbb\xbf)[ \t]*SET[ \t]+([!-~]+)", data)
    return declared(path, line[1].decode() if line else "ISO8859-1")
