# What a known word is confused with: the words one edit away, those that sound the same, and itself as two.
# That never changes, so for the shipped language it is worked out in advance.

cdef enum:
    MOST_RIVALS = 48 + LONGEST * 2

cdef float RARER = 6  # nats by which a rival may be rarer than the word
cdef float ANY_LETTER = -2  # nats against a wrong or extra letter in a domain's word, since it could be any
cdef float CONTRACTION_PRIOR = 3  # for your and you're, which writers confuse far more than other pairs
cdef int ASKED[10]  # entries asked for, by a word's length: long words have few neighbours
ASKED[:] = [48, 48, 48, 48, 48, 32, 20, 12, 8, 6]


cdef int search_rivals(Forms forms, Form* typed, int view, Rival* rivals) except -1 with gil:
    source = forms.words.own if view == OWN else forms.words.base
    cdef bint by_case = forms.language.capitalizes_nouns and view == GENERAL
    cdef bytes records = source.best(spelt(typed if by_case else typed.word), ASKED[min(key(typed).size, 9)])
    cdef const Measures* found = <const Measures*><char*>records
    cdef Candidate candidate
    cdef Form* meant
    cdef const Model* model = forms.models[view]
    cdef int count = 0, rank = 0, i
    cdef int32_t id
    cdef float prior
    for i in range(<int>(len(records) // sizeof(Measures))):
        if found[i].counts[1] > 1 and (view == OWN or not sounds_same(found + i)):
            rank += 1
            continue
        meant = forms.named(source.word(found[i].id))
        classify(&forms.language, key(typed), key(meant), &candidate)
        rank += candidate.slip != SAME
        if candidate.slip == SAME or not meant.standing[view].listed or (meant.shape != LOWER and not by_case):
            continue
        if view == OWN:
            if not is_one_edit(candidate.slip) or is_style(forms, typed, meant, &candidate):
                continue
            prior = ANY_LETTER * (candidate.slip in (REPLACED, EXTRA))
        elif (
            meant.standing[view].frequency < typed.standing[view].frequency - RARER or forms.are_variants(typed, meant)
        ):
            continue
        else:
            prior = CONTRACTION_PRIOR * is_contraction(typed, meant, found + i)
        id = meant.standing[view].id
        rivals[count] = Rival(
            id, -1, prior, prior + model.unigrams[id].emission,
            max(found[i].score, LOWEST_SCORE), max(likeness_of(found + i), LOWEST_SCORE), rank, found[i].counts[0],
            model.unigrams[id].group, SAME_SOUND * sounds_same(found + i) | HAS_CAPITAL * (meant.shape != LOWER),
        )
        count += 1
    return count


cdef inline bint is_contraction(const Form* typed, const Form* meant, const Measures* measures) noexcept nogil:
    """Whether two common words sound the same, and just one of them has an apostrophe."""
    if min(typed.standing[GENERAL].frequency, meant.standing[GENERAL].frequency) < -10.5:
        return False
    return sounds_same(measures) and holds(key(typed), c"'") != holds(key(meant), c"'")


cdef bint is_style(Forms forms, Form* typed, Form* meant, const Candidate* candidate) except -1 nogil:
    """Whether two spellings differ as right ones do: by an apostrophe, a plural or a region."""
    if candidate.detail & APOSTROPHE_ONLY or (candidate.detail & PLURAL and not candidate.detail & DOUBLED):
        return candidate.place > 1
    return forms.are_variants(typed, meant)


cdef int split_rivals(Forms forms, Letters word, int view, Rival* rivals) except -1 nogil:
    """The ways to read a known word as two that the model has seen together."""
    cdef Form* parts[2]
    cdef int count = 0, i, gap
    for i in range(1, min(word.size, <int>LONGEST) - (view == GENERAL)):
        for gap in range(1 + (view == OWN and i < word.size - 1)):
            if (
                halves(forms, word, i, i + gap, view, parts) and parts[0].standing[view].listed
                and parts[1].standing[view].listed
            ):
                if has_bigram(forms.models[view], parts[0].standing[view].id, parts[1].standing[view].id):
                    rivals[count] = Rival(
                        parts[0].standing[view].id, parts[1].standing[view].id, ANY_LETTER * gap, 0, 0,
                        0, 0, 0, 0, IS_COMPOUND * (not gap and 2 < i < word.size - 2)
                    )
                    count += 1
    return count


cdef const Rival* rivals_of(Forms forms, Form* typed, int view, int* count) except NULL nogil:
    cdef Rival rivals[MOST_RIVALS]
    cdef size_t size
    if typed.rival_counts[view] < 0:
        count[0] = search_rivals(forms, typed, view, rivals)
        count[0] += split_rivals(forms, key(typed), view, rivals + count[0])
        size = count[0] * sizeof(Rival)
        typed.rivals[view] = <const Rival*>memcpy(forms.arena.take(size + 1), rivals, size)
        typed.rival_counts[view] = count[0]
    count[0] = typed.rival_counts[view]
    return typed.rivals[view]


cdef inline bint is_in_model(const Model* model, const Rival* rival) noexcept nogil:
    return 0 <= rival.first < model.size and rival.second < model.size


cdef const Candidate* as_candidate(
    Forms forms, Arena arena, Form* typed, const Rival* rival, int view
) except NULL nogil:
    cdef Candidate* candidate = <Candidate*>arena.zeros(sizeof(Candidate) + 2 * sizeof(Form*))
    cdef Form** parts = <Form**>(candidate + 1)
    candidate.parts, candidate.count, parts[0] = parts, 1, forms.of_id(view, rival.first)
    if rival.second >= 0:
        parts[1] = forms.of_id(view, rival.second)
        candidate.count = 2
        candidate.slip = RUN_ON if key(parts[0]).size + key(parts[1]).size == key(typed).size else RUN_ON_LETTER
        parts[0], parts[1] = forms.part(key(parts[0]), view) or parts[0], forms.part(key(parts[1]), view) or parts[1]
        return candidate
    classify(&forms.language, key(typed), key(parts[0]), candidate)
    if rival.flags & HAS_CAPITAL:
        with gil:
            parts[0] = forms.named(spelt(parts[0]).capitalize())
    candidate.detail |= rival.flags & SAME_SOUND
    candidate.origin = TERMS if view == OWN else LEXICON
    candidate.rank, candidate.cost, candidate.distance = rival.rank, rival.cost, 1 if is_one_edit(candidate.slip) else 2
    candidate.score, candidate.likeness, candidate.strength = rival.score, rival.likeness, rival.likeness
    return candidate
