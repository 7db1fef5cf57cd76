"""AsciiDoc, as Asciidoctor reads it. No parser for Python gives offsets, so this is a scanner."""

import re
from bisect import bisect_left

from simsearch.text.markup import BREAK, CODE, HIDDEN, SPACE, Markup, Span
from simsearch.text.patterns import later, seeker
from simsearch.text.syntax import clues
from simsearch.text.syntax.html import ENTITY, entity_reading
from simsearch.text.syntax.marker import WRAP, Marker

_END = r"[ \t]*+(?=\n)"
# Each kind of line is a group, and a method of Document that has the same name.
_LINE = later(
    r"\n(?:"
    rf"(?P<delimiter>-{{4,}}+|\.{{4,}}+|\+{{4,}}+|/{{4,}}+|={{4,}}+|~{{4,}}+|\^{{4,}}+|```(?=[^`\n]*+\n)){_END}"
    r"|(?P<fence>```)[^`\n]++(?=\n)"
    rf"|(?P<table>[|,:!]={{3,}}+){_END}"
    r"|(?P<comment>//)[^\n]*+"
    rf"|(?P<attributes>\[[^\n]*\]){_END}"
    rf"|(?P<macro>[\w-]++::[^\s\[][^\[\n]*+\[[^\n]*\]|[\w-]++::\[[^\n]*\]){_END}"
    r"|(?P<setting>:!?\w[\w-]*+!?:(?=\s)(?:[^\n\\]++|\\ ?\n?)*+)"
    r"|(?P<title>(?:={1,6}+|#{1,6}+) ++|\.(?=[^\s.]))"
    rf"|(?P<item>(?:\*{{4,}}+|_{{4,}}+|--|\+|'''|<<<){_END}|(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): "
    r"|[ \t]*+(?:\*++|\.++|-|\d++\.|<(?:\d++|\.)>) ++(?:\[[ x*]\] )?)"
    r"|(?P<literal>[ \t]++(?=\S)|\$ )"
    r")|:(?P<term>:{1,3}+(?=\s))"
)
_DELIMITER = later(rf"\n([-.+/`|,:!=]{{2,}}+){_END}")
_CODE_STYLE = later(
    r"\[(?:,|(?:source|listing|literal|stem|latexmath|asciimath|pass|plantuml|graphviz|ditaa|mermaid)\b)"
)
_BLOCK_HEAD = later(r"(?:\n(?:\[[^\n]*+|\.[^\s.][^\n]*+))*+")
_OPEN_BLOCK = later(rf"\n(--|-{{4,}}+|\.{{4,}}+|\+{{4,}}+|```[^\n]*+){_END}")
_IS_LIST_LINE = re.compile(r".*(?:::|;;)\s*+\Z|\s*+(?:\*++|\.++|-|\d++\.) ").match
_AFTER_TERM = later(r"(?:::|;;)\s*+\Z")
_SENTENCES = later(r"[A-Z][a-z]*+ [^=]*[a-z][.?!:]\s*+")
_ALT_TEXT = later(r"\[(?:alt=)?\"?([^\[\]=\"]+)(?=[\",\]])")
_CELL = later(r"(?:(?<!\S)[\d.+*<>^]{0,8}+(?P<style>[adehlms]?))?\|")

