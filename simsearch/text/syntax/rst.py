"""reStructuredText, with Sphinx's directives and roles. Blocks are read here, and the rest in `rst_inline`.

docutils gives no offsets, and tree-sitter-rst takes several times as long, so this is a scanner.
"""

import functools
import re

from simsearch.text.markup import BREAK, Markup
from simsearch.text.patterns import later
from simsearch.text.syntax import clues, rst_inline
from simsearch.text.syntax.marker import Marker

_ADMONITIONS = (
    "admonition attention caution danger error hint important note tip warning seealso todo topic sidebar "
    "rubric centered contents table list-table epigraph highlights pull-quote compound replace dropdown card "
    "grid-item-card impl-detail"
)
_VERSIONS = "versionadded versionchanged versionremoved deprecated deprecated-removed"
_DESCRIPTIONS = (
    "figure container only ifconfig class function method attribute data exception module decorator property "
    "classmethod staticmethod option cmdoption envvar describe object confval member macro type var struct "
    "enum glossary hlist tab tabs tab-set tab-item group-tab grid grid-item setting signal"
)
_CODE = (
    "math raw toctree include autosummary doctest testsetup testcleanup testoutput ipython plot graphviz "
    "graph digraph mermaid uml productionlist parsed-literal highlight image index meta role unicode prompt"
)
_PROSE_ARGUMENT = set(_ADMONITIONS.split())
_VERSIONED = set(_VERSIONS.split())
_PROSE_BODY = _PROSE_ARGUMENT | _VERSIONED | set(_DESCRIPTIONS.split())
_CODE_BODY = set(_CODE.split())

_MARGIN = (
    r"(?P<indent>[ \t]*+)(?P<bullets>(?:(?:[-*+•]|\(?(?:\d{1,3}|#)[.)]|\([a-z]\))(?:[ \t]++|(?=\n)))++)?"
)
# Each kind of block is a group, and a method of Document that has the same name.
_BLOCK = later(
    rf"\n{_MARGIN}(?:"
    r"(?P<explicit>\.\.(?=\s)|__ )"
    r"|(?P<session>>>>\s|\$ )"
    r"|(?P<grid>\+[-=][-=+]++[ \t]*+(?:\n[ \t]*+[+|][^\n]*+)++)"
    r"|(?P<table>=++(?: ++=++)++[ \t]*+(?=\n))"
    r"|(?P<rule>(?P<sign>[!-/;-@\[-`{-~]|:(?=::))(?P=sign)++[ \t]*+(?=\n))"
    r"|(?P<field>:(?![ :])(?:[^:\n`\\]|\\.)++:(?=\s))"
    r"|(?P<item>(?(bullets)|\|(?=\s)))"
    r"|(?P<term>(?=[^\n]++\n(?P=indent)[ \t]++\S))"
    r")|:(?P<literal>:[ \t]*+(?=\n))"
)
_LINE_START = later(_MARGIN + r"(?:\.\. )?")
_DIRECTIVE = later(r" ++(?:\|[^|\n]++\| ++)?((?:[\w+.-]|:(?!:))++) ?::(?=\s)")
_FOOTNOTE = later(r" ++\[[^\[\]\s]++\](?=\s)")
_TARGET = later(r" ++_")
_VERSION = later(r"(?: ++(?:\d\S*+|next\b))*+")
_HEADER = later(r"[^\n]*+(?:\n[ \t]++[^\s:][^\n]*+)*+")
_CAPTION = later(r"\n[ \t]++:(?:caption|alt|synopsis): ++([^\n]++)")
_OPTIONS = later(r"(?:\n[ \t]++:[\w-]++:(?=\s)[^\n]*+)++")
_CODE_FIELD = later(r":(?:r?type|vartype|meta|tocdepth|orphan)\b[^\n]*+")
_ONE_VALUE = later(r" ++\S++[ \t]*+(?=\n)")
_BORDER = later(r"\n[ \t]*+=++(?: ++=++)++[ \t]*+(?=\n[ \t]*+\n|\n\Z)")
_CELL_EDGE = later(r"\n[ \t]*+(?:[-=+][-=+ ]*+(?=\n))?|  ++|\|(?!\w++\|)")
_QUOTED = later(r"\s*\n[ \t]*+[>$%#!]")
_NAME = later(r"\S++(?: ?: .*|(?:, \S++)*+\s*+)|.*\(.*")


def parse(text: str) -> Markup:
    marker = Marker(text)
    Document(marker).read()
    return marker.markup()


@functools.cache
def _lines_within(indent: int) -> re.Pattern[str]:
    """Finds the lines that may be indented no further than this."""
    return re.compile(rf"\n([ \t]{{0,{indent if indent < 40 else ''}}}+)\S")


