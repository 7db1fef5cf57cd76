"""Text of unknown syntax. What is surely code is opaque, what may be is frozen, and the rest is prose.

A long text is read a block at a time. Start at `parse_block`.
"""

import re
from collections.abc import Callable, Iterator

from simsearch.files.textfiles import with_line_feeds
from simsearch.text.markup import CODE, Markup, Span
from simsearch.text.patterns import later, seeker
from simsearch.text.syntax import clues, html
from simsearch.text.syntax.ignores import Ignores
from simsearch.text.syntax.marker import WRAP, Marker

_FENCE = later(r"\n[ \t>]*+(?:(?:[-*+]|\d++[.)]) ++)?(`{3,}+(?![^`\n]*+`)|~{3,}+(?![^~\n]*+~))([^\n]*+)")
_INLINE = seeker(
    "`<&]",
    rf"`(?<!``)(`{{0,2}}+)(?!`)(?:[^\n]|{WRAP}){{1,500}}?(?<!`)`\1(?!`)"  # a code span
    r"|<(?i:(code|pre|script|style|kbd|tt)\b(?s:(?!<\2\b).)*?</\2>)"  # an HTML element that holds code
    r"|</?(?P<tag>[A-Za-z]\w*+)[^<>\n]{0,500}+>"  # an HTML tag
    rf"|{html.ENTITY}"
    r"|\]\([^\s()]{1,2000}+(?: \"[^\"\n]*+\")?\)",  # a link's target
)
_TEX_QUOTE = later(r"`++[^`]*?[\w.,!?]'(?!\w)[^`]*\s`++")
_INDENTED = later(r"\n([ \t]*\n)?((?: {4}|\t)[ \t]*+\S[^\n]*+(?:\n(?: {4}|\t)[ \t]*+\S[^\n]*+)*+)")
# Plain text indents paragraphs, quotations and lists too. They start or end as prose does.
_PROSE = later(
    r"\s*+(?:[-*+] |\d+\. |[\"“]?[^\W\d_a-z](?:[^\W\d_A-Z]|')*+,? [^=\n]*+$)|[^=]*[^\W\d_][.?!]\s*+\Z",
    re.MULTILINE,
)
_MANY_WORDS = later(r"(?: [^\W\d_]++,?){7}")
_LITERAL = later(
    r"\n(?P<indent>[ \t]*+)"
    r"(?:\.\. (?:code|code-block|sourcecode|math|raw|toctree)::.*+"  # a directive that holds code
    r"|(?!\.\. ).*::[ \t]*+)"  # or a paragraph that ends in two colons
    r"(?P<body>(?:\n[ \t]*+(?=\n)|\n(?P=indent)[ \t].*+)++)"  # and then whatever is indented further
)
_CODE_LINE = later(
    r"\n[ \t]*+(?:"
    r"(?:\$|>>>|In \[\d++\]:|[\w.-]++@[\w.-]++:\S*[$#]) .*+"  # a prompt
    r"|\.\. (?:note::|warning::|[\w:-]+::.*+|_.*+)|:[\w-]++:(?=\s)"  # a directive, a target, an option
    r"|\[[^\[\]\n]++\]: .*+"  # a link's definition
    r"|(?:import [\w.]++(?:, [\w.]++)*+(?: as \w++)?;?[ \t]*+(?=\n)|(?:from [\w.]++ import|#include) .*+)"
    r"|[\w.\[\]-]++ ?(?:[-+:<>=~!]?=) ?\S.*+"  # an assignment, or a pinned dependency
    r"|(?:sudo|pip3?|npm|apt-get|conda) (?:[a-z-]\S*+ ?)++(?<![.,])(?=\n)"
    r"|(?P<underline>([-=~^*+#`\"'])\2{2,}+)[ \t]*+(?=\n)"
    r")"
)
_CODE_END = later(r"\n(?:(?<=\{\n)|(?<=\);\n)|(?<=\{ \n)|(?<=\); \n))")
_KEPT = seeker(
    "[]\\$",
    r"\[[^\[\]\n]{1,200}+\](?![(\[])|\]\[[^\[\]\n]++\]|\[[^\[\]\n]++\]\[\]"  # a link's label
    r"|\\[a-zA-Z]++\*?(?:\[[^\[\]\n]*+\]|\{[^{}\n]*+\})++"  # a TeX command
    r"|\$(?![\s\d])[^$\n]++(?<!\s)\$",  # maths
)
_ARMOUR = later(r"\n-----BEGIN (?!PGP SIGNED)(?:[^-]|-(?!----[BE]))*+-----END [^\n]*+")
_DEPENDENCY = (
    r"(?:-[-a-z][^\n]*+"  # an option
    r"|[\w.-]++ *+(?:\[|[<>=~!]=|[<>;@#])[^\n]*+"  # a name, with extras, a version or a comment
    r"|[a-z\d][\w.+:/@#=-]*+|[A-Z][\w.-]*+)(?<![.:])"  # a name or an address alone
)
_DEPENDENCIES = later(rf"\s*+(?:#[^\n]*+\s++)*+(?:{_DEPENDENCY}[ \t\\]*+\n\s*+(?:#[^\n]*+\s++)*+){{2,}}+\Z")
_LISTED = later(r"\n[ \t]*+[^#\s][^\n]*+")
_NEXT_PROSE = later(r"\n[ \t]*+\n(?=[A-Z][a-z']*+,? [a-z]++,? [a-z])")


def parse(text: str) -> Markup:
    return parse_block(text, 0, str, Ignores())[0]


