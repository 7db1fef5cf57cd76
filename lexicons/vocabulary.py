"""Builds data/en.vocabulary and data/en.terms.xz: python -m lexicons.vocabulary FOLDER

FOLDER is the work folder of lexicons/manuals.py. en.vocabulary is a marisa_trie.BytesTrie from lower-case
words outside the lexicon to four bytes: the flags below; how many projects have the word in their prose; how
many in their code; and 32 times its highest Zipf frequency in another language. A word of the lexicon is
listed, with the last byte alone, if it is far commoner in another language.

en.terms.xz lists the accepted words that may be offered, as `word<TAB>Zipf frequency in the manuals`.
"""

import argparse
import itertools
import lzma
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

import jellyfish
import marisa_trie

import simsearch
from lexicons import offensive
from lexicons import vocabulary_lists as lists
from lexicons.english import DATA, SPELLINGS, english_words, scowl
from lexicons.manuals import manuals
from simsearch.languages.frequencies import PER_ZIPF
from simsearch.text.tokens import key_of

SCOWL_70, SCOWL_80, SCOWL_95, TECHNICAL, NAME, ACCEPTED = (1 << bit for bit in range(6))
MOST_TERMS = 4000
LONGEST = 24
# Not a piece of an identifier, path or address.
PROSE_WORD = re.compile(r"(?<![\w./\\@$%`'’<=&:])[^\W\d_]+(?:['’][^\W\d_]+)?(?![\w/\\@(`=>]|[.:'’]\w)")


class Usage:
    """How the manuals use each word, and each pair of words."""

    def __init__(self, folder):
        self.prose, self.lower, self.code, self.counts, self.pairs = (Counter() for _ in range(5))
        self.damped = Counter()  # so that one project's habit counts for little
        for _, lines, code in manuals(folder):
            forms = PROSE_WORD.findall("\n".join(lines))
            key = {form: key_of(form) for form in set(forms)}
            words = list(map(key.get, forms))
            counts = Counter(words)
            self.counts.update(counts)
            self.prose.update(counts.keys())
            self.lower.update({key[form] for form in key if form.islower()})
            self.code.update(code)
            self.damped.update({word: count**0.75 for word, count in counts.items()})
            pairs = Counter(map("".join, itertools.pairwise(words)))
            self.pairs.update({pair: count**0.75 for pair, count in pairs.items() if count > 1})


class Judge:
    """Decides which words are right beyond doubt. A word's rivals are those that it may be a slip for."""

    def __init__(self, folder, usage):
        self.usage = usage
        self.zipfs = lists.zipfs("en")
        lexicon = english_words()
        self.proper = {word.lower() for word in lexicon if word.istitle()}
        standard = tuple(f"{spelling}-words" for spelling in SPELLINGS)
        self.ordinary, self.rare = (lists.keys(scowl(size, standard)) for size in (70, 80))
        self.doubtful = lists.keys(scowl(95, ("variant_2", "variant_3", "british_variant_2"))) - self.ordinary
        self.technical = lists.cspell(folder, lists.TECHNICAL)
        self.curated = lists.cspell(folder, lists.CURATED)
        self.near = defaultdict(list)
        for word in {word.lower() for word in lexicon if word.lower() in self.zipfs}:
            for clue in self.clues(word):
                self.near[clue].append(word)

    @staticmethod
    def clues(word):
        return {word, jellyfish.metaphone(word), *(word[:i] + word[i + 1 :] for i in range(len(word)))}

    def rivals(self, word):
        """The lexicon's words within one edit, or within two if they sound the same."""
        for clue in self.clues(word):
            most = 2 if clue.isupper() and len(word) > 6 else 1
            for other in self.near.get(clue, ()):
                if other != word and jellyfish.damerau_levenshtein_distance(word, other) <= most:
                    yield other

    def overshadows(self, rival, word):
        """Whether everyday English has the rival so often that the word is likely a slip for it."""
        alike = jellyfish.metaphone(rival) == jellyfish.metaphone(word) or rival == word + "s"
        return self.zipfs[rival] >= max(self.zipfs.get(word, 0) + (0 if alike else 1), 2.5)

    def accepts(self, word):
        usage = self.usage
        prose, code = usage.prose[word], usage.code[word]
        listed = word in self.technical or word in self.rare
        if not (prose >= 2 or word in self.ordinary or word in self.curated):
            return False
        if len(word) < 3 or "'" in word or word in self.proper:
            return False
        rivals = set(self.rivals(word))
        if prose >= 6 and len(word) > 5:  # a plural that many use is no slip for its own stem
            rivals -= inflections(word)
        if listed and prose >= 3 and len(word) > 6:  # people seldom get the first letter wrong
            rivals = {other for other in rivals if other[0] == word[0]}
        # How often the manuals write it, against its commonest rival, or the two words that it may join.
        against = max([usage.pairs[word] / 2, *(usage.damped[other] for other in rivals)])
        share = usage.damped[word] / (usage.damped[word] + against + 1)
        if word in self.doubtful:
            return prose >= 8 and share >= 0.3
        if word in self.ordinary and len(word) > 4:
            rivals -= inflections(word)
            if not any(self.overshadows(other, word) for other in rivals):
                return True
        if not rivals and against < 3 and len(word) > 5:
            if word in self.curated:
                return prose >= 1 or word in self.zipfs
            return prose >= 4 or (prose >= 2 and (listed or code >= 3))
        if len(word) <= 4:  # nearly every short string is one edit from a word
            return listed and prose >= 8 and code >= 8 and (share >= 0.1 or (share >= 0.02 and prose >= 20))
        if listed and (prose >= 14 or (prose >= 10 and share >= 0.1)):
            return True
        if word in self.curated or word in self.ordinary:
            return (prose >= 2 and share >= 0.3) or (prose >= 6 and share >= 0.1)
        if listed:
            return (prose >= 4 and share >= 0.4) or (prose >= 7 and share >= 0.2)
        return (prose >= 5 and share >= 0.5) or (prose >= 10 and share >= 0.25)


