"""LaTeX. What each command and environment holds is listed in `latex_names`.

pylatexenc takes seconds for a megabyte, so this is a scanner.
"""

import re
import unicodedata

from simsearch.text.markup import BREAK, CODE, HIDDEN, SPACE, Markup
from simsearch.text.patterns import later, seeker
from simsearch.text.syntax import clues
from simsearch.text.syntax import latex_names as names
from simsearch.text.syntax.marker import WRAP, Marker

# Each kind of token is a group, and a method of Document that has the same name.
_TOKEN = seeker(
    "\\$%{}~&`'-=",
    r"\\(?:"
    r"(?P<accent>(?:['`^\"~=.]|[cHkruvdb](?![a-zA-Z]) ?)(?:\{\\?[a-zA-Z]\}|\\[ij](?![a-zA-Z]) ?|[a-zA-Z]))"
    r"|(?P<command>[a-zA-Z@]++\*?)|(?P<display>[(\[])|(?P<newline>\\\*?(?:\[[^\[\]\n]*+\])?)|(?P<symbol>[\s\S]))"
    r"|\$(?P<dollar>\$?)|%(?P<comment>[^\n]*+)|\{(?P<open>)|\}(?P<close>)"
    r"|~(?P<sign>)|&(?P<cell>)|`(?P<quote>`?)|'(?P<unquote>')|-(?P<dash>--?)"
    r"|=(?P<equals>)",
)
_FLAT = r"[^{}\\]++|\\[\s\S]"
_NESTED = r"\{(?:" + _FLAT + r")*+\}"
for _ in range(5):
    _NESTED = rf"\{{(?:{_FLAT}|{_NESTED})*+\}}"
_GROUP = later(_NESTED)
_BRACE = later(r"\\[\s\S]|[{}]")
_OPTION = later(rf"\[(?:[^\[\]{{}}\n]++|{WRAP}|{_NESTED}|\[[^\[\]]*+\])*+\]")
_NEXT_ARGUMENT = later(r"[ \t]*+(?:%?\n[ \t]*+)?(?=[{\[])")
_DEFINED = later(r"\s*+(?:\\(?:[a-zA-Z@]++|.)[^{}\n\\]*+)?")
_INLINE_MATHS = later(rf"(?:[^$\\\n%]++|\\(?:text\w*+|mbox){_NESTED}|\\[\s\S]|%[^\n]*+|{WRAP})*+\$")
_TEXT_IN_MATHS = later(r"\\(?:text(?:rm|it|normal)?|mbox|(?:short)?intertext) ?(?=\{)")
_ENVIRONMENT = later(r" *+\{([^{}\n]++)\}")
_NEW_VERBATIM = later(r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting)\{(\w++)\}")
_WORDS = later(r"[^\W\d_]{2}[,.]?\s++[^\W\d_]")
_ONE_WORD = later(r"\s*+[^\W\d_]{5,}+[,.]?\s*+")
_NOT_PROSE = later(r"[=_^#/@]|\w:\w")
_MATHS = later(r"\$[^$]*+\$|\\\w++\{[^{}\s]*+\}")
_LINE_JOIN = later(r"\n[ \t]*+(?!\n)")
_DEEPEST = 8  # prose within maths within prose


def parse(text: str) -> Markup:
    marker = Marker(text)
    Document(marker).read(0, len(marker.text))
    return marker.markup()


