"""CommonMark with tables, footnotes and maths, parsed by pulldown-cmark. All but its text events is markup.

Then patterns add what site generators read and CommonMark takes for text, such as `:::tip` and `{#anchor}`.
"""

import codecs
from typing import Any
from urllib.parse import unquote

from pyromark import Markdown, Options

from simsearch.text.markup import BREAK, CODE, HIDDEN, SPACE, Markup, Span
from simsearch.text.patterns import later, seeker
from simsearch.text.syntax import clues
from simsearch.text.syntax.html import Html, entity_reading
from simsearch.text.syntax.marker import WRAP, Marker, blanked

_PARSER = Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
)
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link"}
_READINGS = {"TaskListMarker": BREAK, "FootnoteReference": SPACE}
_DEEPEST = 4  # directives within directives

_INDENT = later(r"\n([ \t]++)")
_SUMMARY = later(r"\n(?:title|subtitle|description|summary) *+[:=] *+([^\n]++)")
_ADMONITION = later(r"(\n[ \t]*+)(?:!!!|\?\?\?|===(?=\+? +\"))[ +](?= *+[\w\"])")
_DIRECTIVE = later(
    r"[`~]++ *+\{(?:note|tip|hint|warning|caution|danger|error|important|attention|seealso|admonition"
    r"|dropdown|topic|sidebar|margin|epigraph|card|(figure|version\w+|deprecated))\}(?(1)[^\n]*+)"
)
_EXTENSION_LINE = later(
    r"\n[ \t>]*+(?:"
    r"::: [\w.]++[ \t]*+(?:\n[ \t]++\S[^\n]*+)*+(?=\n)"  # mkdocstrings, with its options
    r"|:::++ *+(?:\{(?:figure|image|include|literalinclude)\}[^\n]*+|\{[^{}\n]*+\}|[\w-]*+)"  # a container
    r"|(?:!!!|\?\?\?\+?) ++[\w -]*+"  # an admonition
    r"|:[\w-]++:(?: [^\n]*+)?(?=\n)(?<!\.)"  # a directive's option
    r"|\[![A-Za-z]++\]|\[TOC\]|\([\w:.-]++\)=|-*+8<-++[^\n]*+"  # an alert, a label, a snippet
    r"|\*?\[(?!\^)[^\[\]\n]++\]:(?= *+\S++[ \t]*+\n)[^\n]*+"  # a link definition that lacks its blank line
    r"|import (?:[\w*, ]|\{[^{}]*+\})*+[\"'][^\n]*+"
    r")"
)
_EXTENSION = seeker(
    "{\\$",
    r"\{(?:[:.][^{}\n]*+|[\w:-]++|[\w-]++=[^{}\n]*+)\}"  # attributes, or a role
    r"|\\\((?:[^\\\n]|\\[^()])*+\\\)(?<![^\W\d]{3}\\\))"  # maths
    r"|\\\[(?=[^\]\[]{0,200}?(?:[=^_]|\\[a-z]))(?:[^\\]|\\[^\[\]])*+\\\]"
    r"|\\begin\{(?:[^\\]|\\(?!begin|end))*+\\end\{\w++\*?\}"
    r"|\$\$[ \t]*+\n[^$]++\$\$",
)
# Comments that are not HTML's: a link definition that nothing uses, and those of MyST, MDX and templates.
_COMMENTS = later(r"\n(?:\[[^\[\]\n]++\]: *+(?:#|<>) |% )[^\n]*+"), later(r"\{(?:/\*|#)[^{}\n]*+")
_STRAY = seeker("`\\#", r"``*+|\\(?<=[a-z]\\)(?= ?\n)|#(?<=[a-z]{2}#)(?=\s)")
_LABEL = rf"(?:[^\[\]\n]|{WRAP})"
_BRACKETS = later(rf"\[({_LABEL}++)\](?:(\[{_LABEL}++\])|(\([^()\n]*+\))|(?!\())")
_FRAGMENT = later(r"#([\w%-]++)")
_NOT_IN_ANCHOR = later(r"\]\([^()]*+\)|\]\[[^\[\]]*+\]|<[^<>`]*+>(?!`)|&\w++;")


def parse(text: str) -> Markup:
    marker = Marker(text)
    Document(marker, Html(marker)).read(marker.text)
    return marker.markup()


def dedent(text: str) -> str:
    """Move each line's indentation to the end of the line above, so that all else keeps its offset."""
    return _INDENT.sub(r"\1\n", text)


def _narrow(error: Any) -> tuple[str, int]:
    """For the ASCII codec, which finds the other characters ten times as fast as a pattern does."""
    run = error.object[error.start : error.end]
    return "x" * len(run) if run.isalnum() else "".join("x" if c.isalnum() else "," for c in run), error.end


codecs.register_error(__name__, _narrow)


