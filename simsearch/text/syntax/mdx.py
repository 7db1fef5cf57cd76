"""MDX: Markdown with JSX for its HTML, with imports and expressions, and without indented code."""

from simsearch.text.markup import BREAK, CODE, Markup, Span
from simsearch.text.patterns import later
from simsearch.text.syntax.html import Html
from simsearch.text.syntax.markdown import Document, dedent
from simsearch.text.syntax.marker import WRAP, Marker, blanked

_MODULE = later(rf"\n(?<![^\n ]\n)(?:import|export)\s(?:[^\n]|{WRAP})*+")
_BRACE = later(r"\\.|[{}]")


def parse(text: str) -> Markup:
    marker = Marker(text)
    # Markdown goes on inside an element, so the parser must not see the start of an HTML block.
    text = Document(marker, Html(marker)).read(dedent(marker.text).replace("<", ","))
    marker.marks += [(*found.span(), BREAK) for found in _MODULE.finditer(text)]
    Html(marker, _expressions(marker, text)).tags(0, len(text))
    return marker.markup()


def _expressions(marker: Marker, text: str) -> str:
    """Mark all that is in braces, and blank it, since it may hold a `>` that ends no tag."""
    opened: list[int] = []
    spans: list[Span] = []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif brace[0] == "}" and opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, brace.end()))
    marker.marks += [(*span, CODE) for span in spans]
    return blanked(text, spans)
