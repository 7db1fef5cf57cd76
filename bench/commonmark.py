"""Puts one typo in each example of the CommonMark specification: python -m bench.commonmark SPEC

SPEC is the specification's `spec.txt`. An example's own HTML says where the typo lands: it should be found in
prose, and left in code, a tag, a link's definition or an address. An example with no filler word is left out.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import simsearch

TYPO = "recieve"
_EXAMPLE = re.compile(r"^`{32} example\n(.*?)^\.\n(.*?)^`{32}$", re.MULTILINE | re.DOTALL)
# The words that the examples use as filler, so that a typo in their place leaves the structure as it is.
_FILLER = re.compile(
    r"(?<![\w&#])(?:foo|bar|baz|bim|bop|qux|aaa|bbb|ccc|ddd|one|two|hi|link|text|code|okay)\b"
)
_NOT_PROSE = re.compile(
    r"<(pre|code|script|style|textarea)\b.*?(?:</\1>|\Z)|<!--.*?-->|<\?.*?\?>|<!\[CDATA\[.*?\]\]>"
    r"|<a href=\"(?:mailto:)?([^\"]*)\">\2</a>|<(?:\"[^\"]*\"|'[^']*'|[^>])*(?:>|\Z)",
    re.DOTALL,
)
# CommonMark shows these as text, but they are no words.
_ADDRESS = re.compile(r"[\w+\\]*(?:@|://|\.(?=[a-z]))[^\s<>]*")
_ALT = re.compile(r"<img src=\"[^\"]*\" alt=\"([^\"]*)\"[^>]*>")


class Case(NamedTuple):
    number: int
    text: str
    in_prose: bool


def cases(spec: str, seed: int) -> Iterator[Case]:
    """One for each example with a filler word whose every use is in prose, or none of whose uses is."""
    choose = random.Random(seed).choice
    for number, example in enumerate(_EXAMPLE.finditer(spec), 1):
        source, html = (part.replace("→", "\t") for part in example.groups())
        in_source = Counter(_FILLER.findall(source))
        prose = _NOT_PROSE.sub(" ", _ALT.sub(r" \1 ", html))
        in_prose = Counter(_FILLER.findall(_ADDRESS.sub(" ", prose)))
        clear = [word for word in _FILLER.finditer(source) if in_prose[word[0]] in (0, in_source[word[0]])]
        if clear:
            word = choose(clear)
            # A word that is not shown may be a label, which must change wherever it is used.
            is_shown = in_prose[word[0]] > 0
            rest = source[word.end() :]
            text = source[: word.start()] + TYPO + rest
            if not is_shown:
                text = re.sub(rf"\b{word[0]}\b", TYPO, source)
            yield Case(number, text, is_shown)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spec", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true", help="show each example that goes wrong")
    args = parser.parse_args()
    checker = simsearch.Checker("en", "nonword", threshold=0)
    total: Counter[bool] = Counter()
    right: Counter[bool] = Counter()
    for case in cases(args.spec.read_text("utf-8"), args.seed):
        if case.in_prose:
            findings = checker.check(case.text, syntax="markdown")
            is_right = any(TYPO in case.text[finding.start : finding.end] for finding in findings)
        else:
            is_right = checker.correct(case.text, syntax="markdown").count(TYPO) == case.text.count(TYPO)
        total[case.in_prose] += 1
        right[case.in_prose] += is_right
        if args.misses and not is_right:
            print(case)
    for name, kinds in ("Found in prose", [True]), ("Left in code", [False]), ("Both", [True, False]):
        good, all_ = sum(right[kind] for kind in kinds), sum(total[kind] for kind in kinds)
        print(f"{name}: {good} of {all_}, {good / all_:.1%}")


if __name__ == "__main__":
    main()