def inflections(word):
    """The other regular forms of a word that are one edit from it."""
    if word.endswith(("es", "ed")):
        return {word[:-1] + ending for ending in ("", "s", "d", "r", "'s")}
    return {word[:-1], word[:-1] + "'s"} if word.endswith("s") else set()


def entries(folder, usage, judge):
    lexicon, foreign = simsearch.load("en"), lists.foreign()
    names = lists.cspell(folder, lists.NAMES) | lists.faker_names(folder)
    names |= lists.keys(word for word in scowl(95) if word.istitle())
    flagged = {
        # SCOWL's doubtful variants, such as dependancy, are what most readers take for misspellings.
        SCOWL_70: lists.keys(scowl(70)) - judge.doubtful,
        SCOWL_80: lists.keys(scowl(80)) - judge.doubtful,
        SCOWL_95: lists.keys(scowl(95)) - judge.doubtful,
        TECHNICAL: judge.technical,
        NAME: names,
    }
    for word in sorted(set(foreign).union(lists.keys([*usage.prose, *usage.code]), *flagged.values())):
        abroad = foreign.get(word, 0)
        level = min(255, round(PER_ZIPF * abroad))
        if word in lexicon:
            if abroad >= max(4.5, judge.zipfs.get(word, 0) + 1):
                yield word, bytes([0, 0, 0, level])
        elif len(word) <= LONGEST:
            flags = sum(flag for flag, words in flagged.items() if word in words)
            flags |= ACCEPTED * judge.accepts(word)
            yield word, bytes([flags, min(usage.prose[word], 255), min(usage.code[word], 255), level])


def terms(accepted, usage):
    """The accepted words that most projects write in lower case."""
    blocked = {word.lower() for word in offensive.english()}
    words = [word for word in accepted if 2 * usage.lower[word] > usage.prose[word]]
    words.sort(key=lambda word: (-usage.lower[word], -usage.counts[word], word))
    total = usage.counts.total()
    for word in sorted(set(words[:MOST_TERMS]) - blocked):
        yield f"{word}\t{math.log10(usage.counts[word] / total) + 9:.2f}\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--output", type=Path, default=DATA, help="a folder")
    args = parser.parse_args()
    usage = Usage(args.folder)
    vocabulary = dict(entries(args.folder, usage, Judge(args.folder, usage)))
    marisa_trie.BytesTrie(vocabulary.items()).save(str(args.output / "en.vocabulary"))
    accepted = [word for word, entry in vocabulary.items() if entry[0] & ACCEPTED]
    offered = list(terms(accepted, usage))
    (args.output / "en.terms.xz").write_bytes(lzma.compress("".join(offered).encode()))
    print(f"{len(vocabulary):,} words, {len(accepted):,} accepted, {len(offered):,} offered")


if __name__ == "__main__":
    main()
