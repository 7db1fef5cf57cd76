"""What several formats share: comments, template tags, anchors, and the signs of prose and of code."""

import re

from simsearch.text.markup import BREAK, CODE, Span
from simsearch.text.patterns import later
from simsearch.text.syntax.marker import WRAP, Marker

_WORD = r"[^\W\d_]++(?:['’-][^\W\d_]++)*+"
has_phrase = re.compile(rf"(?<![^\s(\"“]){_WORD}(?:,?\s++{_WORD}){{2}}(?![^\s.,;:!?)\"”])").search
has_code = re.compile(r"[={}<>\\$|_]|\w[(\[]|\s--?[a-z]|;[ \t]*+(?:\n|\Z)|::|\w\.\w\w").search
_is_sentence = re.compile(r"\s*+[\"“(]?(?![a-z])[^\W\d_].*+\s*+\Z|(?s:.*)\w[.?!][\"”)]?\s*+\Z").match

_TEMPLATE_BODY = rf"(?:[^{{}}\n]|{WRAP}|\{{[^{{}}\n]*+\}})*+"
_TEMPLATE = later(rf"\{{(?:\{{{_TEMPLATE_BODY}\}}\}}|[%#]{_TEMPLATE_BODY}\}})")
_TEMPLATE_CODE = later(r"\{(?:%-?|\{[<%])\s*+(highlight|codeblock|code|mermaid|katex|math)\b")
_SCRIPTLET = later(r"<%(?:[^%<]|%(?!>)|<(?!%))*+%>")
_FRONT_MATTER = later(
    r"\n(?:---[ \t]*+\n(?=\s*+(?:#|[\w\"'$-][^\n:]*+:\s))(?s:.*?)\n(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*+(?=\n)(?s:.*?)\n\+\+\+)[ \t]*+(?=\n)"
)
_NOT_LETTERS = later(r"[\W\d_]+")


def comment(marker: Marker, outer: Span, inner: Span) -> bool:
    """Mark a comment, and say whether it is read. It may be prose, disabled code, or an order to a tool."""
    marker.comments.append(inner)
    body = marker.text[inner[0] : inner[1]]
    if not has_phrase(body):
        marker.mark(*outer, BREAK)
        return False
    marker.around(outer, inner, BREAK)
    if has_code(body) or not _is_sentence(body):
        marker.freeze(*inner)
    return True


def templates(marker: Marker, text: str) -> None:
    """Mark the tags of Jinja, Liquid, Hugo, mdBook, ERB and their like. `text` may have its code blanked."""
    done = 0
    for tag in _TEMPLATE.finditer(text):
        start, end = tag.span()
        if start >= done and (opener := _TEMPLATE_CODE.match(tag[0])):
            closer = f"/{opener[1]}" if tag[0][1] == "{" else f"end{opener[1]}"
            done = end = max(end, marker.find(closer, end))
        marker.mark(start, end, CODE)
    for tag in _SCRIPTLET.finditer(text):
        marker.mark(*tag.span(), CODE)


def front_matter_end(text: str) -> int:
    """Where the YAML or TOML at the top of a Marker's text ends, or 0."""
    found = _FRONT_MATTER.match(text)
    return found.end() if found else 0


def slug(title: str) -> str:
    """What a title has in common with its anchor, whichever tool made that."""
    return _NOT_LETTERS.sub("", title).lower()