class Document:
    """Each method for a kind of block marks one, and returns where to read on."""

    def __init__(self, marker: Marker) -> None:
        self.marker, self.text = marker, marker.text
        self.prose: list[tuple[int, int]] = []
        self.prose_start = 0
        self.frozen_to = 0

    def read(self) -> None:
        at = 0
        while block := _BLOCK.search(self.text, at):
            at = getattr(self, block.lastgroup or "")(block)
        self.prose.append((self.prose_start, len(self.text)))
        rst_inline.mark(self.marker, self.prose)

    def skip(self, start: int, end: int) -> int:
        self.marker.mark(start, end, BREAK)
        self.prose.append((self.prose_start, start))
        self.prose_start = end
        return end

    def indented_end(self, start: int, margin: str) -> int:
        """The end of the lines after `start` that are indented further than the margin."""
        indent = len(margin.expandtabs())
        for line in _lines_within(min(indent, 40)).finditer(self.text, start):
            if len(line[1].expandtabs()) <= indent:
                return line.start()
        return max(start, len(self.text) - 1)

    def item(self, block: re.Match[str]) -> int:
        self.marker.mark(*block.span(), BREAK)
        return block.end()

    def session(self, block: re.Match[str]) -> int:
        end = self.marker.line_end if block["session"] == "$ " else self.marker.paragraph_end
        return self.skip(block.start(), end(block.end() - 1))

    def term(self, block: re.Match[str]) -> int:
        start, end = block.end(), self.marker.line_end(block.end())
        self.marker.around((start, end), (start, end), BREAK)
        if self.text[start].islower() and _NAME.fullmatch(self.text, start, end):
            self.marker.freeze(start, end)  # a parameter, with its type
        return start

    def field(self, block: re.Match[str]) -> int:
        if value := _ONE_VALUE.match(self.text, block.end()):
            self.marker.freeze(*value.span())
        code = _CODE_FIELD.match(self.text, block.start("field"))
        return self.skip(block.start(), (code or block).end())

    def rule(self, block: re.Match[str]) -> int:
        """A title is a link's target, and must fit its underline."""
        if block["sign"] != "." or block["rule"].count(".") > 3:
            self.marker.freeze(self.text.rfind("\n", 0, block.start()) + 1, block.start())
        return self.skip(*block.span())

    def grid(self, block: re.Match[str]) -> int:
        return self.cells(*block.span())

    def table(self, block: re.Match[str]) -> int:
        end = self.marker.paragraph_end(block.end())
        if block.start() >= self.frozen_to:  # or else there is no last border to find
            if border := _BORDER.search(self.text, block.end()):
                end = border.end()
            else:
                self.frozen_to = len(self.text)
                self.marker.freeze(block.start(), self.frozen_to)
        return self.cells(block.start(), end)

    def cells(self, start: int, end: int) -> int:
        """A cell's text must fit its column."""
        self.marker.freeze(start, end)
        self.marker.marks += [
            (*edge.span(), BREAK) for edge in _CELL_EDGE.finditer(self.text, start, end + 1)
        ]
        return end

    def literal(self, block: re.Match[str]) -> int:
        margin = _LINE_START.match(self.text, self.text.rfind("\n", 0, block.start()) + 1)
        end = self.indented_end(block.end(), margin[0] if margin else "")
        if not self.text[block.end() : end].strip() and (quoted := _QUOTED.match(self.text, block.end())):
            end = self.marker.paragraph_end(quoted.end())
        return self.skip(block.start("literal"), end)

    def explicit(self, block: re.Match[str]) -> int:
        text, (start, after) = self.text, block.span()
        margin = text[start + 1 : block.start("explicit")]
        if directive := _DIRECTIVE.match(text, after):
            return self.directive(directive[1].lower().rpartition(":")[2], start, directive.end(), margin)
        if footnote := _FOOTNOTE.match(text, after):
            return self.skip(start, footnote.end())
        if text[after : after + 1] == "\n" == text[after + 1 : after + 2]:
            return self.skip(start, after)  # an empty comment takes nothing with it
        end = self.indented_end(after, margin)
        if block["explicit"] == "__ " or _TARGET.match(text, after):
            return self.skip(start, min(end, self.marker.paragraph_end(after)))
        return end if clues.comment(self.marker, (start, end), (after, end)) else self.skip(start, end)

    def directive(self, name: str, start: int, argument: int, margin: str) -> int:
        text = self.text
        if name in _VERSIONED:
            return self.skip(start, _end_of(_VERSION, text, argument))
        if name in _PROSE_ARGUMENT:
            self.skip(start, argument)
            end = self.marker.line_end(argument)
            if options := _OPTIONS.match(text, end):
                self.prose.append((argument, end))
                self.prose_start = end
                return self.captions(end, options.end())
            return argument
        body = _end_of(_OPTIONS, text, _end_of(_HEADER, text, argument))
        if name == "glossary":
            return self.glossary(start, body, margin)
        if name in _PROSE_BODY or (name.startswith("auto") and name not in _CODE_BODY):
            return self.captions(start, body)
        end = self.indented_end(argument, margin)
        if (
            name in _CODE_BODY
            or "code" in name
            or "include" in name
            or not clues.has_phrase(text, argument, end)
        ):
            return self.captions(start, end)
        # Nothing says whether the body of an unknown directive is prose, so it is checked and kept.
        self.marker.freeze(argument, end)
        self.skip(start, min(body, end))
        return end

    def glossary(self, start: int, body: int, margin: str) -> int:
        """Its terms are the targets of `:term:`."""
        if start >= self.frozen_to:
            self.frozen_to = self.indented_end(body, margin)
            lines = list(_lines_within(40).finditer(self.text, body, self.frozen_to))
            for line in lines:
                if line[1] == lines[0][1]:
                    self.marker.freeze(line.start(), self.marker.line_end(line.end()))
        return self.skip(start, body)

    def captions(self, start: int, end: int) -> int:
        """Skip all of a directive but the options that hold prose."""
        for caption in _CAPTION.finditer(self.text, start, end):
            if clues.has_phrase(caption[1]):
                self.skip(start, caption.start(1))
                start = caption.end()
        return self.skip(start, end)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
