"""Finds what a slip of the hand could have come from: the words one edit away, spaces included.

The index holds the hash of each word and of each of its one-letter deletions, so a look-up takes one probe
a letter. Beside it is a hashed 4-gram model of the words' letters.
"""

from libc.math cimport logf
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp

import numpy as np

cpdef enum:  # the kind of slip
    REPLACED
    EXTRA
    MISSING
    SWAPPED
    MOVED  # one letter missing and another extra: brocolli
    RUN_ON
    RUN_ON_LETTER  # a letter in place of the space
    RUN_ON_EDIT  # a lost space and one more edit
    RUN_ON_THREE
    SPLIT
    SPLIT_LETTER  # a space in place of a letter
    SHIFTED  # a space swapped with a letter
    STRAY  # a lone letter before a word
    KINDS

cpdef enum:  # bits of detail
    AT_START = 1
    AT_END = 2
    DOUBLED = 4  # the extra or missing letter is like its neighbour
    VOWEL = 8
    VARIANT = 16  # as one right spelling differs from another: flavour, fibre, chilli, beans

cpdef enum:  # a word's grade: how freely it is offered
    BARRED
    ALONE
    PART  # also as one of several words
    OWN  # the domain's: also in place of a real word

cdef enum:
    LONGEST = 40
    LETTER_BITS = 20
    ORDER = 4
    APOSTROPHE = 39

cdef uint64_t BASE = 0x9E3779B97F4A7C15


cdef struct Word:
    const uint32_t* at
    int size


cdef inline Word cut(Word word, int start, int end) noexcept nogil:
    return Word(word.at + start, end - start)


cdef inline Word copied(str text, uint32_t* room) noexcept:
    """An overlong word comes out empty."""
    cdef int i, size = len(text) if len(text) <= LONGEST else 0
    for i in range(size):
        room[i] = text[i]
    return Word(&room[0], size)


cdef inline bint same(const uint32_t* a, const uint32_t* b, int size) noexcept nogil:
    return size <= 0 or memcmp(a, b, size * sizeof(uint32_t)) == 0


cdef inline bint is_vowel(uint32_t c) noexcept nogil:
    return <Py_UCS4>c in "aeiouyäöü"


cdef inline uint32_t letter(Word word, int i) noexcept nogil:
    return word.at[i] if 0 <= i < word.size else 0


cdef int hashes(Word word, uint32_t* found, bint deletions) noexcept nogil:
    """The hash of the word, then those of its distinct deletions. Returns how many."""
    cdef uint64_t prefixes[2 * LONGEST + 1]
    cdef uint64_t suffix = 0, power = 1
    cdef int i, count = 1
    prefixes[0] = 0
    for i in range(word.size):
        prefixes[i + 1] = (prefixes[i] + word.at[i]) * BASE
    found[0] = prefixes[word.size] >> 32
    for i in range(word.size - 1 if deletions else -1, -1, -1):
        if word.at[i] != letter(word, i + 1):
            found[count] = (prefixes[i] * power + suffix) >> 32
            count += 1
        power *= BASE
        suffix += word.at[i] * power
    return count


cdef int compare(Word typed, Word meant, int* detail) noexcept nogil:
    """The kind of slip that makes `typed` of `meant`, or -1."""
    cdef int start = 0, i = typed.size, j = meant.size
    while start < i and start < j and typed.at[start] == meant.at[start]:
        start += 1
    while start < i and start < j and typed.at[i - 1] == meant.at[j - 1]:
        i -= 1
        j -= 1
    cdef uint32_t a = letter(typed, start), b = letter(meant, start), odd, before, after
    cdef Word longer = typed if i > j else meant
    detail[0] = AT_START * (start == 0) | AT_END * (i == typed.size)
    if (i > start and a == APOSTROPHE) or (j > start and b == APOSTROPHE):
        return -1  # apostrophes are a matter of style
    if i - start + j - start == 1:
        odd, before, after = longer.at[start], letter(longer, start - 1), letter(longer, start + 1)
        detail[0] |= DOUBLED * (odd == before) | VOWEL * is_vowel(odd)
        if start > 1 and (
            (odd == c"s" and not after and before != odd)
            or (odd == c"u" and before == c"o" and (after == c"r" or after == c"l"))
            or (odd == c"l" and before == odd and start > 3)
            or (odd == c"h" and before == c"g" and after == c"u")
            or ((odd == c"a" or odd == c"o") and after == c"e")
        ):
            detail[0] |= VARIANT
        return EXTRA if i > j else MISSING
    if i != j or i == start:
        return -1
    if i - start == 1:
        detail[0] |= VOWEL * (is_vowel(a) and is_vowel(b))
        if start > 3 and min(a, b) == c"s" and max(a, b) == c"z":
            detail[0] |= VARIANT
        return REPLACED
    if i - start == 2 and a == meant.at[start + 1] and b == typed.at[start + 1]:
        if start > 2 and a == c"r" and b == c"e" and typed.size - i < 2:
            detail[0] |= VARIANT
        return SWAPPED
    if typed.size > 6 and (
        same(typed.at + start + 1, meant.at + start, i - start - 1)
        or same(typed.at + start, meant.at + start + 1, i - start - 1)
    ):
        detail[0] |= DOUBLED * (a == letter(typed, start - 1) or b == letter(meant, start - 1))
        return MOVED
    return -1


