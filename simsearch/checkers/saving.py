"""A saved checker: the arguments that it was made with. Shipped parts are named, not copied."""

import contextlib
import os
from typing import Any

from simsearch import languages
from simsearch.checkers.confidence import Calibration
from simsearch.checkers.habits import Domain
from simsearch.errors import FileError, InputError
from simsearch.files import storage
from simsearch.files.storage import StrPath
from simsearch.loading import load
from simsearch.ngrams.model import ContextModel
from simsearch.suggester import Suggester

KIND = "checker"
NETWORKS = {"nonword", "nonword alone", "trigram"}  # that every calibration has


def write(path: StrPath, language: str | None, **arguments: Any) -> None:
    if not all(isinstance(method, str) for method in arguments["methods"]):
        raise InputError("only methods chosen by name can be saved; pickle this checker instead")
    parts = {"index": arguments["source"], "model": arguments["model"], "domain": arguments["domain"]}
    sections = {name: part.to_bytes() for name, part in parts.items() if hasattr(part, "to_bytes")}
    meta = {name: arguments[name] for name in ("methods", "threshold", "words")}
    meta["language"] = arguments["source"] if "index" not in sections else language
    meta["calibration"] = arguments["calibration"] and arguments["calibration"].to_json()
    storage.write(path, storage.pack(KIND, meta, sections))


def read(path: StrPath) -> dict[str, Any]:
    """The arguments of a saved checker. A saved index gives only the lexicon."""
    if not os.path.exists(path):
        raise FileError(f"{os.fspath(path)}: no such file, and not a language's code, such as en or pt-BR")
    try:
        name, meta, sections, _ = storage.read(path, KIND)
    except FileError:
        with contextlib.suppress(FileError):
            return {"source": load(path)}
        raise
    with storage.parsing(name):
        if "index" not in sections and not languages.is_code(meta["language"]):
            raise ValueError("it names no lexicon")
        calibration = Calibration.from_json(meta["calibration"], named=True) if meta["calibration"] else None
        if calibration and NETWORKS - calibration.networks.keys():
            raise ValueError("its calibration lacks a network")
        index = sections.get("index")
        return {
            "domain": Domain.from_bytes(sections["domain"], name) if "domain" in sections else None,
            "source": Suggester.from_bytes(index) if index is not None else meta["language"],
            "methods": list(meta["methods"]),
            "threshold": meta["threshold"],
            "words": list(meta["words"]),
            "model": ContextModel.from_bytes(sections["model"], name) if "model" in sections else None,
            "calibration": calibration,
        }