_TEXT = rf"(?:[^\[\]\n]++|{WRAP}|\[[^\[\]\n]*+\])*+"
# Every branch starts with a plain character, which lets the search skip ahead to one.
_INLINE = seeker(
    '"`+$<([:{_*#&',
    rf"\"`(?P<quoted>(?:[^`\n]++|{WRAP}|`(?!\")[^`\"\n]++`(?!`\"\w))++)`\""
    r"|``(?P<old_quoted>[^`']{1,200}+)''"
    rf"|``(?:[^`\n]++|{WRAP})++``|`(?P<apostrophe>'(?=s\b|\s))|`(?!\s)(?:[^`\n]++|{WRAP})++`"
    rf"|\+\+\+(?:[^+\n]++|{WRAP}|\+(?!\+\+))++\+\+\+|\+(?<![\w+]\+)\+?+(?!\s)[^+\n]++(?<!\s)\+\+?+|\$\$[^$]++\$\$"
    rf"|<<[^<>,\n]++(?:,\s*+(?P<label>(?:[^<>\n]++|{WRAP})++))?>>"
    r"|\(\(\((?P<index>[^()\n]++)\)\)\)|\(\((?P<term>[^()\n]++)\)\)"
    r"|\[(?P<silent>\[[^\[\]\n]++\]\]\]?|[.\w#][\w.# -]{0,80}+\](?=[#*_`]))"
    rf"|:(?P<target>(?://|(?![:/]))[^\s\[\]]{{0,500}}+)\[(?P<macro>{_TEXT})\]"
    r"|\{[\w:-]++\}(?P<link>[^\s\[\]{]{0,500}+(?=\[))?"
    rf"|_(?<![^\W_]_)_?+(?P<italic>(?!\s)(?:[^_\n]++|{WRAP}|(?<=\w)_(?=[^\W_]))++)(?<!\s)__?+"
    rf"|__(?P<joined>[^_\s]++)__|\*\*(?P<bold>[^*\n]++)\*\*|#(?<!\w#)#?+(?P<marked>(?!\s)[^#\n]++)(?<!\s)##?+(?!\w)"
    rf"|&(?P<entity>{ENTITY[1:]})",
)
_MACRO_NAME = later(r"[a-z\d]*+")
_PROSE_MACROS = {"http", "https", "ftp", "mailto", "link", "xref", "image"}
_REFERENCE = later(r"<<([^<>,\n]++)|xref:([^\[\n:]++)")


def parse(text: str) -> Markup:
    marker = Marker(text)
    Document(marker).read()
    return marker.markup()


class Document:
    """Each method for a kind of line marks one, and returns where to read on."""

    def __init__(self, marker: Marker) -> None:
        self.marker, self.text = marker, marker.text
        self.prose_start = 0
        self.code_at = -1  # where a block starts that its attributes call code
        self.table_end = -1
        self.delimiters: dict[str, list[int]] = {}
        for line in _DELIMITER.finditer(self.text):
            self.delimiters.setdefault(line[1], []).append(line.start())
        self.linked = {
            clues.slug((angled or named).rpartition("#")[2])
            for angled, named in _REFERENCE.findall(self.text)
        }

    def read(self) -> None:
        at = self.skip(0, clues.front_matter_end(self.text))
        while line := _LINE.search(self.text, at):
            at = getattr(self, line.lastgroup or "")(line)
        self.skip(len(self.text), len(self.text))

    def skip(self, start: int, end: int) -> int:
        if self.prose_start < start:
            _inline(self.marker, self.prose_start, start)
        self.marker.mark(start, end, BREAK)
        self.prose_start = end
        return end

    def line_above(self, line: re.Match[str]) -> Span:
        return self.text.rfind("\n", 0, line.start()) + 1, line.start()

    def item(self, line: re.Match[str]) -> int:
        return self.skip(*line.span())

    setting = item

    def term(self, line: re.Match[str]) -> int:
        start = self.text.rfind("\n", max(0, line.start() - 80), line.start())
        if start >= 0 and not self.text[start + 1].isupper():
            self.marker.freeze(start, line.start())  # a command or an option
        self.marker.mark(*line.span(), BREAK)
        return line.end()

    def title(self, line: re.Match[str]) -> int:
        start, end = line.end(), self.marker.line_end(line.end())
        if self.linked and clues.slug(self.text[start:end]) in self.linked:
            self.marker.freeze(start, end)
        self.marker.mark(end, end, BREAK)
        return self.skip(*line.span())

    def comment(self, line: re.Match[str]) -> int:
        is_read = clues.comment(self.marker, line.span(), (line.end("comment"), line.end()))
        return line.end() if is_read else self.item(line)

    def delimiter(self, line: re.Match[str]) -> int:
        sign, (start, end) = line["delimiter"], self.line_above(line)
        above = self.text[start:end].rstrip()
        if (
            sign[0] in "=-~^+"
            and above[:1].isalnum()
            and abs(len(above) - len(sign)) < 2
            and above[-1] not in ":."
        ):
            self.marker.freeze(start, end)  # a title, which must fit its underline
            return self.item(line)
        return self.item(line) if sign[0] in "=~^" else self.delimited(sign, *line.span())

    def fence(self, line: re.Match[str]) -> int:
        return self.delimited("```", *line.span())

    def delimited(self, sign: str, start: int, inside: int) -> int:
        end = self.closer(sign, inside)
        if end < 0:
            self.marker.freeze(start, len(self.text))
            return self.skip(start, inside)
        closed = self.marker.line_end(end + 1)
        if sign[0] == "/" and clues.has_phrase(self.text, inside, end):
            self.marker.freeze(inside, end)
            self.skip(start, inside)
            start = end
        return self.skip(start, closed)

    def closer(self, sign: str, start: int) -> int:
        """Where the next line starts that is only `sign`, or -1."""
        lines = self.delimiters.get(sign, [])
        after = bisect_left(lines, start)
        return lines[after] if after < len(lines) else -1

    def attributes(self, line: re.Match[str]) -> int:
        start, end = line.span()
        if _CODE_STYLE.match(line["attributes"]) and start > self.code_at:
            head = _BLOCK_HEAD.match(self.text, end)
            self.code_at = head.end() if head else end
            block = _OPEN_BLOCK.match(self.text, self.code_at)
            if not block:
                return self.skip(start, self.marker.paragraph_end(self.code_at))
            if block[1] == "--":
                return self.delimited("--", start, block.end())
        elif "]" in line["attributes"].strip("[]") and not line["attributes"].startswith("[["):
            return line.start("attributes")  # prose that starts and ends with brackets
        return self.skip(start, end)

    def macro(self, line: re.Match[str]) -> int:
        start, end = line.span()
        alt = line["macro"].startswith("image::") and _ALT_TEXT.search(self.text, start, end)
        if alt and " " in alt[1]:
            self.skip(start, alt.start(1))
            start = alt.end()
        return self.skip(start, end)

    def literal(self, line: re.Match[str]) -> int:
        """An indented paragraph is code, but an indented line may go on with a list's item."""
        above = self.text[slice(*self.line_above(line))].strip()
        if line["literal"] == "$ ":
            return self.skip(line.start(), self.marker.line_end(line.end()))
        if line.start() < self.table_end or _AFTER_TERM.search(
            self.text, max(0, line.start() - 9), line.start()
        ):
            return line.end()
        if above in ("", "+", "--", "====", "****") or (above[0] in "[." and not _IS_LIST_LINE(above)):
            end = self.marker.paragraph_end(line.end())
            if not _SENTENCES.fullmatch(self.text, line.end(), end):
                return self.skip(line.start(), end)
            self.marker.freeze(line.start(), end)
            return end
        return line.end()

    def table(self, line: re.Match[str]) -> int:
        if line.start() > self.table_end and (end := self.closer(line["table"], line.end())) >= 0:
            self.table_end = end
            code = 0  # the start of a cell whose style is literal or monospaced
            for cell in _CELL.finditer(self.text, line.end(), end):
                self.marker.mark(code or cell.start(), cell.end(), BREAK)
                code = cell.end() if cell["style"] in ("l", "m") else 0
            self.marker.mark(code or end, end, BREAK)
        return self.item(line)


