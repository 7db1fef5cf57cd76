# The cache of forms. It asks Python (simsearch/checkers/words.py) about each spelling at most once.

cdef enum:
    LONGEST_FORM = 3 * 200  # an entry of the lexicon, whose key may be longer than it is
    WIDE_MODEL = 30_000  # words in a model that lacks few of the language's

cdef float LOG_10 = log(10)
cdef float NOVEL = 0.05  # the share of a line's words that a domain's training never saw
cdef float UNATTESTED = 0.01  # the share of a language's words that no list holds


@cython.final
cdef class Forms:
    cdef object words
    cdef Arena arena
    cdef list buffers
    cdef Orthography language
    cdef const Model* models[2]  # the second is NULL without a domain
    cdef Form** slots
    cdef uint32_t mask, count
    cdef Form** by_id[2]  # the forms of the models' words
    cdef Form* placeholders[PROSE_BREAK + 1]
    cdef Form* nothing  # the empty word
    cdef Form* articles[2]  # NULL in a language whose article does not go by the next word
    cdef const uint32_t* grams  # NULL until needed
    cdef float own_unlisted  # what the domain's model gives an unlisted word in a context that it has never seen
    # Rivals that were worked out in advance: those of word i run from prepared_starts[i], unless that is negative.
    cdef const int32_t* prepared_starts
    cdef const Rival* prepared
    cdef int32_t prepared_words
    cdef const Verdict* verdicts  # by id, or NULL. With added words, only their frequencies and backgrounds hold
    cdef bint has_added_words

    def __cinit__(self, words):
        cdef int view, kind
        cdef int32_t unlisted[3]
        cdef float logs[3]
        self.words, self.arena, self.buffers = words, Arena(), []
        self.read_language(words.language, words.alphabet)
        for view, model in enumerate(words.models):
            self.models[view] = <const Model*>PyCapsule_GetPointer(model.scorer.capsule, "simsearch.model")
            self.buffers.append(model)
            self.by_id[view] = <Form**>calloc(self.models[view].size, sizeof(Form*))
            if not self.by_id[view]:
                raise MemoryError
        if self.models[OWN]:
            memset(unlisted, 0, sizeof(unlisted))
            word_logs(self.models[OWN], unlisted, 3, logs)
            self.own_unlisted = logs[2]
        if words.prepared:
            self.read_prepared(words.prepared["starts"], words.prepared["rivals"], words.prepared["verdicts"])
            self.has_added_words = words.has_added_words
        self.rehash(1 << 10)
        for kind in range(NUMBER, PROSE_BREAK + 1):
            self.placeholders[kind] = self.named(PLACEHOLDERS[kind])
            self.placeholders[kind].status = NO_WORD
        self.nothing = self.named("")
        for kind, article in enumerate(words.language.articles):
            self.articles[kind % 2] = self.named(article)
        # Training counted the end of a line as the end of a sentence.
        self.placeholders[<int>PROSE_BREAK].standing[OWN] = self.placeholders[<int>SENTENCE_END].standing[OWN]

    def __dealloc__(self):
        free(self.by_id[GENERAL])
        free(self.by_id[OWN])

    cdef read_language(self, language, str alphabet):
        cdef Arena arena = self.arena
        self.language = Orthography(
            kept(arena, language.vowels), kept(arena, language.plural), kept(arena, alphabet),
            kept(arena, "".join(language.lookalikes)),
            all_kept(arena, list(language.prefixes)),
            all_kept(arena, [part for pair in language.suffixes for part in pair]),
            len(language.prefixes), len(language.suffixes),
            language.capitalizes_nouns, language.accents != "",
        )

    cdef read_prepared(self, starts, rivals, verdicts):
        cdef int32_t count = len(rivals) // sizeof(Rival), i, done = 0, size = self.models[GENERAL].size
        self.prepared_words = len(starts) // 4 - 1
        require(0 <= self.prepared_words <= size, "too many prepared words")
        self.prepared_starts = <const int32_t*>hold(self.buffers, starts, 4 * <size_t>self.prepared_words + 4)
        self.prepared = <const Rival*>hold(self.buffers, rivals, count * sizeof(Rival))
        self.verdicts = <const Verdict*>hold(self.buffers, verdicts, size * sizeof(Verdict))
        for i in range(self.prepared_words + 1):
            require(done <= prepared_start(self.prepared_starts[i]) <= count, "prepared rivals are out of order")
            done = prepared_start(self.prepared_starts[i])

    cdef int rehash(self, uint32_t size) except -1 nogil:
        cdef Form** old = self.slots
        cdef uint32_t i, count = self.mask + 1 if old else 0
        self.slots, self.mask = <Form**>self.arena.zeros(size * sizeof(Form*)), size - 1
        for i in range(count):
            if old[i]:
                self.slot(old[i].spelling, old[i].hash)[0] = old[i]
        return 0

    cdef inline Form** slot(self, Letters spelling, uint32_t code) noexcept nogil:
        """Where a spelling's form is, or would be."""
        cdef uint32_t place = code
        cdef Form* form
        while (form := self.slots[place & self.mask]) and not (form.hash == code and same(form.spelling, spelling)):
            place += 1
        return self.slots + (place & self.mask)

    cdef inline Form* seen(self, Letters spelling) noexcept nogil:
        return self.slot(spelling, hash_of(spelling.at, spelling.size))[0]

    cdef inline Form* of(self, Letters spelling) except NULL nogil:
        return self.seen(spelling) or self.add(spelling)

    cdef Form* named(self, str text) except NULL:
        cdef uint32_t room[LONGEST_FORM]
        cdef int i, size = min(len(text), LONGEST_FORM)
        for i in range(size):
            room[i] = text[i]
        return self.of(Letters(&room[0], size))

    cdef Form* of_id(self, int view, int32_t id) except NULL nogil:
        cdef uint32_t room[LONGEST_FORM]
        cdef const Model* model = self.models[view]
        cdef int i, size
        if not self.by_id[view][id]:
            size = min(model.word_starts[id + 1] - model.word_starts[id] - 1, <uint32_t>LONGEST_FORM)
            for i in range(size):
                room[i] = PyUnicode_READ(model.width, model.words, model.word_starts[id] + i)
            self.by_id[view][id] = self.of(Letters(&room[0], size))
        return self.by_id[view][id]

    cdef Form* add(self, Letters spelling) except NULL nogil:
        cdef Form* form = <Form*>self.arena.zeros(sizeof(Form) + 4 * <size_t>spelling.size)
        cdef uint32_t room[LONGEST_FORM]
        cdef uint32_t highest = 0
        cdef int i
        form.spelling = joined(spelling, Letters(spelling.at, 0), <uint32_t*>(form + 1))
        form.hash, form.status, form.shape = hash_of(spelling.at, spelling.size), UNJUDGED, shape_of(spelling)
        for i in range(2):
            form.rival_counts[i] = form.candidate_counts[i] = -1
        for i in range(spelling.size):
            room[i], highest = lowered(spelling.at[i]), max(highest, spelling.at[i])
        if highest >= 128:
            form.word = self.keyed(form)
        else:
            form.word = form if form.shape == LOWER else self.of(Letters(&room[0], spelling.size))
        if form.word == form:
            self.place(form)
        else:
            form.standing, form.weight = form.word.standing, form.word.weight
        self.count += 1
        if 2 * self.count > self.mask:
            self.rehash(4 * (self.mask + 1))
        self.slot(form.spelling, form.hash)[0] = form
        return form

    cdef Form* keyed(self, Form* form) except NULL with gil:
        text = spelt(form)
        lower = self.words.key_of(text)
        # A key is its own key, even where lower case leaves normal form.
        return form if lower == text or self.words.key_of(lower) != lower and text.islower() else self.named(lower)

    cdef int place(self, Form* word) except -1 nogil:
        """Find a word in each model. One that a model lacks takes a share of its stand-in."""
        cdef Standing* standing
        cdef const Model* model
        cdef int view
        for view in range(2 if self.models[OWN] else 1):
            model, standing = self.models[view], &word.standing[view]
            standing.id = id_of(model, word.spelling.at, word.spelling.size, word.hash)
            standing.listed = standing.id >= 0
            if not standing.listed:
                standing.id = stand_in(model, word.spelling) if view == GENERAL else <int32_t>UNLISTED
            standing.frequency = standing.base = logf(model.frequencies[standing.id])
            if not standing.listed:
                self.estimate(word, view)
        word.weight = min(sqrtf(<float>1e-4 / self.models[GENERAL].frequencies[word.standing[GENERAL].id]), 1)
        return 0

    cdef int estimate(self, Form* word, int view) except -1 nogil:
        cdef Standing* standing = &word.standing[view]
        cdef float zipf = self.look_up(word).zipf
        cdef Build build
        if view == GENERAL:
            standing.frequency = (max(zipf, <float>0.5) - 9) * LOG_10
            standing.offset = min(standing.frequency - standing.base, 0)
        else:
            spell(self.letter_counts(), word.spelling, &build)
            standing.frequency = logf(NOVEL) + log(
                (zipf > 0) * exp((zipf - 9) * LOG_10)
                + UNATTESTED * exp(build.letters * (word.spelling.size + 1)) + 1e-300
            )
            standing.offset = standing.frequency - self.own_unlisted
        return 0

    cdef inline Form* look_up(self, Form* form) except NULL nogil:
        """The form's word, with its frequency and background."""
        cdef const Verdict* verdict
        if not form.word.looked_up:
            if (verdict := self.verdict(form)) != NULL and verdict.zipf:
                form.word.zipf, form.word.background, form.word.looked_up = verdict.zipf, verdict.background, True
            else:
                self.ask_background(form.word)
        return form.word

    cdef inline const Verdict* verdict(self, const Form* form) noexcept nogil:
        return self.verdicts + form.standing[GENERAL].id if self.verdicts and form.standing[GENERAL].listed else NULL

    cdef int ask_background(self, Form* word) except -1 with gil:
        cdef bytes background
        word.zipf, background = self.words.background(spelt(word))
        if len(background) == sizeof(Background):
            memcpy(&word.background, <char*>background, sizeof(Background))
        word.looked_up = True
        return 0

    cdef inline int status(self, Form* form) except -1 nogil:
        cdef const Verdict* verdict
        if form.status == UNJUDGED:
            if (verdict := self.verdict(form)) != NULL and form.shape <= CAPITALIZED and not self.has_added_words:
                form.status = min(verdict.statuses[form.shape], <int>UNJUDGED)
            if form.status == UNJUDGED:
                self.judge(form)
        return form.status

    cdef int judge(self, Form* form) except -1 with gil:
        form.status = self.words.status(spelt(form), spelt(form.word), form.shape)
        return 0

    cdef inline bint is_prepared(self, const Form* form) noexcept nogil:
        """Whether a word has prepared rivals, as only those that the lexicon lists in lower case do."""
        cdef const Standing* standing = &form.standing[GENERAL]
        return standing.listed and standing.id < self.prepared_words and self.prepared_starts[standing.id] >= 0

    cdef const uint32_t* letter_counts(self) except NULL nogil:
        if not self.grams:
            with gil:
                self.grams = <const uint32_t*>hold(self.buffers, self.words.letter_counts, GRAM_BYTES)
        return self.grams

    cdef bint is_in_lexicon(self, Form* form) except -1 nogil:
        """Whether the lexicon has a word in any case."""
        if not form.word.in_lexicon:
            with gil:
                form.word.in_lexicon = 1 + self.words.has_any_case(spelt(form.word))
        return form.word.in_lexicon - 1

    cdef bint are_variants(self, Form* a, Form* b) except -1 nogil:
        """Whether two words are one, as two regions spell it."""
        return self.neutral(a.word) == self.neutral(b.word)

    cdef long long neutral(self, Form* word) except -1 nogil:
        if not word.has_neutral:
            with gil:
                word.neutral = 0
                for c in <str?>self.words.language.neutral(spelt(word)):
                    word.neutral = hashed(word.neutral, <Py_UCS4>c)
                word.has_neutral = True
        return word.neutral

    cdef inline bint is_article(self, const Form* form) noexcept nogil:
        return form.word == self.articles[0] or form.word == self.articles[1]

    cdef int article_before(self, Form* form) except -2 nogil:
        """Which of the two articles a word takes, or -1 if that is in doubt."""
        if not form.article:
            with gil:
                form.article = 2 + self.words.article_before(spelt(form))
        return form.article - 2

    cdef inline Form* own_word(self, Letters letters) except? NULL nogil:
        cdef int32_t id = id_of(self.models[OWN], letters.at, letters.size, hash_of(letters.at, letters.size))
        return self.of_id(OWN, id) if id >= 0 else NULL

    cdef Form* listed(self, Letters letters, int view) except? NULL nogil:
        """The form of a key that may be a word. A wide model rules out most keys faster than the lexicon does."""
        cdef Form* own = self.own_word(letters) if view == OWN else NULL
        if own:
            return own
        if self.models[GENERAL].size < WIDE_MODEL:
            return self.of(letters) if self.in_any_case(letters) else NULL
        cdef int32_t id = id_of(self.models[GENERAL], letters.at, letters.size, hash_of(letters.at, letters.size))
        return self.of_id(GENERAL, id) if id >= 0 else NULL

    cdef bint in_any_case(self, Letters letters) except -1 with gil:
        return self.words.has_any_case(text_of(letters.at, letters.size))

    cdef Form* part(self, Letters letters, int view) except? NULL nogil:
        """A word with these letters that may be offered as part of a phrase, or for two tokens; else NULL."""
        cdef Form* word = self.listed(letters, view)
        if not word or (view == OWN and word.standing[OWN].listed):
            return word
        cdef const Verdict* verdict = self.verdict(word)
        if verdict != NULL and verdict.is_part != 0 and not self.has_added_words:
            return word if verdict.is_part == 2 else NULL
        if not word.part_known:
            with gil:
                text = self.words.part(spelt(word))
                word.part, word.part_known = self.named(text) if text else NULL, True
        return word.part


cdef inline int32_t prepared_start(int32_t start) noexcept nogil:
    return start if start >= 0 else ~start


cdef int32_t stand_in(const Model* model, Letters word) noexcept nogil:
    """The id that `stand_in` of simsearch/text/tokens.py gave such a word in training."""
    cdef uint32_t name[7]
    cdef int i
    if letter(word, word.size - 2) != c"'" or letter(word, word.size - 1) != c"s":
        return UNLISTED
    for i in range(7):
        name[i] = (<const char*>"<unk>'s")[i]
    return max(id_of(model, name, 7, hash_of(name, 7)), <int32_t>UNLISTED)


cdef int shape_of(Letters spelling) noexcept nogil:
    cdef int later = 0, i
    for i in range(1, spelling.size):
        later |= traits(spelling.at[i])
    cdef int first = traits(letter(spelling, 0))
    if not later & CAPITAL:
        return CAPITALIZED if first & CAPITAL else LOWER
    return MIXED if (first | later) & SMALL else UPPER
