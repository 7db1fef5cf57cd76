"""Finds the prose in a document: one module a format, each with a function `parse`, from text to Markup.

`names` chooses a syntax by a file's name. `marker` and `clues` hold what the formats share.
`source` reads the comments of programming languages, and `ignores` the comments that turn checking off.
"""

from importlib import import_module

from simsearch.errors import InputError, InputTypeError
from simsearch.text.markup import Markup
from simsearch.text.syntax.names import is_code, is_language, language_of, syntax_of

__all__ = ["SYNTAXES", "check_syntax", "is_code", "language_of", "parse", "syntax_of"]

SYNTAXES = ("plain", "markdown", "mdx", "rst", "html", "latex", "asciidoc")


def check_syntax(syntax: object) -> None:
    """Refuse all but None, the names in SYNTAXES, and Pygments' names for programming languages."""
    if syntax is not None and not (isinstance(syntax, str) and (syntax in SYNTAXES or is_language(syntax))):
        error = InputError if isinstance(syntax, str) else InputTypeError
        raise error(
            f"syntax must be one of {', '.join(SYNTAXES)}, or a language such as python or go, not {syntax!r}"
        )


def parse(text: str, syntax: str) -> Markup:
    """The markup of a whole text. A format's module is imported when it is first needed."""
    check_syntax(syntax)
    module, arguments = (syntax, [text]) if syntax in SYNTAXES else ("source", [text, syntax])
    markup: Markup = import_module(f"{__name__}.{module}").parse(*arguments)
    return markup
