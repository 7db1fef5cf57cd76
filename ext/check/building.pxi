# How an unknown word could be built from known ones: by a prefix, a suffix, both, or two words.

cdef enum:
    SHORTEST_STEM = 3


cdef float stem_zipf(Forms forms, Letters stem) except -1 nogil:
    """How common a stem is, counting at least 1 for any right word, and 0 for none."""
    cdef Form* word = forms.listed(stem, GENERAL) if stem.size >= SHORTEST_STEM else NULL
    if not word or not (forms.status(word) == KNOWN or forms.look_up(word).background.lists & ACCEPTED):
        return 0
    return max(word.standing[GENERAL].frequency / LOG_10 + 9, 1)


cdef inline Letters unsuffixed(Letters word, const Letters* rule, uint32_t* room) noexcept nogil:
    """The stem by one suffix's rule, or no letters."""
    cdef int kept = word.size - rule[0].size
    if kept < SHORTEST_STEM - 1 or not same(cut(word, kept, word.size), rule[0]):
        return Letters(&room[0], 0)
    return joined(cut(word, 0, kept), rule[1], room)


cdef float best_suffixed(Forms forms, Letters word, int* length) except -1 nogil:
    cdef uint32_t room[LONGEST_FORM + LONGEST]
    cdef float best = 0, zipf
    cdef Letters stem
    cdef int i
    for i in range(forms.language.suffix_count):
        stem = unsuffixed(word, forms.language.suffixes + 2 * i, room)
        zipf = stem_zipf(forms, stem)
        if not zipf and stem.size > SHORTEST_STEM and stem.at[stem.size - 1] == stem.at[stem.size - 2]:
            zipf = stem_zipf(forms, cut(stem, 0, stem.size - 1))  # mappable
        if zipf > best:
            best, length[0] = zipf, forms.language.suffixes[2 * i].size
    return best


cdef const Build* build_of(Forms forms, Form* form) except NULL nogil:
    cdef Letters word = key(form), prefix, rest
    cdef Build* build = form.word.build
    cdef float zipf
    cdef int i, unused
    if build:
        return build
    build = <Build*>forms.arena.zeros(sizeof(Build))
    spell(forms.letter_counts(), word, build)
    build.suffixed = best_suffixed(forms, word, &build.suffix)
    for i in range(forms.language.prefix_count):
        prefix = forms.language.prefixes[i]
        if word.size > prefix.size and same(cut(word, 0, prefix.size), prefix):
            rest = cut(word, prefix.size, word.size)
            if (zipf := stem_zipf(forms, rest)) > build.prefixed:
                build.prefixed, build.prefix = zipf, prefix.size
            build.affixed = max(build.affixed, best_suffixed(forms, rest, &unused))
    for i in range(SHORTEST_STEM, word.size - SHORTEST_STEM + 1):
        if zipf := stem_zipf(forms, cut(word, 0, i)):
            build.compound = max(build.compound, min(zipf, stem_zipf(forms, cut(word, i, word.size))))
    form.word.build = build
    return build
