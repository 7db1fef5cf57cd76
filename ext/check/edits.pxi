# The one classifier of the difference between two words.

ctypedef struct Orthography:  # the little that the pass needs of a language; simsearch/languages/base.py explains it
    Letters vowels, plural, alphabet
    Letters lookalikes  # pairs of a digit and a letter
    Letters* prefixes
    Letters* suffixes  # pairs of a suffix and what it took the place of
    int prefix_count, suffix_count
    bint capitalizes_nouns, has_accents


cdef inline bint holds(Letters letters, uint32_t c) noexcept nogil:
    cdef int i
    for i in range(letters.size):
        if letters.at[i] == c:
            return True
    return False


cdef void classify(const Orthography* language, Letters typed, Letters meant, Candidate* out) noexcept nogil:
    """Set the slip, its detail and its place, from two keys."""
    cdef int start = 0, i = typed.size, j = meant.size
    while start < i and start < j and typed.at[start] == meant.at[start]:
        start += 1
    while start < i and start < j and typed.at[i - 1] == meant.at[j - 1]:
        i -= 1
        j -= 1
    cdef uint32_t a = letter(typed, start), b = letter(meant, start), odd = a if i > j else b
    out.slip, out.place = FAR, min(start, 255)
    out.detail = SAME_START * (start > 0) | SAME_END * (i < typed.size)
    if i == start and j == start:
        out.slip, out.detail = SAME, SAME_START | SAME_END
    elif i - start + j - start == 1:
        out.slip = EXTRA if i > j else MISSING
        out.detail |= DOUBLED * (odd == letter(typed, start - 1)) | VOWEL * holds(language.vowels, odd)
        out.detail |= APOSTROPHE_ONLY * (odd == c"'") | PLURAL * (i == typed.size and holds(language.plural, odd))
    elif i == j == start + 1:
        out.slip = REPLACED
        out.detail |= VOWEL * (holds(language.vowels, a) and holds(language.vowels, b))
    elif i == j == start + 2 and a == meant.at[start + 1] and b == typed.at[start + 1]:
        out.slip = SWAPPED


cdef Letters kept(Arena arena, str text) except *:
    cdef uint32_t* room = <uint32_t*>arena.take(4 * len(text) + 4)
    cdef Py_ssize_t i
    for i in range(len(text)):
        room[i] = text[i]
    return Letters(&room[0], len(text))


cdef Letters* all_kept(Arena arena, list texts) except NULL:
    cdef Letters* room = <Letters*>arena.take((len(texts) + 1) * sizeof(Letters))
    cdef Py_ssize_t i
    for i in range(len(texts)):
        room[i] = kept(arena, texts[i])
    return room


def slip_between(str typed not None, str meant not None):
    """The slip that makes one key of another."""
    cdef Arena arena = Arena()
    cdef Orthography language
    cdef Candidate candidate
    memset(&language, 0, sizeof(language))
    classify(&language, kept(arena, typed), kept(arena, meant), &candidate)
    return candidate.slip
