"""The markup inside reStructuredText's paragraphs: literals, roles, references and emphasis."""

import re
from collections import Counter

from simsearch.text.markup import CODE, HIDDEN, SPACE, Span
from simsearch.text.patterns import later, seeker
from simsearch.text.syntax import clues
from simsearch.text.syntax.marker import WRAP, Marker

_PROSE_ROLES = {"emphasis", "strong", "dfn", "abbr", "title-reference", "title", "t"}
_LABEL_ROLES = {"term", "guilabel", "menuselection"}  # prose that must match something elsewhere
_TITLED_ROLES = {"ref", "doc", "term", "numref", "download", "any", "pep", "rfc"}

_QUOTED = rf"(?:[^`\n]++|{WRAP})++"
_INLINE = seeker(
    "`:_|[*\\",
    rf"``(?:[^`\n]++|{WRAP}|`(?!`))++``++"
    rf"|:(?P<role>[\w.+-]{{1,40}}+(?::[\w.+-]{{1,40}}+){{0,3}}):`(?P<content>{_QUOTED})`"
    rf"|`(?<!\w`)(?P<phrase>(?!\s){_QUOTED})`(?P<suffix>__?|:[\w:.-]+:)?"
    rf"|_`(?P<target>{_QUOTED})`"
    r"|\|(?!\s)[^|\n]++(?<!\s)\|_{0,2}"
    r"|\[(?P<note>[\w#*.-]++)\]_"
    rf"|\*(?P<second>\*?+)(?P<stress>(?!\s)(?:[^*`\n]++|{WRAP})++)(?<!\s)\*(?P=second)"
    r"|\*(?<![\w*)`.]\*)\*?+[a-z]\w*+(?![^*\n]{0,200}`)"  # *args
    r"|\\(?P<escaped>[ \n*`_|])",
)
_NAMED = later(r"_(?<=\w_)(?!\w)")


def mark(marker: Marker, prose: list[Span]) -> None:
    text, add = marker.text, marker.marks.append
    links: list[Span] = []
    names: Counter[str] = Counter()
    for span in prose:
        for found in _INLINE.finditer(text, *span):
            kind = found.lastgroup
            if kind == "stress":
                marker.around(found.span(), found.span(kind))
            elif kind == "content":
                _role(marker, found)
            elif kind == "suffix" and found[kind][0] == "_":
                title = _title(marker, found, "phrase")
                if title and found[kind] == "_":
                    if title == found.span("phrase"):
                        marker.freeze(*title)
                        names[clues.slug(found["phrase"])] += 1
                    else:
                        links.append(title)
            elif kind == "target":
                marker.around(found.span(), found.span(kind))
                marker.freeze(*found.span())
            elif kind == "escaped":
                add((found.start(), found.end() - (not found[kind].isspace()), HIDDEN))
            else:
                add((*found.span(), SPACE if kind == "note" else CODE))
    # A link with an address also names it, for later references to use.
    if links:
        for found in _NAMED.finditer(text):
            names[clues.slug(text[max(0, found.start() - 40) : found.start()].split()[-1])] += 1
        marker.frozen += [(start, end) for start, end in links if clues.slug(text[start:end]) in names]
    clues.templates(marker, text)


def _role(marker: Marker, found: re.Match[str]) -> None:
    role, content = found["role"].rpartition(":")[2], found["content"]
    if (
        content.endswith(">")
        and " <" in content.replace("\n", " ")
        and (role in _TITLED_ROLES or clues.has_phrase(content))
    ):
        _title(marker, found, "content")
    elif role in _PROSE_ROLES or role in _LABEL_ROLES:
        marker.around(found.span(), found.span("content"))
        if role in _LABEL_ROLES:
            marker.freeze(*found.span())
    else:
        marker.mark(*found.span(), CODE)


def _title(marker: Marker, found: re.Match[str], group: str) -> Span | None:
    """Leave only the title of `title <target>` as prose."""
    title = found[group]
    if title.endswith(">") and "<" in title:
        title = title.rpartition("<")[0].rstrip()
    if not title:
        marker.mark(*found.span(), CODE)
        return None
    span = found.start(group), found.start(group) + len(title)
    marker.around(found.span(), span)
    return span