class Document:
    """Each method for a kind of token marks one, and returns where to read on."""

    def __init__(self, marker: Marker) -> None:
        self.marker, self.text = marker, marker.text
        self.closers: list[int] = []  # the reading of the brace that will close each open group
        self.verbatim = set(_NEW_VERBATIM.findall(self.text))
        self.balanced = True
        self.depth = 0
        self.line_frozen_to = self.paragraph_frozen_to = 0

    def read(self, at: int, end: int) -> None:
        while token := _TOKEN.search(self.text, at, end):
            at = getattr(self, token.lastgroup or "")(token)

    def read_inside(self, start: int, end: int) -> None:
        """Read an argument whose end is known."""
        if self.depth >= _DEEPEST:
            self.marker.mark(start, end, CODE)
            return
        closers, self.closers = self.closers, []
        self.depth += 1
        self.read(start, end)
        self.depth -= 1
        self.closers = closers

    def mark(self, start: int, end: int, reading: int) -> int:
        self.marker.marks.append((start, end, reading))
        return end

    def sign(self, token: re.Match[str]) -> int:
        return self.mark(*token.span(), SPACE)

    def cell(self, token: re.Match[str]) -> int:
        return self.mark(*token.span(), BREAK)

    newline = cell

    def quote(self, token: re.Match[str]) -> int:
        return self.mark(*token.span(), ord("“" if token["quote"] else "‘"))

    def unquote(self, token: re.Match[str]) -> int:
        return self.mark(*token.span(), ord("”"))

    def dash(self, token: re.Match[str]) -> int:
        if self.text[token.start() - 1].isspace() and self.text[token.end()].islower():
            return token.end()  # a command's --option
        return self.mark(*token.span(), ord("—"))

    def equals(self, token: re.Match[str]) -> int:
        """Outside maths, this shows code in a macro or an environment that is not known."""
        if token.start() > self.line_frozen_to:
            self.line_frozen_to = self.marker.line_end(token.end())
            self.marker.freeze(self.text.rfind("\n", 0, token.start()), self.line_frozen_to)
        return token.end()

    def symbol(self, token: re.Match[str]) -> int:
        sign = token["symbol"]
        return self.mark(*token.span(), HIDDEN if sign in "-/" else SPACE if sign in " \n\t,;:!" else CODE)

    def accent(self, token: re.Match[str]) -> int:
        accent = token["accent"]
        letter = unicodedata.normalize("NFC", accent.rstrip("} ")[-1] + names.ACCENTS[accent[0]])
        return self.mark(*token.span(), ord(letter) if len(letter) == 1 else CODE)

    def open(self, token: re.Match[str]) -> int:
        if self.text.startswith(names.TYPEWRITER, token.end()):
            return self.mark(token.start(), self.group_end(token.start()), CODE)
        self.closers.append(HIDDEN)
        return self.mark(*token.span(), HIDDEN)

    def close(self, token: re.Match[str]) -> int:
        return self.mark(*token.span(), self.closers.pop() if self.closers else SPACE)

    def comment(self, token: re.Match[str]) -> int:
        start, end = token.span()
        if not token["comment"].strip():
            joined = self.text[start - 1] != "\n" and _LINE_JOIN.match(self.text, end)
            return self.mark(start, joined.end(), HIDDEN) if joined else self.mark(start, end, BREAK)
        inside = end - len(token["comment"].lstrip("%"))
        if clues.comment(self.marker, (start, end), (inside, end)):
            for found in _MATHS.finditer(self.text, inside, end):
                self.mark(*found.span(), CODE)
        return end

    def dollar(self, token: re.Match[str]) -> int:
        if token["dollar"]:
            return self.maths_until("$$", *token.span())
        closed = _INLINE_MATHS.match(self.text, token.end())
        return self.maths(token.start(), closed.end()) if closed else self.unclosed(*token.span())

    def display(self, token: re.Match[str]) -> int:
        return self.maths_until("\\)" if token["display"] == "(" else "\\]", *token.span())

    def maths_until(self, closer: str, start: int, inside: int) -> int:
        end = self.marker.find(closer, inside)
        return self.maths(start, end + len(closer)) if end >= 0 else self.unclosed(start, inside)

    def unclosed(self, start: int, inside: int) -> int:
        """The rest of the paragraph may be code or prose."""
        if inside > self.paragraph_frozen_to:
            self.paragraph_frozen_to = self.marker.paragraph_end(inside)
            self.marker.freeze(start, self.paragraph_frozen_to)
        return self.mark(start, inside, CODE)

    def maths(self, start: int, end: int) -> int:
        while command := _TEXT_IN_MATHS.search(self.text, start, end):
            closed = min(self.group_end(command.end()), end)
            first, last = command.end() + 1, closed - 1
            several = _WORDS.search(_MATHS.sub("", self.text[first:last]))
            if several or _ONE_WORD.fullmatch(self.text, first, last):
                self.mark(start, command.end(), CODE)
                self.marker.around((first - 1, closed), (first, last), SPACE)
                self.read_inside(first, last)
                if not several:
                    self.marker.freeze(first, last)  # it may be an operator's name
            else:
                self.mark(start, closed, CODE)
            start = closed
        return self.mark(start, end, CODE)

    def command(self, token: re.Match[str]) -> int:
        name, (start, end) = token["command"].rstrip("*"), token.span()
        kind = names.COMMANDS.get(name)
        if kind is None:
            kind = "reference" if names.is_reference(name) else "unknown"
        result: int = getattr(self, f"{kind}_command")(name, start, end)
        return result

    def letter_command(self, name: str, start: int, end: int) -> int:
        return self.mark(start, end + (self.text[end] == " "), ord(names.LETTERS[name]))

    def switch_command(self, name: str, start: int, end: int) -> int:
        return self.mark(start, end, SPACE)

    def style_command(self, name: str, start: int, end: int) -> int:
        if name in names.TWO_ARGUMENTS:
            end = self.arguments_end(end, 1)
            if name == "hyperref":
                return self.mark(start, self.options_end(end), HIDDEN)
        return self.mark(start, end, HIDDEN)

    def block_command(self, name: str, start: int, end: int) -> int:
        self.mark(start, end, BREAK)
        end = self.title(end)
        if name != "item" and self.text[end] == "{":
            self.closers.append(BREAK)
            return self.mark(end, end + 1, BREAK)
        return end

    def reference_command(self, name: str, start: int, end: int) -> int:
        return self.mark(start, self.arguments_end(end, 1), CODE)

    def silent_command(self, name: str, start: int, end: int) -> int:
        return self.mark(
            start, self.arguments_end(end, 1), SPACE if self.text[start - 1].isalpha() else HIDDEN
        )

    def setting_command(self, name: str, start: int, end: int) -> int:
        defined = _DEFINED.match(self.text, end)
        return self.mark(start, self.arguments_end(defined.end() if defined else end, 9), BREAK)

    def verbatim_command(self, name: str, start: int, end: int) -> int:
        end = self.arguments_end(end, 1) if name in ("mint", "mintinline") else self.options_end(end)
        if self.text[end] == "{":
            return self.mark(start, self.group_end(end), CODE)
        closer = self.text.find(self.text[end], end + 1, end + 1000)
        return self.mark(start, closer + 1 if closer >= 0 and self.text[end] != "\n" else end, CODE)

    def unknown_command(self, name: str, start: int, end: int) -> int:
        return self.unknown_arguments(start, end, CODE)

    def unknown_arguments(self, start: int, end: int, reading: int) -> int:
        """Read those that are plainly prose. A short phrase could still be a key or a shell command."""
        while self.text[end := self.options_end(end)] == "{":
            closed = self.group_end(end)
            words = _MATHS.sub("", self.text[end:closed]) if closed - end > 6 else ""
            if _WORDS.search(words) and (len(words) > 200 or not _NOT_PROSE.search(words)):
                self.mark(start, end, reading)
                self.marker.around((end, closed), (end + 1, closed - 1), SPACE)
                self.read_inside(end + 1, closed - 1)
                if not clues.has_phrase(words[1:-1]) or _NOT_PROSE.search(words):
                    self.marker.freeze(end, closed)
                start = closed
            end = closed
        return self.mark(start, end, reading)

    def environment_command(self, command: str, start: int, end: int) -> int:
        if not (found := _ENVIRONMENT.match(self.text, end)):
            return self.mark(start, end, CODE)
        name, end = found[1].rstrip("*"), found.end()
        if command == "end":
            return self.mark(start, end, BREAK)
        closer = f"\\end{{{found[1]}}}"
        if names.is_maths(name):
            return self.maths_until(closer, start, end)
        if names.is_verbatim(name) or name in self.verbatim:
            closed = self.marker.find(closer, end)
            if closed >= 0:
                return self.mark(start, closed + len(closer), BREAK)
            self.marker.freeze(end, len(self.text))
        self.mark(start, end, BREAK)
        if name in names.LAYOUTS:
            return self.mark(end, self.arguments_end(end, names.LAYOUTS[name]), BREAK)
        end = self.title(end)
        return self.unknown_arguments(end, end, BREAK)

    def title(self, start: int) -> int:
        """An optional argument, which is a title unless it holds settings."""
        end = self.options_end(start)
        if end > start:
            title = _MATHS.sub("", self.text[start + 1 : end - 1])
            if _NOT_PROSE.search(title) or not (_WORDS.search(title) or title.istitle()):
                return self.mark(start, end, BREAK)
            self.marker.around((start, end), (start + 1, end - 1), BREAK)
            self.read_inside(start + 1, end - 1)
        return end

    def options_end(self, at: int) -> int:
        while self.text[at] == "[" and (option := _OPTION.match(self.text, at)):
            at = option.end()
        return at

    def arguments_end(self, at: int, count: int) -> int:
        """The end of up to `count` arguments in braces, with the optional ones before each."""
        for _ in range(count):
            if not (space := _NEXT_ARGUMENT.match(self.text, at)):
                break
            after = self.options_end(space.end())
            if after > space.end():
                at = after
            if self.text[after] == "{":
                at = self.group_end(after)
        return at

    def group_end(self, start: int) -> int:
        if group := _GROUP.match(self.text, start):
            return group.end()
        depth = 0
        if self.balanced:
            for brace in _BRACE.finditer(self.text, start):
                depth += (brace[0] == "{") - (brace[0] == "}")
                if not depth:
                    return brace.end()
            self.balanced = False
        return self.marker.paragraph_end(start)
