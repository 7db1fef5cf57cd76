# The kinds of mistake that make an unknown word.

cdef inline bint is_weighed(Options options, int i) except -1 nogil:
    """Whether a token is an unknown word that is neither accepted nor plainly a name."""
    cdef Form* form = options.text.at[i]
    cdef int lists
    if not options.text.is_checked_unknown(i):
        return False
    if options.screen.mode == QUERY_WORDS and options.forms.is_in_lexicon(form):
        return False  # people type london
    if options.screen.is_open:
        lists = options.forms.look_up(form).background.lists
        if lists & ACCEPTED or not options.text.is_namelike(i):
            return not lists & ACCEPTED
        return not lists & NAME_LIST and form.word.as_name < COINED
    if not options.text.is_namelike(i):
        return True
    options.text.slide(i)
    return not form.standing[GENERAL].listed and not (
        form.shape == CAPITALIZED and (
            is_title(options.text, i - 1) or is_title(options.text, i + 1) or form.word.near > 1
        )
    )


cdef inline bint is_title(Reading text, int i) noexcept nogil:
    return text.at[i].shape == CAPITALIZED and text.is_namelike(i)


cdef int unknown_word(Options options, int i) except -1 nogil:
    cdef int count, before = options.count, k
    cdef bint may_be_name = options.screen.is_open and options.text.is_namelike(i)
    cdef const Candidate* candidates = candidates_of(
        options.forms, options.text.at[i], GENERAL, &count, not may_be_name
    )
    options.text.fetch_fit(options.view, i, 1, options.text.at + i, 1)
    for k in range(count):
        if not may_be_name or is_close(candidates + k, key(options.text.at[i]).size):
            options.fetch(i, candidates + k)
    for k in range(count):
        if not may_be_name or is_close(candidates + k, key(options.text.at[i]).size):
            options.add(i, 1, i, candidates + k, -INFINITY)
    if options.screen.is_open:
        coined_word(options, i, candidates, count)
    if options.count == before and not may_be_name:
        options.add(i, 1, i, &NO_CANDIDATE, -INFINITY)
    return 0


cdef inline bint is_close(const Candidate* candidate, int length) noexcept nogil:
    """Whether a word that may be a name is near enough to a candidate to be doubted."""
    return candidate.count == 1 and candidate.score > -4 and (
        candidate.distance <= 1 or (length >= 7 and candidate.distance == 2 and candidate.detail & SAME_SOUND)
    )


cdef int coined_word(Options options, int i, const Candidate* others, int count) except -1 nogil:
    """An unknown word may be a slip for one that the text itself uses far more."""
    cdef Form* typed = options.text.at[i]
    cdef Form* coined
    cdef Candidate edit
    cdef Option* option
    cdef int j, k
    options.text.survey()
    for j in range(options.text.coinage_count if key(typed).size > 4 else 0):
        coined = options.text.coinages[j]
        if coined.word.uses < COINED * typed.word.uses or abs(key(coined).size - key(typed).size) > 1:
            continue
        classify(&options.forms.language, key(typed), key(coined), &edit)
        k = 0
        while k < count and others[k].parts[0].word != coined.word:
            k += 1
        if is_one_edit(edit.slip) and not edit.detail & (PLURAL | APOSTROPHE_ONLY) and k == count:
            coined = coined if coined.word.as_name > 1 else coined.word
            option = options.add_new(i, 1, i, &coined, 1, edit.slip, -INFINITY)
            mutable = <Candidate*>option.candidate
            mutable.detail, mutable.place, mutable.origin, mutable.distance = edit.detail, edit.place, DOCUMENT, 1
    return 0


cdef int digits_for_letters(Options options, int i) except -1 nogil:
    cdef const Token* token = options.text.tokens + i
    cdef uint32_t room[LONGEST]
    cdef int digits = 0, k
    cdef Form* typed
    cdef Shelf shelf
    for k in range(token.size):
        room[k] = lowered(token.letters[k])
        digits += traits(room[k]) & NUMERAL != 0
    if digits > 2 or token.size - digits < 3:
        return 0
    shelf.count = 0
    add_lookalikes(options.forms, options.text.arena, room, token.size, 0, &shelf)
    if shelf.count:
        typed = options.forms.of(Letters(token.letters, token.size))
        candidates = stored(options.text.arena, &shelf)
        for k in range(shelf.count if options.forms.status(typed) != PERSONAL else 0):
            options.add(i, 1, i, candidates + k, -INFINITY).typed = typed
    return 0
