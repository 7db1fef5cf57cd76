"""The prose of one docstring or run of comments. What is surely code is skipped, and what may be is frozen.

Start at `mark`. Lines lose their comment signs, examples and pragmas go, and each paragraph is then judged.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from simsearch.text.markup import BREAK, CODE
from simsearch.text.patterns import later
from simsearch.text.syntax.marker import Marker

LINE_END = ord("\n")
CLOSER = r"\*++/|\*\)|-->|-\}|#>|=#|\|#|\]\]|\"\"\"|'''|--%>|#\}"

_COMMENT_SIGN = later(
    r"[ \t]*+(?:/\*[*!]*+<?|//[/!]*+<?|\(\*++|\{-\|?|<!--|<#|#(?!!)[#:'|=]*+|--(?:\[\[|[-|]*+)|;++|%++"
    r"|![!<>]?|\*++(?![/\w])|\{#-?|<%--|::|@?(?i:rem|dnl)\b)"
)
_QUOTE_SIGN = later(r"[ \t]*+['\"]++")  # of Basic and Vim
_QUOTES = later(r"[@\w ]{0,12}(?:\"++|'++)")
_CLOSER = later(rf"(?:{CLOSER})\Z")
_LONGEST_CLOSER = 8

_PRAGMA = later(
    r"[a-z][\w-]*+:[\w-]|[+!~][A-Za-z]|-\*-|\$\w++:|@(?:ts-|flow|jsx|__)|<reference |sourceMappingURL|\^|#!"
    r"|(?i:noqa|nosec|nolint\w*+|spdx-|(?:end)?region\b(?! [a-z])|copyright|\(c\)|©|@?authors?\b|licen[sc]e:"
    r"|(?:en)?coding[:=]|vim?:|cython:|distutils:|frozen_string_literal|clang-format|shellcheck )"
    r"|(?:type|pragma|pylint|pyright|mypy|ruff|flake8|fmt|isort|yapf|rubocop|doctest):"
    r"|(?:eslint|jshint|jslint|prettier|istanbul|c8|biome|tslint|stylelint|webpack|noinspection)"
    r"|(?:globals?|exported|export|extern) [\w$:.]++(?:,|\s*+\Z)|line \S*:\d"
    r"|(?:CHECK[\w-]*+|RUN|REQUIRES):|(?:ERROR|want) [\"`]|expected-\w"
)
_TRAILING_PRAGMA = later(r" #(?= ?[a-z]++:| noqa)")
_LEGAL = later(r"Copyright|SPDX-|[Ll]icen[sc]ed? |WARRANT")
_TEST_OUTPUT = later(r"(?:Unordered o|O)utput:")
# The start of an example, and the line that ends it.
_EXAMPLES = [
    (re.compile(opener), re.compile(closer))
    for opener, closer in (
        (r"```(?!.*```)", r"```"),
        (r"~~~(?:\w|\Z)", r"~~~"),
        (r">>>|\$ |iex>|julia>", r"\A\Z"),
        (r"[@\\](?:code|verbatim)\b", r"[@\\]end"),
        (r"(?i)<pre\b(?!.*</pre>)|<code>\Z", r"(?i)</pre>|</code>"),
        (r"@examples?\b", r"\A@\w++(?:\s|\Z)"),
        (r"/// script", r"\A///"),
    )
]
_ANY_EXAMPLE = re.compile(r"[`~>$@\\<ij/]").match
_LITERAL = later(
    r"\.\. (?!note|warning|seealso|version|deprecated|todo|tip|important|caution|admonition|attr|meth|func)"
    r"|(?!\.\. ).*::\Z"
)

_BULLET = later(r"(?:[-*+•]|\d++[.)]) ++")
_TYPE = r"(?:\{(?:[^{}]|\{[^{}]*+\})*+\}++ *+)?"
# What stands before a description: a tag, a parameter's name and type, a directive, a bullet.
_LABEL = later(
    rf"[@\\](?:t?param|arg|argument|prop|property|throws|exception|template|typedef)\b\S*+ *+{_TYPE}"
    r"(?:\[[^\]]*+\]++|\S*+)"
    r"|[@\\](?:type|see|name|method|memberO?o?f|api|module|class|function|event|alias|since|file|extends)\b.*+"
    rf"|[@\\]\w++ *+{_TYPE}"
    r"|:(?:r?type|vartype|meta)\b.*+|:\w++(?: [^:`]++)?:(?!`)|\.\. (?:(?:attr|meth|func).*+|[\w:-]++)"
    r"|(?:[-*+] ++)?\*{0,2}[a-z_][\w.]*+(?: \([^()]*+\))?(?::| --?)(?= |\Z)"
    r"|\*{0,2}\w++(?:, \w++)*+ : .*+"
    rf"|(?:TODO|FIXME|XXX|NOTE|BUG|HACK)\b(?:\([^()]*+\))?:?|{_BULLET.pattern}|#++ "
)
_INLINE = later(
    r"(?::[\w:.-]{1,40}:)?(``?)[^`]{1,300}+\1_{0,2}|\{@[^{}]*+\}|<(code|tt|c)>.{0,200}?</\2>|</?\w[^<>\n]{0,200}+>"
    r"|\"[^\"\s]{1,80}+\"|(?<!\w)'[^'\s]{1,80}+'(?!\w)|\[[\w.*]++\](?!\()|(?<=\])\([^\s()]++\)|\|\w++\|"
    r"|(?<![\w*])[*&]{1,2}+\w++(?![\w ]{0,80}\*)|(?<![\w-])--?[A-Za-z][\w-]*+"
)
_QUOTATION = later(r"\"[^\"]{1,400}+\"|(?<!\w)'[^']{1,200}+'(?!\w)|\[[^\[\]]{1,200}+\]|`[^`\n]*+")
_WORD = later(r"(?<!\w['’])\b\w++(?!['’](?!s\b)\w)")
_PLAIN_WORD = r"[^\W\d_]++(?:['’-][^\W\d_]++)*+"
_has_clause = re.compile(rf"(?<![^\s(]){_PLAIN_WORD}(?:[,.]? ++{_PLAIN_WORD}){{4}}(?![^\s.,;:!?)])").search
_has_three_words = re.compile(rf"(?<![^\s(]){_PLAIN_WORD}(?: {_PLAIN_WORD}){{2}}(?![^\s.,;:!?)])").search
_has_two_words = re.compile(rf"(?<![^\s(]){_PLAIN_WORD}[,.:]?\s++{_PLAIN_WORD}(?![^\s.,;:!?)])").search
_has_statement = later(
    r"\A(?:[\w.*&$\[\]<>,-]++ ?){1,4}(?:[-+*/|&:?]?=|<-)|\A(?:\w++ ){0,3}[\w.:$>-]++\(|\A[\])}{<$\"'|]|\A\.\w"
    r"|[{}\[(;\\]\Z|[\])\"'],\Z|==|!=|&&|\|\||=>|\t"
    r"|\S {3,}\S| = | is (?:not )?None\Z|\w\{|\[\]\w|\Afrom \S++ import "
).search
_starts_with_attribute = re.compile(r"\w++\.\w").match
_starts_with_keyword = later(
    r"(?:import|from|package|using|use|require|include|export|return|raise|throw|yield|assert|del|delete|print"
    r"|echo|puts|def|class|func|fn|function|var|let|const|local|type|struct|if|elif|else|for|while|with|case"
    r"|and|or|not|async|except|await|defer|go|goto|pass|global|select|insert|update|create|drop|alter|set|unset|source|alias"
    r"|sudo|apt|apt-get|pip3?|npm|npx|git|make|cd|rm|cp|mv|mkdir|docker|cargo|python3?|[A-Z]{3,}+)\b"
).match


class Line(NamedTuple):
    """`text` has no comment sign, and no space at either end."""

    start: int
    text: str
    indent: int
    is_indented: bool = False  # set off as an example would be


class Names(NamedTuple):
    """What the code around a comment calls things."""

    frozen: set[str]  # in lower case
    opaque: set[str]


def mark(marker: Marker, start: int, end: int, is_docstring: bool, names: Names) -> None:
    """Mark all of a span but its prose."""
    done = start
    for paragraph in _paragraphs(_without_examples(_lines(marker.text, start, end, is_docstring))):
        gap = BREAK
        for first, last, is_joined in _prose(marker, paragraph, names):
            if gap == BREAK or not is_joined or not marker.text[done:first].isspace():
                marker.mark(done, first, gap if is_joined else BREAK)
            done, gap = last, LINE_END
    marker.mark(done, end, BREAK)
    if done > start and _LEGAL.search(marker.text, start, end) and not is_docstring:
        marker.freeze(start, end)


def _lines(text: str, start: int, end: int, is_docstring: bool) -> Iterator[Line]:
    first = start
    comment_sign = _QUOTE_SIGN if _QUOTE_SIGN.match(text, start) else _COMMENT_SIGN
    margin = start - text.rfind("\n", 0, start) - 1
    for line in text[start:end].split("\n"):
        stop = start + len(line.rstrip())
        if is_docstring:
            sign = _QUOTES.match(text, start, stop) if start == first else None
        else:
            sign = comment_sign.match(text, start, stop)
        inside = sign.end() if sign else start
        if closer := _CLOSER.search(text, max(inside, stop - _LONGEST_CLOSER), stop):
            stop = closer.start()
        body = text[inside:stop].lstrip()
        indent = len(text[inside : stop - len(body)].expandtabs(4))
        yield Line(stop - len(body), body.rstrip(), margin if is_docstring and sign else indent)
        start += len(line) + 1


def _without_examples(lines: Iterator[Line]) -> Iterator[Line | None]:
    """None for each line that is blank, an example or a pragma."""
    closer: re.Pattern[str] | None = None
    literal = indented = None  # the indentation that ends such a block
    above = Line(0, "", 1000)
    is_apart = False
    for line in lines:
        text = line.text
        if closer:
            if not closer.search(text):
                continue
            closer = None
            if not text.startswith("@"):
                text = ""
        if not text or (literal is not None and line.indent > literal):
            is_apart = True
            yield None
            continue
        if _TEST_OUTPUT.match(text) and not above.text:
            return
        if indented is None or line.indent <= indented:
            is_set_off = is_apart or above.text.lower().endswith(("example:", "examples:", "usage:"))
            margin = above.indent + _bullet_width(above.text)
            indented = margin if is_set_off and line.indent >= margin + 2 else None
        literal = line.indent + _bullet_width(text) if _LITERAL.match(text) else None
        if _ANY_EXAMPLE(text):
            closer = next((closer for opener, closer in _EXAMPLES if opener.match(text)), None)
        if closer or _PRAGMA.match(text) or (literal is not None and text.startswith("..")):
            yield None
        else:
            pragma = _TRAILING_PRAGMA.search(text)
            yield Line(
                line.start, text[: pragma.start()] if pragma else text, line.indent, indented is not None
            )
        above, is_apart = line, False


def _bullet_width(line: str) -> int:
    return bullet.end() if (bullet := _BULLET.match(line)) else 0


def _paragraphs(lines: Iterator[Line | None]) -> Iterator[list[Line]]:
    paragraph: list[Line] = []
    for line in lines:
        if line:
            paragraph.append(line)
        elif paragraph:
            yield paragraph
            paragraph = []
    if paragraph:
        yield paragraph


def _prose(marker: Marker, lines: list[Line], names: Names) -> Iterator[tuple[int, int, bool]]:
    """The span of each line that is read, and whether it carries on from the line above."""
    text, start, end = marker.text, lines[0].start, lines[-1].start + len(lines[-1].text)
    is_joined = has_code = has_prose = False
    short: list[tuple[int, int]] = []
    for line in lines:
        label = _LABEL.match(line.text)
        body = line.text[label.end() :].lstrip() if label else line.text
        last = line.start + len(line.text)
        span = last - len(body), last
        bare = _QUOTATION.sub('""', _INLINE.sub("it", body))
        is_clause = _has_clause(bare) and _has_three_words(bare)
        if _has_statement(bare) and not is_clause and not _mentions_code(bare):
            has_code = True
            is_joined = False
            continue
        is_joined = is_joined and not label
        if not is_joined and not _has_two_words(body):
            continue
        has_prose = has_prose or bool(_has_three_words(bare))
        if not is_clause:
            short.append(span)
        if line.is_indented or _is_doubtful(bare, is_joined, bool(is_clause)):
            marker.freeze(*span)
        yield *span, is_joined
        is_joined = True
    if has_code or not has_prose:
        marker.frozen += short
    marker.marks += [(*found.span(), CODE) for found in _INLINE.finditer(text, start, end)]
    marker.frozen += [found.span() for found in _QUOTATION.finditer(text, start, end)]
    for word in _WORD.finditer(text, start, end):
        if word[0].lower() in names.frozen:
            marker.freeze(*word.span())
            if word[0] in names.opaque:
                marker.mark(*word.span(), CODE)


def _mentions_code(line: str) -> bool:
    """Whether a short line with signs of code is rather a sentence about it."""
    return line[0].isupper() and line[-1] not in ";{}" and bool(_has_three_words(line))


def _is_doubtful(line: str, is_joined: bool, is_clause: bool) -> bool:
    """Whether a line that has words could still be a statement or a command."""
    if _has_statement(line) or (not is_joined and _starts_with_attribute(line) and not is_clause):
        return True
    if not _starts_with_keyword(line) or line.endswith((".", "?")):
        return False
    return not (is_joined and is_clause) or line.endswith(":")
