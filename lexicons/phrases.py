"""Pairs of words that belong together, and so are the likeliest to be written as one."""

import collections
import itertools
import lzma
import re
from pathlib import Path

PARAGRAPHS = 100_000
LEAST_SHARE = 5e-6  # of all pairs
LEAST_PULL = 4  # times as often as chance would put the two together
LONGEST = 9  # letters; few single words are close to a longer pair, so it needs no help
TOKEN = re.compile(r"[\w']+|\S")


def common(corpus: Path) -> list[str]:
    words: collections.Counter[str] = collections.Counter()
    pairs: collections.Counter[tuple[str, str]] = collections.Counter()
    with lzma.open(corpus, "rt", encoding="utf-8") as lines:
        for tokens in map(TOKEN.findall, itertools.islice(lines, PARAGRAPHS)):
            words.update(tokens)
            pairs.update(itertools.pairwise(tokens))
    total = words.total()
    return sorted(
        f"{first} {second}"
        for (first, second), count in pairs.items()
        if count >= max(LEAST_SHARE * total, LEAST_PULL * words[first] * words[second] / total)
        and re.fullmatch(f"[a-z]{{,{LONGEST}}}", first + second)
    )
