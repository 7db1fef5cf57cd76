# The kinds of mistake in a domain's short lines.

cdef float COMMON_IN_DOMAIN = -7.5  # the log frequency from which a word in its usual place is trusted
cdef float ATTESTED = 1.5  # the Zipf frequency from which an unlisted word may be a variant spelling


cdef int domain_word(Options options, int i) except -1 nogil:
    cdef Form* typed = options.text.at[i]
    cdef const Candidate* candidates
    cdef int count, k
    options.text.gains_in(OWN)
    if typed.shape != LOWER and key(typed).size == 1:
        return 0  # vitamin B
    if options.lines.is_known(i):
        if (
            not (options.lines.is_usual(i) and options.lines.is_usual(i + 1)
            and typed.standing[OWN].base > COMMON_IN_DOMAIN)
        ):
            wrong_word(options, i, options.screen.least_gain)
        return 0
    candidates = candidates_of(options.forms, typed, OWN, &count, True)
    for k in range(count):
        options.fetch(i, candidates + k)
    for k in range(count):
        if options.screen.mode == QUERY_WORDS:
            if candidates[k].slip != SAME and candidates[k].distance <= 2 + key(typed).size // 6:
                options.add(i, 1, i, candidates + k, -2)
        elif is_offered(options.forms, typed, candidates + k):
            options.add(i, 1, i, candidates + k, 0 if candidates[k].slip != FAR else 3)
    return 0


cdef bint is_offered(Forms forms, Form* typed, const Candidate* candidate) except -1 nogil:
    cdef Form* meant = candidate.parts[0]
    cdef bint attested = forms.look_up(typed).zipf >= ATTESTED
    if candidate.count > 1:
        return not (attested and candidate.slip == RUN_ON and key(meant).size > 2 and key(candidate.parts[1]).size > 2)
    if (
        candidate.slip == SAME or candidate.detail & APOSTROPHE_ONLY
        or (attested and is_style(forms, typed, meant, candidate))
    ):
        return False
    if candidate.slip == FAR and candidate.distance > 1 + key(typed).size // 4:
        return False
    # Almost any short unfamiliar word is one edit from a rare word, or from somebody's name.
    return meant.standing[OWN].listed or (meant.shape == LOWER or forms.language.capitalizes_nouns) and not (
        key(meant).size <= 6 and 0 < forms.look_up(meant).zipf < 2.8
    )


cdef int misplaced_space(Options options, int i) except -1 nogil:
    """In a domain's line, a space that was added, took a letter's place, or crossed a letter."""
    cdef Form** pair = options.text.at + i
    cdef Letters alphabet = options.forms.language.alphabet, word
    cdef uint32_t room[2 * LONGEST_FORM + 1]
    cdef Form* parts[2]
    cdef int gap = key(pair[0]).size, k
    cdef float bar = 2.5 if options.screen.mode == DOMAIN_WORDS else 0
    if not options.text.flags(i + 1) & SPACED:
        return 0
    if gap == 1 and options.lines.is_glued(i) and pair[0].shape == LOWER and pair[1].status != NO_WORD:
        options.add_new(i, 2, i, &pair[1].word, 1, STRAY, bar)
    cdef bint familiar = pair[0].standing[OWN].listed and pair[1].standing[OWN].listed
    if not options.lines.is_checked(i + 1):
        return 0
    if familiar and options.screen.mode == DOMAIN_WORDS and options.lines.is_usual(i + 1):
        if has_bigram(options.forms.models[OWN], pair[0].standing[OWN].id, pair[1].standing[OWN].id):
            return 0
    word = joined(key(pair[0]), key(pair[1]), room)
    # "bread crumbs" is as right as "breadcrumbs".
    if (
        options.screen.mode == QUERY_WORDS
        or not (2 < gap < word.size - 2 and options.lines.is_known(i) and options.lines.is_known(i + 1))
    ):
        if whole := options.forms.part(word, OWN):
            options.add_new(i, 2, i, &whole, 1, SPLIT, bar)
    for k in range(gap - 1, gap + 2, 2):
        if 0 < k < word.size and halves(options.forms, word, k, k, OWN, parts):
            options.add_new(i, 2, i, parts, 2, SHIFTED, bar - 3)
    if not familiar or min(gap, word.size - gap) < 3:
        joined(Letters(&room[0], 0), key(pair[1]), room + gap + 1)
        for k in range(alphabet.size):
            room[gap] = alphabet.at[k]
            if not options.forms.may_be_listed(hash_on(pair[0].word.hash, room + gap, word.size + 1 - gap), OWN):
                continue
            if (whole := options.forms.own_word(Letters(&room[0], word.size + 1))) or (
                not options.lines.is_known(i) or not options.lines.is_known(i + 1)
            ) and (whole := options.forms.part(Letters(&room[0], word.size + 1), GENERAL)):
                options.add_new(i, 2, i, &whole, 1, SPLIT_LETTER, bar)
    return 0
