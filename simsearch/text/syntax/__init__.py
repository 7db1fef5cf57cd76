"""Finds the prose in a document: one module a format, each with a function `parse`, from text to Markup.

`names` chooses a syntax by a file's name. `marker` and `clues` hold what the formats share.
"""

from importlib import import_module

from simsearch.errors import InputError, InputTypeError
from simsearch.text.markup import Markup
from simsearch.text.syntax.names import is_code, syntax_of

__all__ = ["SYNTAXES", "check_syntax", "is_code", "parse", "syntax_of"]

SYNTAXES = ("plain", "markdown", "mdx", "rst", "html", "latex", "asciidoc")


def check_syntax(syntax: object) -> None:
    """Refuse all but None and the names in SYNTAXES."""
    if syntax is not None and not (isinstance(syntax, str) and syntax in SYNTAXES):
        error = InputError if isinstance(syntax, str) else InputTypeError
        raise error(f"syntax must be one of {', '.join(SYNTAXES)}, not {syntax!r}")


def parse(text: str, syntax: str) -> Markup:
    """The markup of a whole text. A format's module is imported when it is first needed."""
    check_syntax(syntax)
    markup: Markup = import_module(f"{__name__}.{syntax}").parse(text)
    return markup
