"""HTML, alone or inside Markdown.

`html.parser` gives no offsets for attributes, and cannot read pieces of a text, so this is a scanner.
"""

import re
from html import unescape

from simsearch.text.markup import BREAK, CODE, HIDDEN, SPACE, Markup
from simsearch.text.patterns import later, seeker
from simsearch.text.syntax import clues
from simsearch.text.syntax.marker import Marker

ENTITY = r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,31});"

_INLINE = "a abbr b bdi bdo big cite del dfn em font i ins mark nobr s small span strike strong time u wbr"
_BLOCK = (
    "address article aside blockquote body br button caption center col colgroup dd details dialog div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html label legend li link main "
    "meta nav ol option p section select summary table tbody td tfoot th thead title tr ul"
)
# Any other tag is opaque, since it may be a placeholder or part of a type: `<name>`, `Vec<T>`.
_READINGS = {
    **dict.fromkeys(_INLINE.split(), HIDDEN),
    **dict.fromkeys(_BLOCK.split(), BREAK),
    **dict.fromkeys(("q", "sub", "sup"), SPACE),
}
_CODE_ELEMENTS = {
    **dict.fromkeys(("code", "kbd", "samp", "tt", "var", "math", "svg", "sub", "sup"), CODE),
    **dict.fromkeys(("pre", "script", "style", "textarea", "xmp", "codeblock"), BREAK),
}

_MARKUP = seeker(
    "<&",
    r"<(?P<closes>/?)(?P<name>[A-Za-z][\w:.-]*+)"
    r"(?P<attributes>(?:=\s*+\"[^\"]*+\"|=\s*+'[^']*+'|<[?%][^<>]*+>|[^<>]){0,4000}+)>"
    rf"|<(?P<section>!--|!\[CDATA\[|\?)|<![A-Za-z][^<>]*+>|{ENTITY}",
)
_TAG_START = later(r"<[A-Za-z]")
_SECTION_ENDS = {"!--": "-->", "![CDATA[": "]]>", "?": "?>"}
_PROSE_ATTRIBUTE = later(r"\s(?:alt|title|caption|summary|aria-label)\s*+=\s*+(?:\"([^\"]++)\"|'([^']++)')")
_CODE_ATTRIBUTE = later(
    r"translate=[\"']?no|spellcheck=[\"']?false"
    r"|class=[\"'](?:[^\"']{0,200} )?"
    r"(?:math|mermaid|notranslate|highlight|code|literal|pre|sig|method-heading)[ \"']"
)
# In the text between tags: MathJax, and the code spans of Markdown.
_FORMULA = seeker(
    "\\$`", r"\\\((?:[^\\<]|\\[^()])*+\\\)|\\\[(?:[^\\<]|\\[^\[\]])*+\\\]|\$\$[^$<]++\$\$|``?[^`\n]++``?"
)


def parse(text: str) -> Markup:
    marker = Marker(text)
    start = clues.front_matter_end(marker.text)
    marker.mark(0, start, BREAK)
    clues.templates(marker, marker.text)
    Html(marker).scan(start, len(marker.text))
    return marker.markup()


def tag_reading(name: str) -> int:
    return _READINGS.get(name.lower(), CODE)


def entity_reading(entity: str) -> int:
    character = unescape(entity)
    if len(character) != 1:
        return CODE
    if character in "\u00ad\u200b\u200c\u200d\u2060":
        return HIDDEN
    return SPACE if character.isspace() else ord(character)


class Html:
    """Marks the pieces of HTML in one text, which come in order."""

    def __init__(self, marker: Marker, text: str | None = None) -> None:
        self.marker = marker
        self.text = text or marker.text
        self.done = 0  # an element may reach past the piece in which it starts
        self.unclosed: set[str] = set()

    def scan(self, start: int, end: int) -> None:
        self.tags(start, end)
        for formula in _FORMULA.finditer(self.text, start, end):
            self.marker.mark(*formula.span(), CODE)
        if unclosed := _TAG_START.search(self.text, max(start, self.done), end):
            self.marker.freeze(unclosed.start(), end)

    def tags(self, start: int, end: int) -> None:
        while found := _MARKUP.search(self.text, max(start, self.done), end):
            self.done = found.end()
            if found["name"]:
                self._tag(found)
            elif found["section"]:
                self._section(found)
            else:
                self.marker.mark(*found.span(), entity_reading(found[0]) if found[0][0] == "&" else BREAK)

    def _tag(self, tag: re.Match[str]) -> None:
        name, attributes = tag["name"].lower(), tag["attributes"]
        start, end = tag.span()
        reading = tag_reading(name)
        opens = not tag["closes"] and not attributes.endswith("/")
        if opens and (name in _CODE_ELEMENTS or (attributes and _CODE_ATTRIBUTE.search(attributes))):
            if closed := self._element_end(name, end):
                self.done = closed
                self.marker.mark(start, closed, _CODE_ELEMENTS.get(name, BREAK if reading == BREAK else CODE))
                return
            if _CODE_ELEMENTS.get(name) == BREAK:
                self.marker.freeze(end, len(self.text))
        if attributes and reading != HIDDEN:
            for value in _PROSE_ATTRIBUTE.finditer(self.text, *tag.span("attributes")):
                first, last = value.span(value.lastindex or 0)
                if clues.has_phrase(self.text[first:last]):
                    self.marker.mark(start, first, BREAK)
                    self.marker.freeze(first, last)
                    start, reading = last, BREAK
        if reading == HIDDEN and opens and self.text.endswith(f"</{name}>", 0, start):
            self.marker.freeze(start - len(name) - 4, end + 1)  # a style sheet may part the two
        elif reading == CODE and tag["name"][0].isupper() and self.text[start - 1] in "\n >":
            reading = BREAK  # a component, whose content is prose
        elif reading == CODE and tag["closes"]:
            reading = BREAK
        self.marker.mark(start, end, reading)

    def _element_end(self, name: str, start: int) -> int:
        """Where the element that is open at `start` ends, or 0."""
        if name in self.unclosed or len(self.unclosed) > 20:
            return 0
        depth = 1
        opener = "/" if name in ("script", "style") else "/?"
        for tag in re.compile(rf"<({opener}){re.escape(name)}(?:\s[^<>]*+)?>", re.I).finditer(
            self.text, start
        ):
            depth += -1 if tag[1] else 1
            if not depth:
                return tag.end()
        self.unclosed.add(name)
        return 0

    def _section(self, opener: re.Match[str]) -> None:
        closer = _SECTION_ENDS[opener["section"]]
        start, inside = opener.span()
        end = self.marker.find(closer, start + 2)
        if end < 0:
            self.marker.freeze(start, len(self.text))
            return
        self.done = end + len(closer)
        if closer != "-->":
            self.marker.mark(start, self.done, CODE)
        elif self.text[start - 1].isalpha() and self.text[self.done].isalpha():
            self.marker.mark(start, self.done, HIDDEN)
        elif clues.comment(self.marker, (start, self.done), (inside, max(inside, end))):
            for pattern in _MARKUP, _FORMULA:
                for found in pattern.finditer(self.text, inside, end):
                    self.marker.mark(*found.span(), CODE)
