"""Hunspell's affix rules, indexed so that a word meets only those that its end allows.

A rule's strip and condition are one path in a trie that is read from the word's end inwards.
"""

from collections.abc import Container, Iterator
from itertools import zip_longest
from typing import NamedTuple

Flags = frozenset[str]


class Letters(NamedTuple):
    """One place of a condition: any of `members` or, if negated, any other character."""

    members: str
    negated: bool = False

    def admits(self, char: str) -> bool:
        return (char in self.members) != self.negated


ANY = Letters("", negated=True)


class Rule(NamedTuple):
    flag: str  # of its class
    line: int  # with the flag, this orders the rules
    strip: str
    add: str
    flags: Flags  # what may follow this affix, and its own marks
    crosses: bool  # whether it combines with an affix on the word's other end


class _Node:
    __slots__ = ("by_char", "children", "negated", "rules")

    def __init__(self) -> None:
        self.rules: dict[str, list[Rule]] = {}  # those whose path ends here, by flag
        self.children: dict[Letters, _Node] = {}
        # The children again, as a word looks them up.
        self.by_char: dict[str, list[_Node]] = {}
        self.negated: list[tuple[str, _Node]] = []

    def child(self, letters: Letters) -> _Node:
        if letters not in self.children:
            node = self.children[letters] = _Node()
            if letters.negated:
                self.negated.append((letters.members, node))
            else:
                for char in set(letters.members):
                    self.by_char.setdefault(char, []).append(node)
        return self.children[letters]


class Rules:
    """All the prefixes, or all the suffixes, of a dictionary."""

    def __init__(self, are_suffixes: bool, full_strip: bool) -> None:
        self._are_suffixes = are_suffixes
        self._step = -1 if are_suffixes else 1
        self._full_strip = full_strip
        self._root = _Node()
        self._added: list[tuple[Rule, tuple[Letters, ...]]] = []
        self._flags: set[str] = set()
        self._following: dict[str, set[str]] = {}

    def add(self, rule: Rule, condition: tuple[Letters, ...]) -> None:
        self._added.append((rule, condition))
        node = self._root
        for char, letters in zip_longest(rule.strip[:: self._step], condition[:: self._step]):
            if char and letters and not letters.admits(char):
                return  # no word has both this strip and this condition
            node = node.child(Letters(char) if char else letters)
        node.rules.setdefault(rule.flag, []).append(rule)
        self._flags.add(rule.flag)
        self._following.setdefault(rule.flag, set()).update(rule.flags)

    def only(self, wanted: Container[Rule]) -> Rules:
        """These rules, less the others."""
        fewer = Rules(self._are_suffixes, self._full_strip)
        for rule, condition in self._added:
            if rule in wanted:
                fewer.add(rule, condition)
        return fewer

    def following(self, flags: Flags) -> Flags:
        """The flags that the rules of these classes pass on."""
        return Flags().union(*(self._following.get(flag, ()) for flag in flags))

    def apply(self, flags: Flags, word: str) -> list[tuple[str, Rule]]:
        """Each form that the classes named by `flags` make of `word`, with the rule that makes it."""
        if self._flags.isdisjoint(flags):
            return []
        size = len(word)
        rules = [rule for rule in self._fitting(flags, word) if len(rule.strip) < size or self._full_strip]
        rules.sort()
        if self._are_suffixes:
            return [(word[: size - len(rule.strip)] + rule.add, rule) for rule in rules]
        return [(rule.add + word[len(rule.strip) :], rule) for rule in rules]

    def _fitting(self, flags: Flags, word: str) -> Iterator[Rule]:
        chars = word[:: self._step]
        pending = [(self._root, 0)]
        while pending:
            node, depth = pending.pop()
            # Either may be large, so the smaller is gone through.
            for flag in flags if len(flags) < len(node.rules) else node.rules:
                if flag in flags and flag in node.rules:
                    yield from node.rules[flag]
            if char := chars[depth : depth + 1]:
                for child in node.by_char.get(char, ()):
                    pending.append((child, depth + 1))
                for members, child in node.negated:
                    if char not in members:
                        pending.append((child, depth + 1))
