"""Adds a word to a project's own, for editors and for `correct --interactive`."""

import codecs
import os
from collections.abc import Callable

from simsearch.checkers.finding import Finding
from simsearch.errors import FileError, InputError
from simsearch.files import storage, textfiles
from simsearch.lexicon import personal
from simsearch.projects import settings
from simsearch.projects.tree import Tree, repository_of


def can_add(finding: Finding) -> bool:
    """Whether listing its text would dismiss a finding. A real word in the wrong place stays wrong."""
    return finding.method == "nonword" and " " not in finding.text and personal.is_storable(finding.text)


def add_word(word: str, path: str, home: str) -> str:
    """Accept a word in the project of the file at `path`, and return the file that now lists it.

    A file with no settings gets new ones, in its repository's root, or else in `home` if that holds it.
    """
    if not personal.is_storable(word):
        raise InputError(f"{word!r:.80} cannot be listed as a word")
    folder = os.path.dirname(os.path.abspath(path))
    project = Tree().project(folder)
    if project and project.settings.word_files:
        target = project.settings.word_files[0]
        _edit(target, lambda text: f"{text.rstrip()}\n{word}\n" if text else f"{word}\n")
        return target
    home = os.path.abspath(home)
    is_inside = os.path.join(folder, "").startswith(os.path.join(home, ""))
    root = repository_of(folder) or (home if is_inside else folder)
    target = project.path if project else os.path.join(root, settings.OWN)
    if not project and os.path.lexists(target):
        raise FileError(f"{target}: is not a regular file")
    _edit(target, lambda text: _with_word(target, text, word))
    return target


def _edit(path: str, change: Callable[[str], str]) -> None:
    """Keeps the file's byte-order mark and its kind of line end."""
    storage.refuse_read_only(path)
    data = textfiles.read_bytes(path) if os.path.exists(path) else b""
    text = change(textfiles.decode(path, data)).replace("\n", "\r\n" if b"\r\n" in data else "\n")
    storage.write(path, text.encode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"))


def _with_word(path: str, text: str, word: str) -> str:
    """tomlkit keeps the comments and the layout."""
    import tomlkit

    try:
        document = tomlkit.parse(text)
        table = document["tool"]["simsearch"] if os.path.basename(path) == settings.SHARED else document
        if "words" not in table:
            table["words"] = tomlkit.array().multiline(True)
        if word not in table["words"]:
            table["words"].append(word)
    except tomlkit.exceptions.TOMLKitError as error:
        raise FileError(f"{path}: cannot be edited: {error}") from error
    return tomlkit.dumps(document)