class Document:
    def __init__(self, marker: Marker, html: Html) -> None:
        self.marker, self.html = marker, html
        self.code: list[Span] = []
        self.headings: list[Span] = []

    def read(self, source: str) -> str:
        """Mark the text, for which the parser is shown `source`. Returns it with its code blanked."""
        marker = self.marker
        start = self._front_matter()
        # The parser counts UTF-8 bytes, so it is given one ASCII character for each of ours.
        if not source.isascii():
            source = source.encode("ascii", __name__).decode()
        # An admonition's body is indented as a list item's is.
        source = _ADMONITION.sub(r"\1-   ", source)
        self._events(source[start:], start, 0)
        text = blanked(marker.text, self.code)
        clues.templates(marker, text)
        marker.marks += [(*found.span(), BREAK) for found in _EXTENSION_LINE.finditer(text)]
        marker.marks += [(*found.span(), CODE) for found in _EXTENSION.finditer(text)]
        marker.comments += [found.span() for comment in _COMMENTS for found in comment.finditer(text)]
        self._references(text)
        self._strays(text)
        return text

    def _front_matter(self) -> int:
        marker, done = self.marker, 0
        end = clues.front_matter_end(marker.text)
        for value in _SUMMARY.finditer(marker.text, 0, end):
            if clues.has_phrase(value[1]):
                marker.mark(done, value.start(1), BREAK)
                done = value.end()
        marker.mark(done, end, BREAK)
        marker.freeze(0, end)
        marker.comments.append((0, end))
        self.code.append((0, end))
        return end

    def _events(self, source: str, offset: int, depth: int) -> None:
        text, add = self.marker.text, self.marker.marks.append
        done = offset  # all before this is settled
        gap = BREAK  # the reading of the markup since then
        event: Any
        for event, place in _PARSER.events_with_range(source):
            start, end = place["start"] + offset, place["end"] + offset
            if end <= done and gap == BREAK:
                continue
            if type(event) is str:
                if event != "SoftBreak":
                    gap = BREAK
                elif gap == HIDDEN:
                    gap = SPACE
                continue
            ((kind, value),) = event.items()
            if kind == "Start" or kind == "End":
                name = value if type(value) is str else next(iter(value))
                if name not in _INLINE:
                    gap = BREAK
                if kind == "End" or not self._is_whole(name, value, start, end):
                    continue
                kind = name
            if start < done:
                continue
            if (start > done or gap == BREAK) and (gap != SPACE or start > done + 1):
                # A word straight after a bracket would be taken for a fragment, as in [s]he.
                add((done, start, SPACE if gap == HIDDEN and text[done - 1 : done + 1] == "][" else gap))
            done, gap = end, HIDDEN
            if kind == "Text":
                if text[start] == "&" and end - start > len(value):
                    add((start, end, entity_reading(text[start:end])))
            elif kind == "CodeBlock":
                self._code_block(source[start - offset : end - offset], start, depth)
                gap = BREAK
            elif kind == "HtmlBlock":
                self.html.scan(start, end)
                gap = BREAK
            elif kind == "InlineHtml":
                self.html.tags(start, end)
            else:
                if kind in ("Code", "Link") and text[start - 5 : start].isalpha():
                    # The word before it only lacks its space, and is too long for a prefix.
                    add((start, start + 1, SPACE))
                    self.marker.freeze(start - 1, start)
                add((start, end, _READINGS.get(kind, CODE)))
                self.code.append((start, end))
        add((done, offset + len(source), BREAK))

    def _is_whole(self, name: str, tag: Any, start: int, end: int) -> bool:
        """Note an element that starts, and say whether to take it in one piece."""
        if name == "Heading":
            self.headings.append((start, end))
        elif name == "Link" or name == "Image":
            if tag[name]["link_type"] in ("Shortcut", "Collapsed"):
                self.marker.freeze(start, end)
            return tag[name]["link_type"] in ("Autolink", "Email")
        return name == "CodeBlock" or name == "HtmlBlock"

    def _code_block(self, block: str, start: int, depth: int) -> None:
        """MyST writes its admonitions as fenced code."""
        if depth < _DEEPEST and (directive := _DIRECTIVE.match(block)):
            self.marker.mark(start, start + directive.end(), BREAK)
            body = block[directive.end() :]
            if self.marker.text[start - 1] != "\n":
                self.marker.freeze(start, start + len(block))  # its own indented code cannot be told apart
                body = dedent(body)
            self._events(body, start + directive.end(), depth + 1)
        else:
            self.marker.mark(start, start + len(block), BREAK)
            self.code.append((start, start + len(block)))

    def _strays(self, text: str) -> None:
        """A word that touches a stray sign would be opaque. It may be code gone wrong, so it is frozen."""
        for stray in _STRAY.finditer(text):
            start, end = stray.span()
            self.marker.mark(start, end, SPACE)
            self.marker.freeze(start - 1, end + 1)

    def _references(self, text: str) -> None:
        """Keep labels, which another file may define, and the headings that are linked to."""
        marker = self.marker
        linked = {clues.slug(unquote(fragment)) for fragment in set(_FRAGMENT.findall(text))}
        for found in _BRACKETS.finditer(text):
            if found[2] or found[3]:
                marker.freeze(found.end(1), found.end())
            else:
                marker.freeze(*found.span())
                if text.startswith(("[[", "[]"), found.start() - 1) or text.startswith("[]", found.end()):
                    linked.add(clues.slug(found[1]))
        if linked:
            for start, end in self.headings:
                if clues.slug(_NOT_IN_ANCHOR.sub("", marker.text[start:end])) in linked:
                    marker.freeze(start, end)
