"""Parse the part of a Hunspell .aff file that makes word forms, as hunspell(5) defines it."""

import functools
import re
from collections.abc import Iterator

from simsearch.files import textfiles
from simsearch.files.storage import StrPath
from simsearch.files.textfiles import line_error
from simsearch.lexicon import encodings
from simsearch.lexicon.conversions import Conversions
from simsearch.lexicon.entries import check_length
from simsearch.lexicon.rules import ANY, Flags, Letters, Rule, Rules

_Line = tuple[int, list[str]]  # its number and its fields

_MARKS = ("NOSUGGEST", "NEEDAFFIX", "ONLYINCOMPOUND", "FORBIDDENWORD", "CIRCUMFIX", "KEEPCASE")
_CONDITION_PART = re.compile(r"\[(\^?)([^\]]*)\]|(.)")
_UNCLOSED = re.compile(r"\[[^\[\]]*$")
_COUNT = re.compile(r"\d{1,9}")
_FIELD = re.compile("[^ \t]+")  # str.split would also cut at a no-break space, which can be a flag
_UNDECODED = re.compile("[\udc80-\udcff]")


class Affixes:
    """The content of an .aff file."""

    def __init__(self, path: StrPath) -> None:
        data = textfiles.read_bytes(path)
        self.encoding = encodings.of_affixes(path, data)
        # Comments in another encoding are common, and Hunspell never decodes them.
        text = textfiles.decode(path, data, self.encoding, errors="surrogateescape")
        lines = list(_lines(text))
        options = {fields[0]: "".join(fields[1:2]) for _, fields in lines}
        options.setdefault("NEEDAFFIX", options.get("PSEUDOROOT", ""))

        self._path = path
        self._is_empty = not lines
        self._flag_type = options.get("FLAG", "")
        self._aliases = [self._split("".join(fields[1:2])) for _, fields in lines if fields[0] == "AF"][1:]
        self.ignored = str.maketrans("", "", options.get("IGNORE", ""))
        self.conversions = Conversions(_pairs(lines, "ICONV"), _pairs(lines, "OCONV"))
        self.checks_sharps = "CHECKSHARPS" in options
        self.compounds = not options.keys().isdisjoint(("COMPOUNDFLAG", "COMPOUNDBEGIN"))
        self.two_prefixes = "COMPLEXPREFIXES" in options
        self.marks = {mark: min(self._split(options.get(mark, "")), default=None) for mark in _MARKS}
        self.prefixes = Rules(are_suffixes=False, full_strip="FULLSTRIP" in options)
        self.suffixes = Rules(are_suffixes=True, full_strip="FULLSTRIP" in options)
        rest = iter(lines)
        for number, fields in rest:
            if fields[0] in ("PFX", "SFX"):
                self._read_class(number, fields, rest)

    def flags(self, written: str, path: StrPath, number: int) -> Flags:
        """The flags after a slash: written out, or the number of an AF line."""
        if written and self._is_empty:
            raise line_error(path, number, f"has affix flags, but {self._path} is empty")
        if not self._aliases or not written:
            return self._split(written)
        if not _COUNT.fullmatch(written) or not 0 < int(written) <= len(self._aliases):
            raise line_error(path, number, f"{written[:40]!r} is not the number of an AF line")
        return self._aliases[int(written) - 1]

    def _split(self, written: str) -> Flags:
        if self._flag_type == "long":
            return frozenset(re.findall("..", written))
        if self._flag_type == "num":
            return frozenset(flag.lstrip("0") or "0" for flag in re.findall(r"\d+", written))
        return frozenset(written)

    def _read_class(self, number: int, header: list[str], rest: Iterator[_Line]) -> None:
        if len(header) < 4 or header[2] not in ("Y", "N") or not _COUNT.fullmatch(header[3]):
            cause = f"expected '{header[0]} flag Y|N count'; is the count above too low?"
            raise line_error(self._path, number, cause)
        kind, name, crosses, count = header[:4]
        rules = self.suffixes if kind == "SFX" else self.prefixes
        flag = min(self._split(name), default="")
        for _ in range(int(count)):
            at, fields = next(rest, (number, []))
            if len(fields) < 4 or fields[:2] != [kind, name]:
                cause = f"expected {count} rules '{kind} {name} strip add condition' after line {number}"
                raise line_error(self._path, at, cause)
            add, _, flags = fields[3].partition("/")
            strip, add = self._affix(at, fields[2]), self._affix(at, add)
            condition = "".join(fields[4:5])
            if _UNCLOSED.search(condition):
                raise line_error(self._path, at, "the condition lacks a closing bracket")
            rule = Rule(flag, at, strip, add, self.flags(flags, self._path, at), crosses == "Y")
            rules.add(rule, _condition(condition))

    def _affix(self, number: int, written: str) -> str:
        check_length(self._path, number, written)
        if _UNDECODED.search(written):
            cause = f"is not {self.encoding}; name the file's encoding in a SET line"
            raise line_error(self._path, number, cause)
        return "" if written == "0" else written.translate(self.ignored)


def _lines(text: str) -> Iterator[_Line]:
    for number, line in enumerate(text.split("\n"), 1):
        fields = _FIELD.findall(line)
        if fields and not fields[0].startswith("#"):
            yield number, fields


def _pairs(lines: list[_Line], directive: str) -> dict[str, str]:
    return {fields[1]: fields[2] for _, fields in lines if fields[0] == directive and len(fields) > 2}


@functools.lru_cache(1024)
def _condition(written: str) -> tuple[Letters, ...]:
    """Such as [^aeiou]y. Between brackets, a dash is no range."""
    return tuple(
        ANY if single == "." else Letters(single or members, bool(caret))
        for caret, members, single in _CONDITION_PART.findall(written)
    )
