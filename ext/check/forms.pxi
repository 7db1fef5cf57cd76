# The cache of forms. It asks Python (simsearch/checkers/words.py) about each spelling at most once.

cdef enum:
    LONGEST_FORM = 3 * 200  # an entry of the lexicon, whose key may be longer than it is
    EXACT = 9  # ASCII letters that fit in a code
    WIDE_MODEL = 30_000  # words in a model that lacks few of the language's

cdef float LOG_10 = log(10)
cdef float NOVEL = 0.05  # the share of a line's words that a domain's training never saw
cdef float UNATTESTED = 0.01  # the share of a language's words that no list holds


ctypedef struct Slot:
    uint64_t code  # see `code_of`
    Form* form


@cython.final
cdef class Forms:
    cdef object words
    cdef Arena arena
    cdef list buffers
    cdef Orthography language
    cdef const Model* models[2]  # the second is NULL without a domain
    cdef Slot* slots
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
    cdef const Verdict* verdicts  # by id, or NULL. With added words, only their frequencies and backgrounds hold
    cdef bint has_added_words
    # A wide model lists almost any three letters, and few are parts. A bit is set for each that was found not to be.
    cdef uint64_t no_parts[2][1 << 9]

    def __cinit__(self, words):
        cdef int view, kind
        cdef int32_t unlisted[4]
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
            word_logs(self.models[OWN], unlisted + 1, 3, logs)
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
        self.prepared_starts = <const int32_t*>hold(self.buffers, starts, 4 * <size_t>size + 4)
        self.prepared = <const Rival*>hold(self.buffers, rivals, count * sizeof(Rival))
        self.verdicts = <const Verdict*>hold(self.buffers, verdicts, size * sizeof(Verdict))
        for i in range(size + 1):
            require(done <= prepared_start(self.prepared_starts[i]) <= count, "prepared rivals are out of order")
            done = prepared_start(self.prepared_starts[i])

    cdef int rehash(self, uint32_t size) except -1 nogil:
        cdef Slot* old = self.slots
        cdef uint32_t i, place, count = self.mask + 1 if old else 0
        self.slots, self.mask = <Slot*>self.arena.zeros(size * sizeof(Slot)), size - 1
        for i in range(count):
            if old[i].form:
                place = self.home(old[i].code)
                while self.slots[place].form:
                    place = (place + 1) & self.mask
                self.slots[place] = old[i]
        return 0

    cdef inline uint32_t home(self, uint64_t code) noexcept nogil:
        return ((code ^ code >> 29) * GOLDEN >> 32) * (<uint64_t>self.mask + 1) >> 32

    cdef inline Slot* slot(self, Letters spelling, uint64_t code) noexcept nogil:
        """Where a spelling's form is, or would be."""
        cdef uint32_t place = self.home(code)
        cdef Slot* slot
        while (slot := self.slots + place).form:
            if slot.code == code and (not code >> 63 or same(slot.form.spelling, spelling)):
                break
            place = (place + 1) & self.mask
        return slot

    cdef inline Form* seen(self, Letters spelling) noexcept nogil:
        return self.slot(spelling, code_of(spelling)).form

    cdef inline Form* peek(self, uint64_t code) noexcept nogil:
        """The form that most likely has a code, found without waiting for the form itself."""
        cdef uint32_t place = self.home(code)
        while self.slots[place].form and self.slots[place].code != code:
            place = (place + 1) & self.mask
        return self.slots[place].form

    cdef inline void fetch_word(self, uint32_t code, bint entry) noexcept nogil:
        """Start loading what `add` will read of the model: the slot for a hash, or else the entry that it leads to."""
        cdef const Model* model = self.models[GENERAL]
        cdef const uint32_t* slot = model.slots + (code & model.mask)
        cdef int32_t id
        if not entry:
            prefetch(slot)
        elif (id := (slot[0] & model.id_mask) - 1) >= 0:
            prefetch(model.word_starts + id)
            prefetch(model.frequencies + id)
            if self.verdicts:
                prefetch(self.verdicts + id)
                prefetch(self.prepared_starts + id)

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
        cdef Form* form = <Form*>self.arena.lines(sizeof(Form) + 4 * <size_t>spelling.size)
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
        self.take_prepared_rivals(form)
        self.count += 1
        if 2 * self.count > self.mask:
            self.rehash(4 * (self.mask + 1))
        cdef uint64_t code = code_of(spelling)
        self.slot(spelling, code)[0] = Slot(code, form)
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
        cdef uint32_t background
        word.zipf, background = self.words.background(spelt(word))
        memcpy(&word.background, &background, sizeof(Background))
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

    cdef inline void take_prepared_rivals(self, Form* form) noexcept nogil:
        """Only the words that the lexicon lists in lower case have them."""
        cdef int32_t id = form.standing[GENERAL].id
        if form.standing[GENERAL].listed and self.prepared_starts != NULL and self.prepared_starts[id] >= 0:
            form.rivals[GENERAL] = self.prepared + self.prepared_starts[id]
            form.rival_counts[GENERAL] = prepared_start(self.prepared_starts[id + 1]) - self.prepared_starts[id]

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
        cdef const Verdict* verdict
        if not form.article and (verdict := self.verdict(form)) != NULL and form.shape <= CAPITALIZED:
            form.article = verdict.article & 3
        if not form.article:
            with gil:
                form.article = 2 + self.words.article_before(spelt(form))
        return form.article - 2

    cdef inline Form* own_word(self, Letters letters) except? NULL nogil:
        cdef int32_t id = id_of(self.models[OWN], letters.at, letters.size, hash_of(letters.at, letters.size))
        return self.of_id(OWN, id) if id >= 0 else NULL

    cdef inline bint may_be_listed(self, uint32_t code, int view) noexcept nogil:
        """No, for nearly all the hashes of keys that `listed` would not find."""
        if self.models[GENERAL].size < WIDE_MODEL:
            return True
        return may_list(self.models[GENERAL], code) or (view == OWN and may_list(self.models[OWN], code))

    cdef Form* listed(self, Letters letters, int view) except? NULL nogil:
        """The form of a key that may be a word. A wide model rules out most keys faster than the lexicon does."""
        cdef uint32_t code = hash_of(letters.at, letters.size)
        cdef int32_t id
        if view == OWN and (id := id_of(self.models[OWN], letters.at, letters.size, code)) >= 0:
            return self.of_id(OWN, id)
        if self.models[GENERAL].size < WIDE_MODEL:
            return self.of(letters) if self.in_any_case(letters) else NULL
        id = id_of(self.models[GENERAL], letters.at, letters.size, code)
        return self.of_id(GENERAL, id) if id >= 0 else NULL

    cdef bint in_any_case(self, Letters letters) except -1 with gil:
        return self.words.has_any_case(text_of(letters.at, letters.size))

    cdef inline Form* part(self, Letters letters, int view) except? NULL nogil:
        """A word with these letters that may be offered as part of a phrase, or for two tokens; else NULL."""
        cdef int number = short_number(letters)
        cdef Form* word
        if self.no_parts[view][number >> 6] >> (number & 63) & 1:
            return NULL
        word = self.find_part(letters, view)
        self.no_parts[view][number >> 6] |= <uint64_t>(number != 0 and not word) << (number & 63)
        return word

    cdef Form* find_part(self, Letters letters, int view) except? NULL nogil:
        cdef Form* word = self.listed(letters, view)
        if not word or (view == OWN and word.standing[OWN].listed):
            return word
        cdef const Verdict* verdict = self.verdict(word)
        if verdict != NULL and verdict.is_part != 0 and not self.has_added_words:
            return word if verdict.is_part == 2 else NULL
        if not word.part_known:
            self.ask_part(word)
        return word.part

    # A function with a Python variable takes the GIL whenever it returns, so this one stands apart.
    cdef int ask_part(self, Form* word) except -1 with gil:
        text = self.words.part(spelt(word))
        word.part, word.part_known = self.named(text) if text else NULL, True
        return 0


cdef inline uint64_t code_of(Letters spelling) noexcept nogil:
    """A short ASCII spelling itself, which then needs no comparing; else a hash, with the top bit set."""
    cdef uint64_t packed = 0, mixed = 0
    cdef uint32_t outside = 0
    cdef int i
    for i in range(spelling.size):
        packed = packed << 7 | spelling.at[i]
        mixed = (mixed + spelling.at[i] + 1) * GOLDEN
        outside |= spelling.at[i] | spelling.at[i] - 1
    return packed if (outside < 128) & (spelling.size <= EXACT) else mixed | 1ULL << 63


cdef inline int short_number(Letters letters) noexcept nogil:
    """Five bits for each of up to three letters from a to z; 0 for any other spelling."""
    cdef int number = 0, i
    if letters.size > 3:
        return 0
    for i in range(letters.size):
        if not c"a" <= letters.at[i] <= c"z":
            return 0
        number = number << 5 | letters.at[i] & 31
    return number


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