cdef class Slips:
    """Look-ups return rows of: the query's index, up to three word ids padded with -1, kind and detail."""

    cdef uint32_t[::1] letters, starts, buckets, grams
    cdef uint32_t[:, ::1] entries  # hash and word id, by bucket
    cdef const uint8_t[::1] grades
    cdef int shift

    def __init__(self, list words not None, const uint8_t[::1] grades not None):
        if len(words) != len(grades):
            raise ValueError("each word needs a grade")
        self.grades = grades
        self.letters = np.frombuffer("".join([*words, " "]).encode("utf-32-le"), "<u4").astype(np.uint32)
        self.starts = np.cumsum([0, *map(len, words)]).astype(np.uint32)
        self.shift = 32 - max(len(self.letters) // 2, 2).bit_length()
        self.buckets = np.zeros((1 << (32 - self.shift)) + 1, np.uint32)
        self.entries = np.zeros((len(self.letters) + len(words), 2), np.uint32)
        self.grams = np.zeros(1 << LETTER_BITS, np.uint32)
        cdef uint32_t found[LONGEST + 1]
        cdef uint32_t number, place
        cdef int i, step
        cdef float least
        cdef Word word
        for step in range(2):  # count, then fill each bucket from its end
            for number in range(len(words)):
                word = self.word(number)
                if not 0 < word.size <= LONGEST or grades[number] == BARRED:
                    continue
                for i in range(hashes(word, found, True)):
                    if step:
                        self.buckets[found[i] >> self.shift] -= 1
                        place = self.buckets[found[i] >> self.shift]
                        self.entries[place, 0], self.entries[place, 1] = found[i], number
                    else:
                        self.buckets[found[i] >> self.shift] += 1
                if step:
                    self.spell(word, True, &least)
            if not step:
                self.buckets = np.cumsum(self.buckets, dtype=np.uint32)

    cdef inline Word word(self, uint32_t number) noexcept nogil:
        return Word(&self.letters[self.starts[number]], self.starts[number + 1] - self.starts[number])

    cdef float spell(self, Word word, bint learn, float* least) noexcept nogil:
        """Count a word's letter n-grams, or give its log probability and that of its least likely letter."""
        cdef float total = 0, chance
        cdef uint64_t context
        cdef uint32_t* seen
        cdef uint32_t* followed
        cdef int i, back
        least[0] = 1
        for i in range(word.size + 1):
            chance, context = 1.0 / 40, BASE
            for back in range(ORDER):
                seen = &self.grams[context >> (64 - LETTER_BITS)]
                followed = &self.grams[(context + letter(word, i) + 0x200000) * BASE >> (64 - LETTER_BITS)]
                if learn:
                    seen[0] += 1
                    followed[0] += 1
                else:
                    chance = (min(followed[0], seen[0]) + 12 * chance) / (seen[0] + 12)
                context = (context + letter(word, i - back - 1)) * BASE
            if not learn:
                total += logf(chance)
                least[0] = min(least[0], chance)
        least[0] = logf(least[0])
        return total

    cdef int32_t find(self, Word word, int grade) noexcept nogil:
        cdef uint32_t code, place, number
        hashes(word, &code, False)
        for place in range(self.buckets[code >> self.shift], self.buckets[(code >> self.shift) + 1]):
            number = self.entries[place, 1]
            if self.entries[place, 0] == code and self.grades[number] >= grade:
                if self.word(number).size == word.size and same(self.word(number).at, word.at, word.size):
                    return number
        return -1

    cdef list near(self, Word word, int grade, bint deletions):
        """The (id, kind, detail) of each word near this one. Without `deletions`, only of longer ones."""
        cdef uint32_t found[2 * LONGEST + 1]
        cdef uint32_t bucket, place, number
        cdef int i, kind, detail
        cdef list rows = []
        for i in range(hashes(word, found, deletions)):
            bucket = found[i] >> self.shift
            for place in range(self.buckets[bucket], self.buckets[bucket + 1]):
                number = self.entries[place, 1]
                if self.entries[place, 0] == found[i] and self.grades[number] >= grade:
                    kind = compare(word, self.word(number), &detail)
                    # A swap or a move can be reached by two deletions.
                    if kind >= 0 and (kind < SWAPPED or (number, kind, detail) not in rows):
                        rows.append((number, kind, detail))
        return rows

    def likelihoods(self, list keys not None):
        """For each word, the log probability of its letters, and of the least likely of them."""
        cdef float[:, ::1] logs = np.zeros((len(keys), 2), np.float32)
        cdef uint32_t room[LONGEST]
        cdef Py_ssize_t i
        for i in range(len(keys)):
            logs[i, 0] = self.spell(copied(keys[i] or "", room), False, &logs[i, 1])
        return np.asarray(logs)

    def of_words(self, list keys not None, const uint8_t[::1] known not None):
        """What each word could have been. A `known` one can only have been words of the domain."""
        if len(keys) != len(known):
            raise ValueError("the lists differ in length")
        cdef uint32_t room[LONGEST]
        cdef int32_t heads[LONGEST + 1]
        cdef int32_t tails[LONGEST + 1]
        cdef int32_t middle
        cdef int i, j, kind
        cdef Py_ssize_t row
        cdef bint explained
        cdef Word word
        cdef list rows = []
        for row in range(len(keys)):
            word = copied(keys[row] or "", room)
            if not word.size:
                continue
            explained = known[row]
            for number, kind, detail in self.near(word, OWN if known[row] else ALONE, True):
                if kind != MOVED or not known[row]:
                    rows += (row, number, -1, -1, kind, detail)
                    explained |= kind != MOVED and self.grades[number] == OWN
            for i in range(1, word.size):
                heads[i] = self.find(cut(word, 0, i), OWN if known[row] else PART)
                tails[i] = self.find(cut(word, i, word.size), OWN if known[row] else PART)
            for i in range(1, word.size):
                if heads[i] >= 0 and tails[i] >= 0:
                    rows += (row, heads[i], tails[i], -1, RUN_ON, VARIANT * (2 < i < word.size - 2))
                if heads[i] >= 0 and i + 1 < word.size and tails[i + 1] >= 0 and word.at[i] != APOSTROPHE:
                    rows += (row, heads[i], tails[i + 1], -1, RUN_ON_LETTER, 0)
            for i in range(3, 0 if explained or word.size < 9 else word.size - 2):
                if heads[i] >= 0 and self.grades[heads[i]] == OWN:
                    for number, kind, detail in self.near(cut(word, i, word.size), OWN, True):
                        if kind != MOVED and word.size - i > 3 and not (kind == EXTRA and detail & AT_START):
                            rows += (row, heads[i], number, -1, RUN_ON_EDIT, detail & ~VARIANT)
                    for j in range(i + 2, word.size - 2):
                        if tails[j] >= 0 and (middle := self.find(cut(word, i, j), OWN)) >= 0:
                            rows += (row, heads[i], middle, tails[j], RUN_ON_THREE, 0)
                if tails[i] >= 0 and self.grades[tails[i]] == OWN and i > 3:
                    for number, kind, detail in self.near(cut(word, 0, i), OWN, True):
                        if kind != MOVED and not (kind == EXTRA and detail & AT_END):
                            rows += (row, number, tails[i], -1, RUN_ON_EDIT, detail & ~VARIANT)
        return np.array(rows, np.int32).reshape(-1, 6)

    def of_pairs(self, list firsts not None, list seconds not None):
        """What each two words, with a space between them, could have been."""
        if len(firsts) != len(seconds):
            raise ValueError("the lists differ in length")
        cdef uint32_t room[2 * LONGEST]
        cdef int32_t head, tail
        cdef Py_ssize_t row
        cdef int gap, i, kind
        cdef Word word, meant
        cdef list rows = []
        for row in range(len(firsts)):
            gap = copied(firsts[row] or "", room).size
            word = Word(&room[0], gap + copied(seconds[row] or "", room + gap).size)
            if not 0 < gap < word.size:
                continue
            if (head := self.find(word, ALONE)) >= 0:
                rows += (row, head, -1, -1, SPLIT, VARIANT * (2 < gap < word.size - 2))
            for number, kind, _ in self.near(word, ALONE, False):
                meant = self.word(number)
                if kind == MISSING and same(meant.at, room, gap):
                    if same(meant.at + gap + 1, room + gap, word.size - gap):
                        rows += (row, number, -1, -1, SPLIT_LETTER, 0)
            for i in range(gap - 1, gap + 2, 2):
                if 0 < i < word.size and (head := self.find(cut(word, 0, i), PART)) >= 0:
                    if (tail := self.find(cut(word, i, word.size), PART)) >= 0:
                        rows += (row, head, tail, -1, SHIFTED, 0)
            if gap == 1 and (tail := self.find(cut(word, 1, word.size), ALONE)) >= 0:
                rows += (row, tail, -1, -1, STRAY, 0)
        return np.array(rows, np.int32).reshape(-1, 6)
