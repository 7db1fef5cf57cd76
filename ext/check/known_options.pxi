# The kinds of mistake that leave known words: a rival, a wrong article, a doubled word, and a word in two.

cdef float USUAL_PAIR = 3  # two words that go together this well are not halves of one
cdef float LEAST_JOIN_GAIN = 2
# A word that fits its neighbours by this many nats is not looked up. Longer words have fewer rivals.
cdef float GOOD_FIT[11]
GOOD_FIT[:] = [4, 4, 4, 4, 4, 4, 3, 2, 1.25, 0.75, 0]


cdef inline bint fits_badly(Options options, int i) except -1 nogil:
    cdef const float* gains = options.text.gains[GENERAL] or options.text.gains_in(GENERAL)
    return gains[i] + gains[i + 1] < GOOD_FIT[min(key(options.text.at[i]).size, 10)] + options.screen.lenience


cdef inline int fetch_rivals(Options options, int i) except -1 nogil:
    """Start loading what `wrong_word` will read first."""
    cdef const Form* typed = options.text.at[i]
    cdef int line
    fetch_gap(options.forms.models[options.view], options.text.ids[options.view] + i - 2)
    for line in range((typed.rival_counts[options.view] * <int>sizeof(Rival) + 63) // 64):
        prefetch(<const char*>typed.rivals[options.view] + 64 * line)
    return 0


cdef int wrong_word(Options options, int i, float bar) except -1 nogil:
    """The rivals of a known word that fit better by `bar`. The class model alone rules out most."""
    cdef const Model* model = options.forms.models[options.view]
    cdef Form* typed = options.text.at[i]
    cdef int count, kept = 0, left = 0, parts, k
    cdef const Rival* rivals = rivals_of(options.forms, typed, options.view, &count)
    cdef const Rival* hopeful[MOST_RIVALS + 1]
    cdef const int32_t* around = options.text.ids_in(options.view) + i - 2
    cdef int32_t words[6]
    cdef Fit fits[3]
    cdef const Word* own = model.unigrams + typed.standing[options.view].id
    cdef float least = bar + typed.standing[options.view].offset, slack = options.screen.slack, exact
    cdef Gap gap = gap_in(model, around)
    cdef float rough = glance_in(&gap, own.group) + own.emission + least - slack
    for k in range(min(count, <int>MOST_RIVALS)):
        hopeful[kept] = rivals + k
        kept += (rivals[k].second >= 0) | (
            not glance_in(&gap, min(<int>rivals[k].group, model.groups - 1)) + rivals[k].bias < rough
        )
    for k in range(kept):
        if not may_rival(options, typed, hopeful[k]):
            continue
        parts = put_rival(around, hopeful[k], words)
        if parts == 2 and glance(model, words, 2) + hopeful[k].prior < glance(model, around, 1) + least - slack:
            continue
        foresee(model, words, parts)
        hopeful[left] = hopeful[k]
        left += 1
    if not left:
        return 0
    foresee(model, around, 1)
    exact = walk(model, around, 1, fits) + least
    for k in range(left):
        parts = put_rival(around, hopeful[k], words)
        if bar == -INFINITY or walk(model, words, parts, fits) + hopeful[k].prior >= exact:
            options.add(
                i, 1, i, as_candidate(options.forms, options.text.arena, typed, hopeful[k], options.view), -INFINITY
            )
    return 0


cdef inline bint may_rival(Options options, const Form* typed, const Rival* rival) noexcept nogil:
    if not is_in_model(options.forms.models[options.view], rival):
        return False
    if rival.flags & IS_COMPOUND and options.screen.mode == DOMAIN_WORDS:
        return False
    return key(typed).size > 1 or options.view == OWN or rival.first == other_article(options.forms, typed)


cdef inline int put_rival(const int32_t* around, const Rival* rival, int32_t* words) noexcept nogil:
    """The five ids `around` a word, with a rival in its place. Returns how many words that is."""
    cdef int parts = 1 + (rival.second >= 0)
    words[0], words[1], words[2], words[3] = around[0], around[1], rival.first, rival.second
    words[parts + 2], words[parts + 3] = around[3], around[4]
    return parts


cdef inline int32_t other_article(Forms forms, const Form* typed) noexcept nogil:
    return forms.articles[typed.word == forms.articles[0]].standing[GENERAL].id


cdef inline bint is_wrong_article(Reading text, int i) except -1 nogil:
    return text.forms.is_article(text.at[i]) and not text.is_namelike(i) and disagrees(text, text.at[i], i + 1)


cdef bint disagrees(Reading text, const Form* form, int following) except -1 nogil:
    """Whether a word is the article that the token which follows does not take."""
    if not text.forms.is_article(form) or not text.flags(following) & (SPACED | WRAPPED):
        return False
    return text.forms.article_before(text.at[following]) == (form.word == text.forms.articles[0])


cdef inline int doubled_word(Options options, int i) except -1 nogil:
    cdef Form* second = options.text.at[i + 1]
    if second.word == options.text.at[i].word and second.status == KNOWN and second.shape == LOWER:
        if (
            options.text.flags(i + 1) & (SPACED | WRAPPED)
            and not (options.text.flags(i) | options.text.flags(i + 1)) & HYPHENATED
        ):
            if options.screen.is_open and not options.text.is_namelike(i):
                options.add_new(i, 2, i + 1, &second, 1, REPEATED, -INFINITY)
    return 0


cdef inline bint may_be_half(Reading text, int i) noexcept nogil:
    cdef const Form* form = text.at[i]
    return not text.tokens[i].flags & (HYPHENATED | GUARDED | CUT) and (
        form.status == KNOWN or form.status == UNKNOWN or (form.status == ODD and key(form).size == 1)
    )


cdef inline int split_word(Options options, int i) except -1 nogil:
    """Two tokens that were meant as one word. If either is unknown, that is a non-word error."""
    cdef Form** pair = options.text.at + i
    cdef bint unknown = pair[0].status == UNKNOWN or pair[1].status == UNKNOWN
    cdef uint32_t room[2 * LONGEST_FORM]
    cdef Form* whole
    if options.screen.mode == (REAL_WORDS if unknown else NONWORDS) or not options.text.tokens[i + 1].flags & SPACED:
        return 0
    if pair[1].shape != LOWER or not may_be_half(options.text, i) or not may_be_half(options.text, i + 1):
        return 0
    if pair[1].status != UNKNOWN and options.text.gains_in(GENERAL)[i + 1] >= USUAL_PAIR:
        return 0
    if unknown and not is_weighed(options, i) and not is_weighed(options, i + 1):
        return 0
    if not options.forms.may_be_listed(hash_on(pair[0].word.hash, key(pair[1]).at, key(pair[1]).size), GENERAL):
        return 0
    if whole := options.forms.part(joined(key(pair[0]), key(pair[1]), room), GENERAL):
        options.add_new(
            i, 2, i + (unknown and not is_weighed(options, i)), &whole, 1,
            SPLIT, -INFINITY if unknown else LEAST_JOIN_GAIN
        )
    return 0
