# The features that say whether an unknown word is right: its lists, its letters, and what it is made of.

cdef int word_features(Reading text, const Option* option, WordFeatures* row) except -1 nogil:
    cdef const Form* word = text.forms.look_up(option.typed)
    cdef const Build* build = build_of(text.forms, option.typed)
    cdef const Form* other
    cdef int lists = word.background.lists, side, i
    row.rare_list = lists & RARE_LIST != 0
    row.rarer_list = lists & RARER_LIST != 0
    row.rarest_list = lists & RAREST_LIST != 0
    row.technical_list, row.name_list, row.attested = lists & TECHNICAL_LIST != 0, lists & NAME_LIST != 0, word.zipf > 0
    row.manuals, row.code = log1pf(word.background.manuals), log1pf(word.background.code)
    row.foreign, row.accented = foreignness(word), not is_ascii(word.spelling)
    row.foreign_around = row.name_around = 0
    for side in range(-1, 2, 2):
        i = option.site + side
        while abs(i - option.site) <= 3 and not text.is_break(i):
            if text.at[i].status != NO_WORD:
                other = text.forms.look_up(text.at[i])
                row.foreign_around += min(foreignness(other), 2) * (text.at[i].shape == LOWER)
                row.name_around += (
                    abs(i - option.site) == 1 and text.at[i].shape != LOWER
                    and text.forms.status(text.at[i].word) != KNOWN
                )
            i += side
    row.letters, row.least_letter = build.letters, build.least_letter
    row.is_prefixed = build.prefixed > 0
    row.prefixed = build.prefixed
    row.is_suffixed = build.suffixed > 0
    row.suffixed = build.suffixed
    row.affixed, row.is_compound, row.compound = build.affixed, build.compound > 0, build.compound
    row.stem_uses = log1pf(min(stem_uses(text, word.spelling), 12))
    return 0


cdef inline float foreignness(const Form* word) noexcept nogil:
    """By how many powers of ten a word is commoner in another language."""
    return max(word.background.foreign / <float>32 - word.zipf, 0)


cdef int stem_uses(Reading text, Letters word) except -1 nogil:
    """How often the text has an unknown stem of the word, or the word with a suffix, in its prose or its code."""
    cdef uint32_t room[LONGEST_FORM + LONGEST]
    cdef const Letters* rule
    cdef Letters stem
    cdef Form* form
    cdef int uses = 0, i
    for i in range(text.forms.language.suffix_count):
        rule = text.forms.language.suffixes + 2 * i
        stem = unsuffixed(word, rule, room)
        if stem.size >= SHORTEST_STEM and not stem_zipf(text.forms, stem):
            uses += text.uses(text.forms.seen(stem)) + uses_in_code(text, stem)
        if (
            i < 3 and text.uses(form := text.forms.seen(joined(word, rule[0], room)))
            and text.forms.status(form) != KNOWN
        ):
            uses += text.uses(form)
    return uses


cdef int affix_features(Forms forms, const Option* option, WordFeatures* row) except -1 nogil:
    """A candidate that only swaps an affix for another is weak evidence; one that mends the joint is strong."""
    cdef const Candidate* candidate = option.candidate
    cdef const Build* build = build_of(forms, option.typed)
    cdef Form* meant = meant_word(forms, option)
    cdef int joint = key(option.typed).size - build.suffix
    cdef bint single = candidate.count == 1 and option.width == 1
    cdef Build own
    spell(forms.letter_counts(), key(meant), &own)
    row.letters_behind = (own.letters - build.letters) * single
    row.zipf_behind = meant.standing[GENERAL].frequency / LOG_10 + 9 - option.typed.word.zipf
    row.edit_in_prefix = single and candidate.place < build.prefix
    row.edit_at_suffix = (
        single and build.suffix and joint - 1 <= candidate.place <= joint and candidate.detail & SAME_END != 0
    )
    row.edit_in_suffix = single and build.suffix and candidate.place >= joint and not row.edit_at_suffix
    return 0
