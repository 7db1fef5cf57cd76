# One block of text as forms, with the counts and fits that every method shares.

cdef enum:
    WINDOW = 400  # tokens on each side that count as nearby
    MARGIN = 2  # arrays by token have this many breaks before and after
    COINED = 3  # uses of an unknown word from which it is offered for others
    MOST_COINAGES = 256
    STRIDE = 32  # tokens whose forms are loaded together


ctypedef struct Tally:  # of one word in the text's code, or of one pair of its words
    uint32_t hash
    uint16_t count, context  # of its last use


ctypedef struct Tallies:
    Tally* slots
    uint32_t mask


@cython.final
cdef class Reading:
    cdef Forms forms
    cdef Tokenizer tokenizer
    cdef Arena arena  # cleared with each text
    cdef const Token* tokens
    cdef int count
    cdef Form** at  # each token's form
    cdef uint32_t stamp
    cdef bint is_fragment
    cdef int words, opaque, spoken  # tokens of each sort
    cdef int window_start, window_end  # the tokens that `Form.near` counts
    # The rest is worked out when first needed.
    # By view: each token as context for others, where a likely typo stands as its best candidate.
    cdef Form** context[2]
    cdef int32_t* ids[2]  # of those
    cdef float* gains[2]  # by how many nats the two tokens before make each likelier than its frequency does
    cdef Tallies code, pairs
    cdef Form** coinages  # unknown words that the text uses often
    cdef int coinage_count, terms

    def __cinit__(self, words):
        self.forms, self.tokenizer = Forms(words), Tokenizer(words.language.titles)
        self.arena = self.tokenizer.arena

    cdef int read(self) except -1 nogil:
        cdef int i
        self.tokenizer.split()
        self.tokens, self.count = self.tokenizer.tokens, self.tokenizer.count
        self.at = <Form**>self.arena.take((self.count + 2 * MARGIN) * sizeof(Form*)) + MARGIN
        self.stamp += 1
        self.is_fragment = False
        self.words = self.opaque = self.spoken = self.window_start = self.window_end = 0
        self.ids[GENERAL] = self.ids[OWN] = NULL
        self.gains[GENERAL] = self.gains[OWN] = NULL
        self.code.slots, self.pairs.slots, self.coinages = NULL, NULL, NULL
        for i in range(MARGIN):
            (self.at - MARGIN)[i] = self.at[self.count + i] = self.forms.placeholders[<int>PROSE_BREAK]
        for i in range((self.count + STRIDE - 1) // STRIDE):
            self.read_forms(i * STRIDE, min((i + 1) * STRIDE, self.count))
        self.count_use(self.count - 1)
        return 0

    cdef inline int read_forms(self, int start, int end) except -1 nogil:
        """Each step starts the loads of the next for all the tokens, which then wait for memory together."""
        cdef uint64_t codes[STRIDE]
        cdef uint32_t hashes[STRIDE]
        cdef const Token* token
        cdef Form* form
        cdef int new = 0, i
        for i in range(start, end):
            token = self.tokens + i
            codes[i - start] = code_of(Letters(token.letters, token.size * (token.kind == WRITTEN)))
            prefetch(self.forms.slots + self.forms.home(codes[i - start]))
        for i in range(start, end):
            if form := self.forms.peek(codes[i - start]):
                fetch_form(form)
                prefetch(form + 1 if codes[i - start] >> 63 else form)
            else:
                hashes[new] = lower_hash(Letters(self.tokens[i].letters, self.tokens[i].size))
                self.forms.fetch_word(hashes[new], False)
                new += 1
            self.at[i] = form
        for i in range(new):
            self.forms.fetch_word(hashes[i], True)
        for i in range(start, end):
            token = self.tokens + i
            if token.kind:
                self.at[i] = self.forms.placeholders[token.kind]
            elif not self.at[i] or codes[i - start] >> 63:
                spelling = Letters(token.letters, token.size)
                self.at[i] = self.forms.slot(spelling, codes[i - start]).form or self.forms.add(spelling)
            self.words += self.forms.status(self.at[i]) != NO_WORD
            self.opaque += token.kind == OPAQUE
            self.spoken += token.flags & IN_QUOTES != 0
        for i in range(max(start - 1, 0), end - 1):
            self.count_use(i)
        return 0

    cdef inline void count_use(self, int i) noexcept nogil:
        cdef Form* word = self.at[i].word
        cdef uint32_t neighbours = hashed(self.at[i - 1].hash, self.at[i + 1].hash)
        if word.stamp != self.stamp:
            word.stamp, word.neighbours, word.uses, word.as_name, word.near = self.stamp, ~neighbours, 0, 0, 0
        # A sentence that was copied is no new evidence for its words.
        if word.neighbours != neighbours:
            word.uses += 1
            word.as_name += self.is_namelike(i)
        word.neighbours = neighbours

    cdef inline void fetch_ahead(self, int i) noexcept nogil:
        """For a loop over the tokens, since a long text's forms do not all stay in the cache."""
        fetch_form(self.at[min(i + 16, self.count)])

    cdef inline int uses(self, const Form* form) noexcept nogil:
        return form.word.uses if form and form.word.stamp == self.stamp else 0

    cdef inline int near(self, const Form* form) noexcept nogil:
        return form.word.near if form.word.stamp == self.stamp else 0

    cdef void slide(self, int site) noexcept nogil:
        """Make `near` count around a site. That is quick while the sites rise."""
        cdef int start = max(site - WINDOW, 1), end = min(site + WINDOW, self.count)
        if start < self.window_start or end < self.window_end or start >= self.window_end:
            self.move_start(self.window_end)
            self.window_start = self.window_end = start
        while self.window_end < end:
            self.at[self.window_end].word.near += 1
            self.window_end += 1
        self.move_start(start)

    cdef inline void move_start(self, int start) noexcept nogil:
        while self.window_start < start:
            self.at[self.window_start].word.near -= 1
            self.window_start += 1

    cdef inline int flags(self, int i) noexcept nogil:
        return self.tokens[i].flags if 0 <= i < self.count else 0

    cdef inline bint is_break(self, int i) noexcept nogil:
        return not 0 <= i < self.count or self.tokens[i].kind >= SENTENCE_END

    cdef inline bint is_namelike(self, int i) noexcept nogil:
        """Whether a token has a capital that the start of a sentence does not explain."""
        return self.at[i].shape != LOWER and not self.flags(i) & INITIAL and not self.forms.language.capitalizes_nouns

    cdef inline bint is_strange(self, int i) noexcept nogil:
        cdef const Form* form = self.at[i]
        return form.status == UNKNOWN or (form.status != KNOWN and not form.standing[GENERAL].listed)

    cdef inline bint is_checked_unknown(self, int i) noexcept nogil:
        return self.at[i].status == UNKNOWN and not self.tokens[i].flags & GUARDED

    cdef inline bint is_checked_known(self, int i) noexcept nogil:
        return self.at[i].status == KNOWN and key(self.at[i]).size > 1 and not self.is_namelike(i)

    cdef int32_t* ids_in(self, int view) except NULL nogil:
        cdef size_t count = self.count + 2 * MARGIN
        cdef int32_t* ids
        cdef int i
        if not self.ids[view]:
            self.context[view] = (
                <Form**>memcpy(self.arena.take(count * sizeof(Form*)), self.at - MARGIN, count * sizeof(Form*)) + MARGIN
            )
            ids = <int32_t*>self.arena.take(4 * count) + MARGIN
            for i in range(self.count):
                self.fetch_ahead(i)
                if (
                    self.is_checked_unknown(i)
                    and (self.is_fragment and view == OWN if self.forms.models[OWN] else True)
                ):
                    self.context[view][i] = self.mended(i, view)
                ids[i] = self.context[view][i].standing[view].id
            for i in range(MARGIN):
                (ids - MARGIN)[i] = ids[self.count + i] = START
            if self.is_fragment:
                ids[0], ids[self.count - 1] = UNLISTED, START
            self.ids[view] = ids
        return self.ids[view]

    cdef void take_as_fragment(self) noexcept nogil:
        """A query neither starts nor ends a sentence."""
        self.is_fragment = True
        self.ids[GENERAL] = self.ids[OWN] = NULL
        self.gains[GENERAL] = self.gains[OWN] = NULL

    cdef Form* mended(self, int i, int view) except NULL nogil:
        cdef Form* typed = self.at[i]
        cdef int count
        if self.is_namelike(i) or typed.standing[view].listed or self.forms.look_up(typed).background.lists & ACCEPTED:
            return typed
        cdef const Candidate* best = candidates_of(self.forms, typed, view, &count, False)
        return best.parts[0] if count and best.slip != SAME and best.distance <= 1 + self.is_fragment else typed

    cdef const float* gains_in(self, int view) except NULL nogil:
        cdef const int32_t* ids
        cdef float* gains
        cdef int i
        if not self.gains[view]:
            ids, gains = self.ids_in(view), <float*>self.arena.take(4 * (<size_t>self.count + 1))
            word_logs(self.forms.models[view], ids, self.count, gains)
            gains[0] = gains[self.count] = 0
            for i in range(1, self.count):
                gains[i] = 0 if ids[i] == START else gains[i] - self.context[view][i].standing[view].base
            self.gains[view] = gains
        return self.gains[view]

    cdef inline int surround(self, int view, int first, int width, Form** parts, int count, int32_t* words) except -1 nogil:
        """The ids of some words in place of `width` tokens from `first`, with two more on each side."""
        cdef const int32_t* ids = (self.ids[view] or self.ids_in(view)) + first
        cdef int i
        words[0], words[1] = (ids - 2)[0], (ids - 1)[0]
        words[count + 2], words[count + 3] = ids[width], ids[width + 1]
        for i in range(count):
            words[i + 2] = parts[i].standing[view].id
        return 0

    cdef int fetch_fit(self, int view, int first, int width, Form** parts, int count) except -1 nogil:
        """Start loading what `fit` will read."""
        cdef int32_t words[MOST_PARTS + 4]
        self.surround(view, first, width, parts, count, words)
        foresee(self.forms.models[view], words, count)
        return 0

    cdef float fit(self, int view, int first, int width, Form** parts, int count, Fit* fits) except? -1 nogil:
        """How well those words fit there."""
        cdef int32_t words[MOST_PARTS + 4]
        cdef float offset = 0, total
        cdef int i
        self.surround(view, first, width, parts, count, words)
        for i in range(count):
            offset += parts[i].standing[view].offset
        total = walk(self.forms.models[view], words, count, fits)
        fits[0].word += offset
        fits[0].group += offset
        fits[0].mixed += offset
        return total + offset

    cdef int survey(self) except -1 nogil:
        """Count the accepted terms, and list the words that the text seems to have coined."""
        cdef Form* word
        cdef int i, j
        if self.coinages:
            return 0
        self.coinages = <Form**>self.arena.take(MOST_COINAGES * sizeof(Form*))
        self.coinage_count = self.terms = 0
        for i in range(self.count):
            if self.at[i].status != UNKNOWN:
                continue
            word = self.forms.look_up(self.at[i])
            self.terms += word.background.manuals > 1 and self.at[i].shape == LOWER
            if word.uses >= COINED and self.coinage_count < MOST_COINAGES:
                j = 0
                while j < self.coinage_count and self.coinages[j].word != word:
                    j += 1
                if j == self.coinage_count:
                    self.coinages[j] = self.at[i]
                    self.coinage_count += 1
        return 0


cdef inline uint32_t lower_hash(Letters letters) noexcept nogil:
    cdef uint32_t code = 0
    cdef int i
    for i in range(letters.size):
        code = hashed(code, lowered(letters.at[i]))
    return code
