# The changes that are worth weighing: start at `list_options`. Each kind of mistake is a function in the
# three files that follow this one.

cpdef enum:  # a mode: which of them a method looks for
    NONWORDS
    REAL_WORDS
    DOMAIN_WORDS
    QUERY_WORDS  # all of those, in a few words that are no sentence
    EVERY_RIVAL  # of each uncommon word, whether it fits or not

cdef float COMMONEST_SUBJECT = 5.9  # the Zipf frequency above which a word has no subject
COMMONEST = COMMONEST_SUBJECT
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

    cdef inline int fetch(self, int site, const Candidate* candidate) except -1 nogil:
        """Start loading what `add` will read for a candidate in place of one token."""
        return self.text.fetch_fit(self.view, site, 1, candidate.parts, candidate.count)

    cdef Option* add_new(
        self, int first, int width, int site, Form** parts, int count, int slip, float bar
    ) except? NULL nogil:
        cdef Shelf shelf
        shelf.count = 0
        self.text.fetch_fit(self.view, first, width, parts, count)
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
        options.text.fetch_ahead(i)
        if in_domain:
            if not options.lines.of[i].remembered and options.lines.is_checked(i):
                domain_word(options, i)
                misplaced_space(options, i)
        elif screen.mode == EVERY_RIVAL:
            if (
                options.text.is_checked_known(i)
                and 0 < options.forms.look_up(options.text.at[i]).zipf < COMMONEST_SUBJECT
            ):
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
    if i + 4 < options.text.count and options.text.is_checked_known(i + 4) and fits_badly(options, i + 4):
        fetch_rivals(options, i + 4)
    if options.screen.is_open and is_wrong_article(options.text, i):
        wrong_word(options, i, -INFINITY if key(options.text.at[i]).size == 1 else options.screen.least_gain - 4)
    elif options.text.is_checked_known(i) and fits_badly(options, i):
        wrong_word(options, i, options.screen.least_gain)
    return 0
