"""A list that is read whole, as word lists and pair files are, with what its owner says about it."""

import re
from collections.abc import Callable, Iterator, Sequence

from simsearch.errors import FileError, InputError
from simsearch.files.arguments import expect
from simsearch.files.header import HEAD_LINES, Header, find_header
from simsearch.files.numbers import is_number
from simsearch.files.rows import Row, rows
from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "space": " "}
IGNORE = "ignore"

_FENCE = re.compile(r" *(?:`{3,}|~{3,}) *(?P<language>[A-Za-z][\w+-]*)? *")
# A bullet or a row number: "- ", "1. ", "(2) ", "3 - ", "#4 "
_MARKER = re.compile(r"(?:[-*•] |[(#]?(\d{1,9})(?:[.):](?=\s|[^\W\d])| [-–] )|#\d+\s)\s*(?=\S)")


class Table:
    """`skip` counts the lines above the header or the data. `columns` says which of `roles` each holds."""

    def __init__(
        self, path: StrPath, text: str, skip: int | None, columns: str | None, roles: Sequence[str]
    ) -> None:
        self.path, self.skip, self.lines = path, skip, clean_lines(text)
        self.start = 0  # the lines down to the header's last
        self.titles: list[str] = []  # from `columns`, or else the header
        self.columns: dict[str, list[int]] = {}  # by role; empty if nothing names them
        if expect(columns, str | None, "columns", "a str such as 'word,count'") is not None:
            self.titles = [title.strip().lower() for title in str(columns).split(",")]
            if not set(self.titles) <= {*roles, IGNORE} or self.titles.count(roles[0]) != 1:
                choices = f"{roles[0]} once, and otherwise {roles[1]} or {IGNORE}"
                raise InputError(f"columns must list {choices}, not {columns!r}")
            self.columns = {role: [i for i, t in enumerate(self.titles) if t == role] for role in roles}

    def read_header(self, separators: str, as_header: Callable[[Row], Header | None]) -> str | None:
        """Pass the header and its titles, and return its separator. Without one, drop a list's numbering."""
        first = next((index for index, line in enumerate(self.lines) if line), 0)
        head = [line + "\n" for line in self.lines[: first + HEAD_LINES]]
        is_settled = self.skip is not None and self.columns
        header = (
            None if is_settled else find_header(self.path, head, separators, as_header, self.skip, _skip_to)
        )
        if not header:
            self.drop_markers()
            return None
        self.start = header.row.end
        self.titles, self.columns = self.titles or header.row.values, self.columns or header.columns
        return header.row.separator

    def drop_markers(self) -> None:
        """Take the bullets or numbers off a list that has them."""
        sample = self.sample()
        markers = list(filter(None, map(_MARKER.match, sample)))
        numbers = [int(marker[1] or 0) for marker in markers[:2]]  # those that fall may be counts
        if self.columns or 2 * len(markers) <= len(sample) or numbers != sorted(numbers):
            return
        for index, line in enumerate(self.lines):
            if marker := _MARKER.match(line):
                self.lines[index] = line[marker.end() :]
            elif line.strip(" \t,;"):
                raise self.error(index + 1, "has no number or bullet, as the other lines do")

    def sample(self) -> list[str]:
        """About a thousand lines from all over the file, to decide its layout by."""
        filled = list(filter(None, self.lines))
        return [line for line in filled[:: len(filled) // 1000 + 1] if line.strip(" \t,;")]

    def common_separator(self) -> str:
        """Cells hold commas and spaces too, so the first separator that most lines hold is the one."""
        sample = self.sample()
        return next((s for s in SEPARATORS.values() if 2 * sum(s in x for x in sample) >= len(sample)), "\t")

    def rows(self, separator: str, width: int) -> Iterator[tuple[int, list[str]]]:
        """The line and the values of each filled row below the header."""
        lines = (line + "\n" for line in self.lines[self.start :])
        found = rows(self.path, lines, separator, self.start + 1, width)
        return ((row.line, values) for row in found if (values := row.values))

    def error(self, line: int, cause: str) -> FileError:
        """With no header below it, a title cannot be told from a faulty row, so it is never just dropped."""
        if not self.start and not any(above.strip(" \t,;") for above in self.lines[: line - 1]):
            cause += f". If the line is a title or a header, {_skip_to(line + 1)}"
        return line_error(self.path, line, cause)


def option(name: str, value: str | int) -> str:
    """An option as Python and the commands take it, for messages."""
    return f"{name}={value!r} (--{name} {value})"


def _skip_to(line: int) -> str:
    return f"give {option('skip', line - 1)}"


def check_options(layout: str | None, layouts: Sequence[str], skip: int | None) -> None:
    if expect(layout, str | None, "layout", "a str") not in (None, *layouts):
        raise InputError(f"unknown layout {layout!r}: choose from {', '.join(layouts)}")
    if (expect(skip, int | None, "skip", "a whole number") or 0) < 0:
        raise InputError(f"skip must be 0 or more, not {skip}")


def body(path: StrPath, text: str, layout: str | None, skip: int | None) -> str:
    """The text with empty lines in place of those to skip, and of Markdown's code fences and headings.

    Other text outside the fences may be prose, or the fences may be entries of a list of tokens.
    That is an error, unless a `layout` is given: then the text is left as it is.
    """
    if skip:
        lines = text.split("\n")
        text = "\n".join([""] * min(skip, len(lines)) + lines[skip:])
    if "```" not in text and "~~~" not in text:
        return text
    lines = text.split("\n")
    inside, closed, outside = False, False, None
    for index, line in enumerate(lines):
        fence = _FENCE.fullmatch(line)
        if fence and not (inside and fence["language"]):
            closed |= inside
            inside = not inside
            lines[index] = ""
        elif not inside and _is_comment(line):
            lines[index] = ""
        elif not inside and line.strip():
            outside = outside or index + 1
    if outside is None:
        return "\n".join(lines)
    if closed and layout is None:
        cause = "stands outside the Markdown code fence; delete it, or give the layout if the fence is data"
        raise line_error(path, outside, cause)
    return text


def clean_lines(text: str) -> list[str]:
    """The lines without outer spaces. Comments ("# ...") and Excel's "sep=" line become empty lines."""
    lines = text.split("\n")
    if " " in text:
        lines = [line.strip(" ") for line in lines]
    if "#" in text:
        lines = ["" if line[:1] == "#" and _is_comment(line) else line for line in lines]
    if re.fullmatch("sep=.", lines[0]):
        lines[0] = ""
    return lines


def _is_comment(line: str) -> bool:
    """Neither "#hashtag" nor the entry "#" with its count is one."""
    return re.match("#+( |$)", line) is not None and not is_number(line.lstrip("# "))