def parse_block(text: str, code: int, ahead: Callable[[], str], ignores: Ignores) -> tuple[Markup, int]:
    """A block's markup, and how many of the characters after it belong to a fence that it leaves open.

    `code` is that count from the block before, in which a CRLF is one character.
    `ahead` gives some of what follows, to see if a fence closes.
    """
    if code and code >= (length := len(with_line_feeds(text))):
        return Markup([(0, len(text), CODE)] if text else ()), code - length
    marker = Marker(text)
    size = len(marker.text) - 1
    done = code + 1 if code else 0
    marker.mark(0, done, CODE)
    for start, end in _fences(marker, done, ahead):
        _unfenced(marker, done, start)
        marker.mark(start, end, CODE)
        done = end
    _unfenced(marker, done, size + 1)
    _freeze_doubtful(marker)
    marker.comments += _outside_code(marker)
    return marker.markup(False, ignores), max(0, done - size)


def _outside_code(marker: Marker) -> Iterator[Span]:
    """Plain text has no sign for a comment, so an order may stand anywhere else."""
    done = 0
    for start, end, _ in sorted(marker.marks):
        if start > done:
            yield done, start
        done = max(done, end)
    yield done, len(marker.text)


def _fences(marker: Marker, start: int, ahead: Callable[[], str]) -> Iterator[Span]:
    text = marker.text
    if "```" not in text and "~~~" not in text:
        return
    size, looked = len(text) - 1, False
    lines = list(_FENCE.finditer(text, start))
    unclosed: set[str] = set()
    frozen_to = 0
    for number, line in enumerate(lines):
        if not start <= line.start() < size or not _opens(text, line):
            continue
        sign = line[1][:12]
        closer = None if sign in unclosed else _closer(lines, number)
        if not closer and not looked:
            looked, more = True, with_line_feeds(ahead())
            lines += _FENCE.finditer(text[:size] + more + "\n", size)
            closer = _closer(lines, number)
        if not closer:
            unclosed.add(sign)
        if closer and not closer[2].strip():
            start = closer.end()
            yield line.start() + 1, start
        elif line.end() > frozen_to:
            prose = _NEXT_PROSE.search(text, line.end())
            frozen_to = prose.start() if prose else size
            marker.freeze(line.start(), frozen_to)


def _closer(lines: list[re.Match[str]], opener: int) -> re.Match[str] | None:
    """The next fence of its kind. If that names a language, it opens another, and this one never closed."""
    sign = lines[opener][1]
    return next((lines[i] for i in range(opener + 1, len(lines)) if lines[i][1].startswith(sign)), None)


def _opens(text: str, line: re.Match[str]) -> bool:
    """Whether a run of backticks or tildes is a fence, and not a title's underline or a rule."""
    sign = line[1]
    if line[2].strip():
        return not clues.has_phrase(line[2])
    above = text[text.rfind("\n", 0, line.start()) + 1 : line.start()].strip()
    below = text[line.end() + 1 : text.find("\n", line.end() + 1)].strip()
    if not below:
        return sign == "```" and (not above or above.endswith(":"))
    if above and not above.endswith(":"):
        return sign == "```" and len(above) != 3
    overlined = len(below) <= len(sign) and text.startswith(sign, text.find("\n", line.end() + 1) + 1)
    return len(sign) < 7 and not (overlined and below[0].isupper())


def _unfenced(marker: Marker, start: int, end: int) -> None:
    text = marker.text
    if text.find("::", start, end) >= 0:
        for literal in _LITERAL.finditer(text, start, end):
            if literal["body"].strip():
                _indented(marker, start, literal.start("body"))
                start = literal.start("body") + len(literal["body"].rstrip())
                marker.mark(literal.start("body") + 1, start, CODE)
    _indented(marker, start, end)


def _indented(marker: Marker, start: int, end: int) -> None:
    for block in _INDENTED.finditer(marker.text, start, end):
        lines = block[2]
        if _PROSE.match(lines):
            if lines.rstrip()[-1] not in ".?!" and clues.has_code(lines):
                marker.freeze(*block.span())
        elif (
            block[1] is None
            or _MANY_WORDS.search(lines)
            or (clues.has_phrase(lines) and not clues.has_code(lines))
        ):
            marker.freeze(*block.span())
        else:
            _inline(marker, start, block.start(2))
            marker.mark(*block.span(2), CODE)
            start = block.end()
    _inline(marker, start, end)


def _inline(marker: Marker, start: int, end: int) -> None:
    while found := _INLINE.search(marker.text, start, end):
        start = found.end()
        if found[1] is not None and _TEX_QUOTE.fullmatch(found[0]):
            start -= len(found[1]) + 1  # from one `quotation' to the next
        elif found["tag"]:
            marker.mark(*found.span(), html.tag_reading(found["tag"]))
        else:
            # The bracket is left out, since a word that touches code is not checked.
            marker.mark(found.start() + found[0].startswith("]"), start, CODE)


def _freeze_doubtful(marker: Marker) -> None:
    text = marker.text
    marker.freeze(0, clues.front_matter_end(text))
    for line in _CODE_LINE.finditer(text):
        start = text.rfind("\n", 0, line.start()) + 1 if line["underline"] else line.start()
        marker.freeze(start, line.end())
    if "{" in text or "<%" in text or ");" in text:
        clues.templates(marker, text)
        marker.frozen += [(text.rfind("\n", 0, end.start()), end.start()) for end in _CODE_END.finditer(text)]
    if "[" in text or "\\" in text or "$" in text:
        marker.frozen += [found.span() for found in _KEPT.finditer(text)]
    marker.marks += [(*found.span(), CODE) for found in _ARMOUR.finditer(text)]
    if _DEPENDENCIES.match(text) and not text.istitle():
        marker.frozen += [line.span() for line in _LISTED.finditer(text)]
