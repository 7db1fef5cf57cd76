# The features of what was typed, of a candidate, and of the edit between them.

cdef enum:
    MOST_REPEATS = 4  # more would let a habitual error pass for a word


cdef inline Form* meant_word(Forms forms, const Option* option) noexcept nogil:
    return option.candidate.parts[0] if option.candidate.count else forms.nothing


cdef inline ByModel gained(Fit typed, Fit meant) noexcept nogil:
    return ByModel(meant.word - typed.word, meant.group - typed.group, meant.mixed - typed.mixed)


cdef inline Three reaches(const Fit* fits, int order) noexcept nogil:
    return Three(fits[0].order >= order, fits[1].order >= order, fits[2].order >= order)


cdef void context_features(const Fit* typed, const Fit* meant, ContextFeatures* row) noexcept nogil:
    row.gain = Gains(gained(typed[0], meant[0]), gained(typed[1], meant[1]), gained(typed[2], meant[2]))
    row.typed_fit = Three(typed[0].mixed, typed[1].mixed, typed[2].mixed)
    row.typed_bigram, row.typed_trigram = reaches(typed, 2), reaches(typed, 3)
    row.meant_bigram, row.meant_trigram = reaches(meant, 2), reaches(meant, 3)
    row.at_break = typed[1].order == 0


cdef inline float surprise(Reading text, int count, float frequency) noexcept nogil:
    """How much likelier a word becomes when nearby words are mixed into the model as a cache."""
    if not count:
        return 0
    return log1pf(<float>0.1 * count / (text.window_end - text.window_start + 50) / expf(max(frequency, -16)))


cdef void candidate_features(Reading text, const Option* option, int nearest, CandidateFeatures* row) noexcept nogil:
    cdef const Candidate* candidate = option.candidate
    cdef const Form* first = meant_word(text.forms, option)
    cdef int typed_length = key(option.typed).size, length = max(candidate.count - 1, 0), nearby, i
    row.frequency = first.standing[GENERAL].frequency * (not candidate.count)
    row.name = False
    row.listed = candidate.count > 0
    for i in range(candidate.count):
        length += candidate.parts[i].spelling.size
        row.frequency += candidate.parts[i].standing[GENERAL].frequency
        row.name = row.name or candidate.parts[i].shape != LOWER
        row.listed = row.listed and candidate.parts[i].standing[GENERAL].listed
    row.nearest, row.phrase_beside_one_edit = nearest, candidate.count > 1 and nearest == 1
    row.score, row.likeness, row.rank = candidate.score, candidate.likeness, log1pf(candidate.rank)
    row.distance, row.distance_share = candidate.distance, <float>candidate.distance / typed_length
    row.same_sound, row.plural = candidate.detail & SAME_SOUND != 0, candidate.detail & PLURAL != 0
    row.same_start, row.same_end = candidate.detail & SAME_START != 0, candidate.detail & SAME_END != 0
    row.apostrophe, row.swap = candidate.detail & APOSTROPHE_ONLY != 0, candidate.slip == SWAPPED
    row.same, row.one_edit, row.nothing = candidate.slip == SAME, is_one_edit(candidate.slip), candidate.slip == NOTHING
    row.two_words, row.more_words, row.joins = candidate.count == 2, candidate.count > 2, option.width == 2
    row.longer, row.shorter = length > typed_length, length < typed_length
    nearby = min(text.near(first), <int>MOST_REPEATS) if candidate.count == 1 and row.listed else 0
    row.nearby, row.surprise = log1pf(nearby), surprise(text, nearby, row.frequency)
    row.window = logf(text.window_end - text.window_start)


