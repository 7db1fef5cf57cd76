"""Streams the revisions of the articles in a MediaWiki XML export."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from simsearch.errors import FileError
from simsearch.files import streams
from simsearch.files.storage import StrPath

LARGEST = 1 << 26  # characters of XML in one revision; MediaWiki's own limit is 2 MB of text


class Revision(NamedTuple):
    page: str
    id: str
    timestamp: str  # in ISO 8601 and UTC, so they sort as strings
    comment: str
    text: str


def revisions(path: StrPath) -> Iterator[Revision]:
    """In the file's order. Talk pages and other namespaces, code, and hidden revisions are left out."""
    prefixes: set[str] = set()
    title, is_article = "", True
    for parent, tag, element in _elements(path):
        value = element.text or ""
        if tag == "namespace":
            prefixes.add(value)
        elif (parent, tag) == ("page", "title"):
            # Exports before version 0.6 have no <ns>.
            title, is_article = value, ":" not in value or value.partition(":")[0] not in prefixes
        elif (parent, tag) == ("page", "ns"):
            is_article = value.strip() == "0"
        elif (parent, tag) == ("page", "revision") and is_article:
            text = element.find("{*}text")
            hidden = text is None or "deleted" in text.attrib
            if not hidden and element.findtext("{*}model", "wikitext") == "wikitext":
                fields = (element.findtext("{*}" + name, "") for name in Revision._fields[1:])
                yield Revision(title, *fields)


def _elements(path: StrPath) -> Iterator[tuple[str, str, Element]]:
    """Each element as it ends, after its parent's tag and its own. A revision's fields come inside it."""
    parser: Any = XMLPullParser(["start", "end"])
    opened: list[tuple[str, Element]] = []
    held = 0
    try:
        for chunk in streams.chunks(path):
            held += len(chunk)
            if held > LARGEST:
                raise FileError(f"{path}: holds a revision of more than {LARGEST:,} characters")
            parser.feed(streams.encode(chunk))
            for event, element in parser.read_events():
                if event == "start":
                    opened.append((element.tag.rpartition("}")[2], element))
                    if opened[0][0] != "mediawiki":
                        raise FileError(f"{path}: not a MediaWiki export: it starts with <{opened[0][0]}>")
                    continue
                tag = opened.pop()[0]
                if opened and all(name != "revision" for name, _ in opened[:3]):
                    yield opened[-1][0], tag, element
                    opened[-1][1].remove(element)  # or the tree would grow with the file
                    held = 0
        parser.close()
    except (ParseError, LookupError, ValueError) as error:  # the last two are for a declared encoding
        raise FileError(f"{path}: not a whole MediaWiki XML export: {error}") from error
