# The changes that are worth weighing: one function for each kind of mistake. Start at `list_options`.

cpdef enum:  # a mode: which of them a method looks for
    NONWORDS
    REAL_WORDS
    DOMAIN_WORDS
    QUERY_WORDS  # all of those, in a few words that are no sentence
    EVERY_RIVAL  # of each uncommon word, whether it fits or not

cdef float USUAL_PAIR = 3  # two words that go together this well are not halves of one
cdef float LEAST_JOIN_GAIN = 2
cdef float COMMON_IN_DOMAIN = -7.5  # the log frequency from which a word in its usual place is trusted
cdef float ATTESTED = 1.5  # the Zipf frequency from which an unlisted word may be a variant spelling
cdef float COMMONEST_SUBJECT = 5.9  # the Zipf frequency above which a word has no subject
COMMONEST = COMMONEST_SUBJECT
# A word that fits its neighbours by this many nats is not looked up. Longer words have fewer rivals.
cdef float GOOD_FIT[11]
GOOD_FIT[:] = [4, 4, 4, 4, 4, 4, 3, 2, 1.25, 0.75, 0]
cdef Candidate NO_CANDIDATE
NO_CANDIDATE.slip = NOTHING


ctypedef struct Screen:
    int mode
    bint is_open  # whether unknown words may be right, so that names are weighed and accepted words are not
    float least_gain  # nats by which a rival must fit better
    float slack  # by which the class model alone may miss that
    float lenience  # added to GOOD_FIT


@cython.final
cdef class Options:
    """Those of one method in one text, in the order of their first tokens."""

    cdef Reading text
    cdef Forms forms
    cdef Lines lines  # None without a domain
    cdef Screen screen
    cdef int view
    cdef Option* items
    cdef int count, room, groups
    cdef int reach  # the end of the last group's tokens

    def __cinit__(self, Reading text not None, Lines lines):
        self.text, self.forms, self.lines = text, text.forms, lines

    def __dealloc__(self):
        free(self.items)

    cdef Option* add(self, int first, int width, int site, const Candidate* candidate, float bar) except? NULL nogil:
        """Keep an option if it fits better than what was typed by `bar` nats."""
        cdef Option* option
        if self.count == self.room:
            if not (option := <Option*>realloc(self.items, (2 * <size_t>self.room + 64) * sizeof(Option))):
                with gil:
                    raise MemoryError
            self.items, self.room = option, 2 * self.room + 64
        option = self.items + self.count
        option.first, option.width, option.site = first, width, site
        option.typed, option.candidate, option.gain = self.text.at[site], candidate, 0
        if self.screen.mode != EVERY_RIVAL:
            if self.count and (option - 1).first == first and (option - 1).width == width:
                option.typed_fits = (option - 1).typed_fits
            else:
                self.text.fit(self.view, first, width, self.text.at + first, width, option.typed_fits)
            option.gain = fit_candidate(self.text, self.view, option, option.meant_fits) - total(option.typed_fits)
            if option.gain < bar:
                return NULL
        self.groups += first >= self.reach
        option.group, self.reach = self.groups - 1, max(self.reach, first + width)
        self.count += 1
        return option

    cdef Option* add_new(self, int first, int width, int site, Form** parts, int count, int slip, float bar) except? NULL nogil:
        cdef Shelf shelf
        shelf.count = 0
        shelve(self.text.arena, &shelf, parts, count, slip)
        return self.add(first, width, site, stored(self.text.arena, &shelf), bar)


cdef inline float total(const Fit* fits) noexcept nogil:
    return fits[0].mixed + fits[1].mixed + fits[2].mixed


cdef inline float fit_candidate(Reading text, int view, const Option* option, Fit* fits) except? -1 nogil:
    if not option.candidate.count:
        return text.fit(view, option.first, option.width, &text.forms.nothing, 1, fits)
    return text.fit(view, option.first, option.width, option.candidate.parts, option.candidate.count, fits)


cdef int list_options(Options options, Screen screen) except -1 nogil:
    cdef int i
    cdef bint in_domain = screen.mode == DOMAIN_WORDS or (screen.mode == QUERY_WORDS and options.lines is not None)
    options.screen, options.view = screen, OWN if in_domain else GENERAL
    options.count = options.groups = options.reach = 0
    if screen.mode == QUERY_WORDS:
        options.text.take_as_fragment()
    if in_domain:
        options.lines.read()
    for i in range(1, options.text.count - 1):
        if in_domain:
            if not options.lines.of[i].remembered and options.lines.is_checked(i):
                domain_word(options, i)
                misplaced_space(options, i)
        elif screen.mode == EVERY_RIVAL:
            if options.text.is_checked_known(i) and 0 < options.forms.look_up(options.text.at[i]).zipf < COMMONEST_SUBJECT:
                wrong_word(options, i, -INFINITY)
        else:
            if screen.mode != REAL_WORDS:
                nonword(options, i)
            if screen.mode != NONWORDS:
                real_word(options, i)
            split_word(options, i)
            if screen.mode == REAL_WORDS:
                doubled_word(options, i)
    return 0


cdef inline int nonword(Options options, int i) except -1 nogil:
    if is_weighed(options, i):
        unknown_word(options, i)
    elif options.text.tokens[i].flags & ALPHANUMERIC and options.screen.is_open:
        digits_for_letters(options, i)
    return 0


cdef inline int real_word(Options options, int i) except -1 nogil:
    if options.screen.is_open and is_wrong_article(options.text, i):
        wrong_word(options, i, -INFINITY if key(options.text.at[i]).size == 1 else options.screen.least_gain - 4)
    elif options.text.is_checked_known(i) and fits_badly(options, i):
        wrong_word(options, i, options.screen.least_gain)
    return 0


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
        form.shape == CAPITALIZED and (is_title(options.text, i - 1) or is_title(options.text, i + 1) or form.word.near > 1)
    )


