"""Source code, in any language that Pygments knows.

`lexing` or `scanners` finds the comments and docstrings, and `remarks` the prose in them.
"""

from collections.abc import Iterator

from simsearch.files.textfiles import with_line_feeds
from simsearch.text.markup import BREAK, Markup, Span
from simsearch.text.patterns import later
from simsearch.text.syntax import lexing, remarks
from simsearch.text.syntax.marker import Marker
from simsearch.text.syntax.names import LONGEST_SOURCE, is_data_language, main_name
from simsearch.text.syntax.scanners import SCANNERS

MINIFIED = 500  # characters in the average line
HEADER = 2000  # characters in which a generator signs its work
SHORT_NAME = 3  # letters. `rt` or `s` is one slip from many words, so such a name is not even reported

_GENERATED = later(r"(?im)^\W{1,8}(?:(?:code |auto-?)?generated\b.{0,200}\bdo not edit|@generated\b)")
_NAME = later(r"[^\W\d]\w*+")
_LINE_GAP = later(r"[ \t]*+\n?[ \t]*+")
_CGO = later(r'\s*+import "C"')


def parse(text: str, language: str) -> Markup:
    if _is_machine_made(with_line_feeds(text)):
        return Markup([(0, len(text), BREAK)])
    marker, scanner = Marker(text), SCANNERS.get(main_name(language))
    code = scanner(marker.text) if scanner else lexing.read(marker.text, language)
    names = remarks.Names(
        frozen=set(_NAME.findall(" ".join(code.pieces | code.identifiers).lower())),
        opaque={name for name in code.identifiers if len(name) <= SHORT_NAME},
    )
    marker.comments = code.comments + code.docstrings
    marker.frozen += [(0, len(marker.text))] if is_data_language(language) else code.doubtful
    runs = [(*run, False) for run in _runs(marker.text, code.comments)]
    done = 0
    for start, end, is_docstring in sorted(runs + [(*span, True) for span in code.docstrings]):
        if not _CGO.match(marker.text, end):  # Go compiles such a comment as C
            marker.mark(done, start, BREAK)
            remarks.mark(marker, start, end, is_docstring, names)
            done = end
    marker.mark(done, len(marker.text), BREAK)
    return marker.markup(flowed=False)


def _is_machine_made(text: str) -> bool:
    """Nobody edits these, and Pygments would spend most of a run on them."""
    if len(text) > LONGEST_SOURCE or _GENERATED.search(text, 0, HEADER):
        return True
    return len(text) > MINIFIED * (text.count("\n") + 10)


def _runs(text: str, comments: list[Span]) -> Iterator[Span]:
    """Comments that follow each other on lines of their own are read as one."""
    run, is_alone = None, False
    for start, end in comments:
        if run and is_alone and _LINE_GAP.fullmatch(text, run[1], start):
            run = run[0], end
            continue
        if run:
            yield run
        run, is_alone = (start, end), not text[text.rfind("\n", 0, start) + 1 : start].strip()
    if run:
        yield run
