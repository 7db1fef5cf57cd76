"""A language's own context model, which starts from a cached copy of the arrays that score it."""

import functools
import os
from typing import Any

import xxhash

from simsearch._ngrams import LAYOUT, Scorer, lay_out
from simsearch.files import cache, storage
from simsearch.files.resources import shipped
from simsearch.ngrams.model import KIND, ContextModel


class ShippedModel(ContextModel):
    """Its own file is read only to save or convert it."""

    def __init__(self, path: str) -> None:
        self._path = path
        with storage.reporting(path), open(path, "rb") as file:
            self.digest = xxhash.xxh3_64_hexdigest(file.read(storage.PREFIX.size), LAYOUT)
        name = f"{os.path.basename(path).partition('.')[0]}-{self.digest}.ngrams"
        arrays = cache.kept(name, "laid-out model", lambda: storage.pack("laid-out model", *self._lay_out()))
        meta, sections = (arrays.meta, arrays.sections) if arrays else self._lay_out()
        with storage.parsing(name):
            self.scorer = Scorer(meta, sections)
        self.frequencies = sections["frequencies"].cast("f")

    @functools.cached_property
    def _contents(self) -> storage.Contents:  # type: ignore[override]
        return storage.read(self._path, KIND)

    def _lay_out(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return lay_out(self._contents.sections, self._contents.meta)


@functools.cache
def default_model(language: str | None) -> ContextModel:
    path = shipped(f"{language}.context")
    return ShippedModel(path) if os.path.exists(path) else ContextModel.empty()