cdef int typed_features(Reading text, const Option* option, TypedFeatures* row) except -1 nogil:
    cdef const Form* typed = option.typed
    cdef int site = option.site, flags = text.flags(site), nearby = clipped_count(text.near(typed) - 1), i
    row.zipf, row.frequency = text.forms.look_up(option.typed).zipf, typed.standing[GENERAL].frequency
    row.listed, row.length = typed.standing[GENERAL].listed, logf(key(typed).size)
    row.upper, row.capital, row.namelike = typed.shape == UPPER, typed.shape != LOWER, text.is_namelike(site)
    row.initial, row.hyphenated, row.quoted = flags & INITIAL != 0, flags & HYPHENATED != 0, flags & QUOTED != 0
    row.nearby, row.surprise = log1pf(nearby), surprise(text, nearby, row.frequency)
    row.name_before, row.name_after = text.is_namelike(site - 1), text.is_namelike(site + 1)
    row.strange_before, row.strange_after = text.is_strange(site - 1), text.is_strange(site + 1)
    row.strangers = 0
    for i in range(max(site - 3, 1), min(site + 4, text.count)):
        row.strangers += text.is_strange(i)
    return 0


cdef inline int clipped_count(int count) noexcept nogil:
    return min(max(count, 0), <int>MOST_REPEATS)


cdef int edit_features(Reading text, const Option* option, EditFeatures* row) except -1 nogil:
    cdef const Candidate* candidate = option.candidate
    cdef int slip = candidate.slip, after = option.first + option.width, i
    row.replaced, row.extra, row.missing = slip == REPLACED, slip == EXTRA, slip == MISSING
    row.run_on, row.run_on_letter, row.run_on_edit = slip == RUN_ON, slip == RUN_ON_LETTER, slip == RUN_ON_EDIT
    row.split, row.split_letter, row.shifted = slip == SPLIT, slip == SPLIT_LETTER, slip == SHIFTED
    row.stray, row.repeated, row.lookalike = slip == STRAY, slip == REPEATED, slip == LOOKALIKE
    row.doubled, row.vowel = candidate.detail & DOUBLED != 0, candidate.detail & VOWEL != 0
    row.last_letter = not traits(letter(key(option.typed), key(option.typed).size - 1)) & LETTER or (
        candidate.count == 1 and candidate.place >= key(option.typed).size - 1
    )
    row.cost, row.strength = min(candidate.cost / <float>8, 20), max(candidate.strength, -25)
    row.from_terms, row.from_text = candidate.origin == TERMS, candidate.origin == DOCUMENT
    row.gain, row.small_gain = clipped(option.gain, -12, 30), clipped(option.gain, 0, 10)
    row.meant_fit = max(option.meant_fits[0].mixed, -25)
    row.shortest_part, row.rarest_part = 12, 0
    for i in range(candidate.count):
        row.shortest_part = min(row.shortest_part, key(candidate.parts[i]).size)
        row.rarest_part = min(row.rarest_part, candidate.parts[i].standing[GENERAL].frequency)
    row.both_common = min(row.rarest_part, option.typed.standing[GENERAL].frequency) > -8.5
    row.typed_disagrees = disagrees(text, option.typed, after)
    row.meant_disagrees = candidate.count and disagrees(text, candidate.parts[candidate.count - 1], after)
    # A noun follows your, whose and its, and seldom the contractions that sound the same.
    cdef int apostrophes = holds(key(meant_word(text.forms, option)), c"'") - holds(key(option.typed), c"'")
    row.contracts, row.expands, row.noun_after = apostrophes > 0, apostrophes < 0, nouniness(text, after)
    row.noun_after_contracted, row.noun_after_expanded = row.noun_after * row.contracts, row.noun_after * row.expands
    return 0


cdef float nouniness(Reading text, int i) noexcept nogil:
    """By how many nats an article makes a token likelier, by the class model."""
    cdef const Standing* standing = &text.at[i].standing[GENERAL]
    if not text.forms.articles[0] or text.is_break(i):
        return 0
    return clipped(
        class_log(text.forms.models[GENERAL], START, text.forms.articles[0].standing[GENERAL].id,
        standing.id) - standing.base, -5, 3
    )