def _inline(marker: Marker, start: int, end: int) -> None:
    while found := _INLINE.search(marker.text, start, end):
        kind, start = found.lastgroup, found.end()
        if kind is None or kind == "link":
            marker.mark(*found.span(), CODE)
            if kind:
                marker.mark(start, start + 1, SPACE)
        elif kind == "macro":
            start = _macro(marker, found)
        elif kind == "entity":
            marker.mark(*found.span(), entity_reading(found[0]))
        elif kind == "apostrophe":
            marker.mark(*found.span(), ord("’"))
        elif kind == "silent":
            marker.mark(*found.span(), HIDDEN)
        else:
            reading = BREAK if kind == "index" else ord('"') if kind.endswith("quoted") else HIDDEN
            marker.around(found.span(), found.span(kind), reading)
            start = found.start(kind)


def _macro(marker: Marker, found: re.Match[str]) -> int:
    """Mark `name:target[text]`, which was found by its colon. Returns where to read on."""
    before = _MACRO_NAME.match(marker.text[max(0, found.start() - 20) : found.start()][::-1])
    name = before[0][::-1] if before else ""
    if not name:
        return found.start() + 1
    text = found["macro"]
    if name.endswith("footnote"):
        marker.around((found.start() - len("footnote"), found.end()), found.span("macro"), BREAK)
        return found.start("macro")
    outer = found.start() - len(name), found.end()
    if name not in _PROSE_MACROS or not text or "=" in text.partition(",")[0]:
        marker.mark(*outer, CODE)
        return found.end()
    title = text.partition(",")[0] if "=" in text else text.rstrip("^")
    marker.around(outer, (found.start("macro"), found.start("macro") + len(title)), SPACE)
    return found.start("macro")
