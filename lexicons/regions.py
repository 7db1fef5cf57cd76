"""Rebuild data/en-US.others.xz and data/en-GB.others.xz from Debian's scowl: python -m lexicons.regions

A line is a word of the English lexicon that only the other region writes, a tab, and this region's spelling.
"""

import collections
import lzma
import re

from lexicons.english import DATA, as_lines, english_words, scowl
from lexicons.misspelling.slips import rules
from simsearch.languages.english import neutral

# Each region's spellings, with the variants that its dictionaries list as equals. Oxford's -ize is British.
REGIONS = {"en-US": ("american-", "variant_1-"), "en-GB": ("british-", "british_z-", "british_variant_1-")}
# Where the two part, beyond what `neutral` covers: defence, grey, catalogue, programme, sceptic, cosy, tyre.
FURTHER = rules(
    r"(?<=n)c>s gre(?=y)>gra (?<=og)u(e(?!d)|(?=[ei]))> mme>m sc>sk z>s y>i ll>l ^[ao]e>e ulph>ulf "
    r"(?<=[tb])re(?=d)>ere (?<=[tb])r(?=ing)>er (?<=..[tb])re(?=[^d])>er "
    r"ough>ow moul>mol dge(?=ment)>dg inium>inum"
)


def common_form(word: str) -> str:
    word = neutral(word)
    for pattern, new in FURTHER:
        word = re.sub(pattern, new, word)
    return word


def main() -> None:
    words, shared = english_words(), scowl(60, ("english-",))
    own = {code: scowl(60, parts) & words for code, parts in REGIONS.items()}
    for code, parts in REGIONS.items():
        twins = collections.defaultdict(list)
        # The region's first choice comes first.
        for word in [*sorted(scowl(60, parts[:1]) & words), *sorted(shared & words)]:
            twins[common_form(word)].append(word)
        foreign = set().union(*(scowl(60, other[:1]) for other in REGIONS.values() if other != parts))
        variants = set().union(*own.values()) - foreign
        others = (foreign & words | variants) - own[code] - shared
        # Without a twin, a word is this region's too if it is a name, or a variant in either.
        tolerated = variants | scowl(60, (parts[-1].replace("1", "2"),))
        others = {
            word for word in others if twins[common_form(word)] or word.islower() and word not in tolerated
        }
        lines = [f"{word}\t{''.join(twins[common_form(word)][:1])}" for word in others]
        (DATA / f"{code}.others.xz").write_bytes(lzma.compress(as_lines(lines)))
        print(f"{code}: {len(others):,} words of the other region")


if __name__ == "__main__":
    main()
