"""An opened index, and the making of one."""

from typing import TYPE_CHECKING, Any, NamedTuple

from simsearch import _core
from simsearch.files import storage
from simsearch.languages import generic
from simsearch.languages.base import Language

if TYPE_CHECKING:
    from simsearch.index.vocabulary import Vocabulary

KIND = "index"


def keeps_ascii(language: Language) -> bool:
    """Whether an ASCII word in lower case is known to be its own letters."""
    return language.letters in (generic.unaccented, generic.marked)


class Index(NamedTuple):
    meta: dict[str, Any]
    sections: dict[str, memoryview]
    segment: _core.Segment

    @classmethod
    def open(cls, contents: storage.Contents) -> Index:
        meta, sections = contents.meta, contents.sections
        with storage.parsing(contents.name):
            segment = _core.Segment(sections, meta["letters"], meta["sounds"], meta["size"], meta["offered"])
        return cls(meta, sections, segment)

    @classmethod
    def assemble(cls, meta: dict[str, Any], sections: dict[str, Any]) -> Index:
        if "features" not in sections:  # only bitmaps need aligning
            views = {name: memoryview(section).cast("B") for name, section in sections.items()}
            return cls.open(storage.Contents("a new index", meta, views, memoryview(b"")))
        # Packing aligns the sections, so a fresh index and a mapped one take the same path.
        return cls.open(storage.unpack(storage.pack(KIND, meta, sections), KIND, "a new index"))

    def vocabulary(self) -> Vocabulary:
        """What the index was built from."""
        import numpy as np

        from simsearch._indexing import ENTRY
        from simsearch.index.vocabulary import Vocabulary

        words = list(map(self.segment.word, range(len(self.segment))))
        order = np.array(sorted(range(len(words)), key=words.__getitem__), np.intp)
        priors = np.frombuffer(self.sections["entries"], ENTRY)["prior"]
        return Vocabulary(sorted(words), priors[order], order < self.meta["offered"])
