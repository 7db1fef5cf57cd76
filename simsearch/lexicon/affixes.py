"""Parse the part of a Hunspell .aff file that makes word forms, as hunspell(5) defines it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from simsearch import textfiles
from simsearch.languages.base import LONGEST_WORD
from simsearch.lexicon import encodings
from simsearch.textfiles import Path, line_error

Flags = frozenset[str]

_MARKS = ("NOSUGGEST", "NEEDAFFIX", "ONLYINCOMPOUND", "FORBIDDENWORD", "CIRCUMFIX")
_CONDITION_PART = re.compile(r"\[(\^?)([^\]]*)\]|(.)")


class Rule(NamedTuple):
    strip: str
    add: str
    condition: re.Pattern[str]  # for the first or last `reach` characters of the stem
    reach: int
    flags: Flags  # what may follow this affix, and its own marks
    crosses: bool  # whether it combines with an affix on the word's other end


@dataclass
class AffixClass:
    """The prefixes, or the suffixes, that one flag allows."""

    is_suffix: bool
    full_strip: bool = False
    rules: list[Rule] = field(default_factory=list)
    reach: int = 0  # how many characters at the word's end decide which rules fit
    allows: dict[Flags, None] = field(default_factory=dict)  # the rules' distinct flags, in order
    _fitting: dict[str, list[Rule]] = field(default_factory=dict)

    def apply(self, word: str) -> list[tuple[str, Rule]]:
        """Each form of `word`, with the rule that makes it."""
        # One character more than any rule reads tells whether stripping leaves something.
        edge = word[-self.reach - 1 :] if self.is_suffix else word[: self.reach + 1]
        rules = self._fitting.get(edge)
        if rules is None:
            rules = self._fitting[edge] = [rule for rule in self.rules if self._fits(rule, edge)]
        if self.is_suffix:
            return [(word[: len(word) - len(rule.strip)] + rule.add, rule) for rule in rules]
        return [(rule.add + word[len(rule.strip) :], rule) for rule in rules]

    def _fits(self, rule: Rule, edge: str) -> bool:
        if not (edge.endswith(rule.strip) if self.is_suffix else edge.startswith(rule.strip)):
            return False
        if len(edge) == len(rule.strip) and not self.full_strip:
            return False
        return rule.condition.match(edge, len(edge) - rule.reach if self.is_suffix else 0) is not None


class Affixes:
    """The content of an .aff file."""

    def __init__(self, path: Path) -> None:
        data = textfiles.read_bytes(path)
        declared = re.search(rb"(?:^|[\r\n]|\xef\xbb\xbf)[ \t]*SET[ \t]+([!-~]+)", data)
        name = declared[1].decode() if declared else "UTF-8"
        self.encoding = encodings.declared(path, name)
        # Comments in another encoding are common, and Hunspell never decodes them.
        text = textfiles.decode(path, data, self.encoding, errors="surrogateescape")
        lines = [
            (n, fields)
            for n, line in enumerate(text.split("\n"), 1)
            if (fields := re.findall("[^ \t]+", line))
        ]
        lines = [(number, fields) for number, fields in lines if not fields[0].startswith("#")]
        options = {fields[0]: "".join(fields[1:2]) for _, fields in lines}
        options.setdefault("NEEDAFFIX", options.get("PSEUDOROOT", ""))

        self._path = path
        self._is_empty = not lines
        self._flag_type = options.get("FLAG", "")
        self._aliases = [self._split("".join(fields[1:2])) for _, fields in lines if fields[0] == "AF"][1:]
        self.ignored = str.maketrans("", "", options.get("IGNORE", ""))
        self.two_prefixes = "COMPLEXPREFIXES" in options
        self.marks = {mark: min(self._split(options.get(mark, "")), default=None) for mark in _MARKS}
        self.prefixes: dict[str, AffixClass] = {}
        self.suffixes: dict[str, AffixClass] = {}
        rest = iter(lines)
        for number, fields in rest:
            if fields[0] in ("PFX", "SFX"):
                self._read_class(number, fields, rest, full_strip="FULLSTRIP" in options)

    def flags(self, written: str, path: Path, number: int) -> Flags:
        """The flags after a slash: written out, or the number of an AF line."""
        if written and self._is_empty:
            raise line_error(path, number, f"has affix flags, but {self._path} is empty")
        if not self._aliases or not written:
            return self._split(written)
        if not re.fullmatch(r"\d{1,9}", written) or not 0 < int(written) <= len(self._aliases):
            raise line_error(path, number, f"{written[:40]!r} is not the number of an AF line")
        return self._aliases[int(written) - 1]

    def _split(self, written: str) -> Flags:
        if self._flag_type == "long":
            return frozenset(re.findall("..", written))
        if self._flag_type == "num":
            return frozenset(flag.lstrip("0") or "0" for flag in re.findall(r"\d+", written))
        return frozenset(written)

    def _read_class(
        self, number: int, header: list[str], rest: Iterator[tuple[int, list[str]]], full_strip: bool
    ) -> None:
        kind = header[0]
        if len(header) < 4 or not re.fullmatch(r"\d{1,9}", header[3]) or header[2] not in ("Y", "N"):
            raise line_error(
                self._path, number, f"expected '{kind} flag Y|N count'; is the count above too low?"
            )
        classes = self.suffixes if kind == "SFX" else self.prefixes
        flag = min(self._split(header[1]), default="")
        affixes = classes.setdefault(flag, AffixClass(kind == "SFX", full_strip))
        for _ in range(int(header[3])):
            at, fields = next(rest, (number, []))
            if len(fields) < 4 or fields[:2] != header[:2]:
                cause = (
                    f"expected {header[3]} rules '{kind} {header[1]} strip add condition' after line {number}"
                )
                raise line_error(self._path, at, cause)
            rule = self._rule(at, fields, crosses=header[2] == "Y")
            affixes.rules.append(rule)
            if rule.flags:
                affixes.allows[rule.flags] = None
            affixes.reach = max(affixes.reach, rule.reach, len(rule.strip))

    def _rule(self, number: int, fields: list[str], crosses: bool) -> Rule:
        add, _, flags = fields[3].partition("/")
        strip, add = ("" if text == "0" else text.translate(self.ignored) for text in (fields[2], add))
        if max(len(strip), len(add)) > LONGEST_WORD:
            raise line_error(
                self._path, number, f"the affix is longer than the limit of {LONGEST_WORD} characters"
            )
        if re.search("[\udc80-\udcff]", strip + add):
            raise line_error(
                self._path, number, f"is not {self.encoding}; name the file's encoding in a SET line"
            )
        parts = []
        for negated, members, single in _CONDITION_PART.findall("".join(fields[4:5])):
            if single == "[":
                raise line_error(self._path, number, "the condition lacks a closing bracket")
            if members:
                parts.append(f"[{negated}{re.escape(members)}]")
            else:
                parts.append("." if single == "." or negated else re.escape(single))
        condition = re.compile("".join(parts))
        return Rule(strip, add, condition, len(parts), self.flags(flags, self._path, number), crosses)