cdef inline bint is_title(Reading text, int i) noexcept nogil:
    return text.at[i].shape == CAPITALIZED and text.is_namelike(i)


cdef int unknown_word(Options options, int i) except -1 nogil:
    cdef int count, before = options.count, k
    cdef bint may_be_name = options.screen.is_open and options.text.is_namelike(i)
    cdef const Candidate* candidates = candidates_of(options.forms, options.text.at[i], GENERAL, &count, not may_be_name)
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


cdef inline bint fits_badly(Options options, int i) except -1 nogil:
    cdef const float* gains = options.text.gains[GENERAL] or options.text.gains_in(GENERAL)
    return gains[i] + gains[i + 1] < GOOD_FIT[min(key(options.text.at[i]).size, 10)] + options.screen.lenience


cdef int wrong_word(Options options, int i, float bar) except -1 nogil:
    """The rivals of a known word that fit better by `bar`. The class model alone rules out most."""
    cdef const Model* model = options.forms.models[options.view]
    cdef Form* typed = options.text.at[i]
    cdef int count, parts, k
    cdef const Rival* rivals = rivals_of(options.forms, typed, options.view, &count)
    cdef const int32_t* around = options.text.ids_in(options.view) + i - 2
    cdef int32_t words[6]
    cdef Fit fits[3]
    cdef int32_t id = typed.standing[options.view].id
    cdef float least = bar + typed.standing[options.view].offset, exact = NAN
    cdef float slack = options.screen.slack
    cdef Gap gap = gap_in(model, around)
    cdef float rough = glance_in(&gap, model.classes[id]) + model.emissions[id] + least - slack
    cdef Py_ssize_t context = -1
    words[0], words[1] = around[0], around[1]
    for k in range(count):
        parts = 1 + (rivals[k].second >= 0)
        if parts == 1 and glance_in(&gap, min(<int>rivals[k].group, model.groups - 1)) + rivals[k].bias < rough:
            continue
        if not is_in_model(model, rivals + k) or (rivals[k].flags & IS_COMPOUND and options.screen.mode == DOMAIN_WORDS):
            continue
        words[2], words[3] = rivals[k].first, rivals[k].second
        words[parts + 2], words[parts + 3] = around[3], around[4]
        if key(typed).size == 1 and options.view == GENERAL and words[2] != other_article(options.forms, typed):
            continue
        if bar > -INFINITY:
            if parts == 2 and glance(model, words, 2) + rivals[k].prior < glance(model, around, 1) + least - slack:
                continue
            if isnan(exact):
                context = context_of(model, around)
                exact = walk(model, around, 1, context, fits) + least
            if walk(model, words, parts, context, fits) + rivals[k].prior < exact:
                continue
        options.add(i, 1, i, as_candidate(options.forms, options.text.arena, typed, rivals + k, options.view), -INFINITY)
    return 0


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
        if options.text.flags(i + 1) & (SPACED | WRAPPED) and not (options.text.flags(i) | options.text.flags(i + 1)) & HYPHENATED:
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
    if whole := options.forms.part(joined(key(pair[0]), key(pair[1]), room), GENERAL):
        options.add_new(i, 2, i + (unknown and not is_weighed(options, i)), &whole, 1, SPLIT, -INFINITY if unknown else LEAST_JOIN_GAIN)
    return 0


cdef int domain_word(Options options, int i) except -1 nogil:
    cdef Form* typed = options.text.at[i]
    cdef const Candidate* candidates
    cdef int count, k
    options.text.gains_in(OWN)
    if typed.shape != LOWER and key(typed).size == 1:
        return 0  # vitamin B
    if options.lines.is_known(i):
        if not (options.lines.is_usual(i) and options.lines.is_usual(i + 1) and typed.standing[OWN].base > COMMON_IN_DOMAIN):
            wrong_word(options, i, options.screen.least_gain)
        return 0
    candidates = candidates_of(options.forms, typed, OWN, &count, True)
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
    if candidate.slip == SAME or candidate.detail & APOSTROPHE_ONLY or (attested and is_style(forms, typed, meant, candidate)):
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
        if node(options.forms.models[OWN], pair[0].standing[OWN].id, pair[1].standing[OWN].id) >= 0:
            return 0
    word = joined(key(pair[0]), key(pair[1]), room)
    # "bread crumbs" is as right as "breadcrumbs".
    if options.screen.mode == QUERY_WORDS or not (2 < gap < word.size - 2 and options.lines.is_known(i) and options.lines.is_known(i + 1)):
        if whole := options.forms.part(word, OWN):
            options.add_new(i, 2, i, &whole, 1, SPLIT, bar)
    for k in range(gap - 1, gap + 2, 2):
        if 0 < k < word.size and halves(options.forms, word, k, k, OWN, parts):
            options.add_new(i, 2, i, parts, 2, SHIFTED, bar - 3)
    if not familiar or min(gap, word.size - gap) < 3:
        joined(Letters(&room[0], 0), key(pair[1]), room + gap + 1)
        for k in range(alphabet.size):
            room[gap] = alphabet.at[k]
            if (whole := options.forms.own_word(Letters(&room[0], word.size + 1))) or (
                not options.lines.is_known(i) or not options.lines.is_known(i + 1)
            ) and (whole := options.forms.part(Letters(&room[0], word.size + 1), GENERAL)):
                options.add_new(i, 2, i, &whole, 1, SPLIT_LETTER, bar)
    return 0
