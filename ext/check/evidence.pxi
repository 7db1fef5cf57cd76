# Fills in the features of features.pxi. What concerns the site is worked out once for all its options.

cdef enum:
    MOST_REPEATS = 4  # more would let a habitual error pass for a word
    SENTENCE_REACH = 12  # tokens on each side

cdef int SUBJECT_REACHES[3]
SUBJECT_REACHES[:] = [3, 10, 40]


@cython.final
cdef class Evidence:
    cdef Reading text
    cdef Forms forms
    cdef Options options
    cdef Groups groups
    cdef Features row
    cdef int site
    cdef float* best_gains  # by token, with a margin
    cdef uint8_t* nearest  # by token: the edit distance of its nearest single word, up to 3
    cdef float subjects[3][DIMENSIONS]  # the weighted mean vector within each reach of the site

    def __cinit__(self, Options options not None):
        self.text, self.forms, self.options = options.text, options.forms, options

    cdef int begin(self, Groups groups) except -1 nogil:
        cdef const Option* option
        cdef int i
        self.groups, self.site = groups, -1
        memset(&self.row, 0, sizeof(Features))
        self.best_gains = <float*>self.text.arena.zeros(4 * (<size_t>self.text.count + 2 * MARGIN)) + MARGIN
        self.nearest = <uint8_t*>memset(self.text.arena.take(self.text.count), 3, self.text.count)
        for i in range(self.options.count):
            option = self.options.items + i
            self.best_gains[option.site] = max(self.best_gains[option.site], option.gain)
            if option.candidate.distance:
                self.nearest[option.site] = min(self.nearest[option.site], option.candidate.distance)
        return 0

    cdef const float* of(self, const Option* option) except NULL nogil:
        """The features of an option, until the next call."""
        cdef Fit typed[3]
        cdef Fit meant[3]
        cdef bint in_domain = self.options.view == OWN
        if option.site != self.site:
            self.site = option.site
            self.text.slide(self.site)
            if self.groups.typed:
                typed_features(self.text, option, &self.row.typed)
            if self.groups.subject:
                self.find_subjects()
            if self.groups.document:
                site_features(self.text, option, &self.row.document)
            if self.groups.word:
                word_features(self.text, option, &self.row.word)
        if self.groups.context and in_domain:
            self.text.fit(GENERAL, option.first, option.width, self.text.at + option.first, option.width, typed)
            fit_candidate(self.text, GENERAL, option, meant)
            context_features(typed, meant, &self.row.context)
        if self.groups.own_context if in_domain else self.groups.context:
            context = &self.row.own_context if in_domain else &self.row.context
            context_features(option.typed_fits, option.meant_fits, context)
            self.rivalry_features(option, context)
        if self.groups.candidate:
            candidate_features(self.text, option, self.nearest[option.site], &self.row.candidate)
        if self.groups.subject:
            self.subject_features(option, &self.row.subject)
        if self.groups.edit:
            edit_features(self.text, option, &self.row.edit)
        if self.groups.document:
            repeat_features(self.text, option, &self.row.document)
        if self.groups.word:
            affix_features(self.forms, option, &self.row.word)
        if self.groups.line and in_domain:
            line_features(self.options.lines, option, &self.row.line)
        return <const float*>&self.row

    cdef void rivalry_features(self, const Option* option, ContextFeatures* row) noexcept nogil:
        cdef const float* best = self.best_gains + option.site
        row.behind_best = best[0] - option.gain
        row.beside = max((best - 1)[0], best[1])
        row.two_away = max((best - 2)[0] * (not self.text.is_break(option.site - 1)), best[2] * (not self.text.is_break(option.site + 1)))

    cdef int find_subjects(self) except -1 nogil:
        cdef const Model* model = self.forms.models[GENERAL]
        cdef const int32_t* ids = self.text.ids_in(GENERAL)
        cdef float sums[DIMENSIONS]
        cdef float weights = 1, weight  # a few words say little, so their mean is shrunk
        cdef int reach = 0, level, side, i
        memset(sums, 0, sizeof(sums))
        for level in range(3):
            while reach < min(SUBJECT_REACHES[level], self.text.count):
                reach += 1
                for side in range(2):
                    i = self.site + (reach if side else -reach)
                    if 0 < i < self.text.count and ids[i] < model.vector_count:
                        weight = self.text.context[GENERAL][i].weight
                        add(sums, model.vectors + 2 * DIMENSIONS * <size_t>ids[i], weight)
                        weights += weight
            for i in range(DIMENSIONS):
                self.subjects[level][i] = sums[i] * (model.unit / weights)
        return 0

    cdef void subject_features(self, const Option* option, SubjectFeatures* row) noexcept nogil:
        cdef const Form* typed = option.typed
        cdef const Form* meant = meant_word(self.forms, option)
        cdef int count = self.forms.models[GENERAL].vector_count
        row.has_vectors = count > 0
        row.has_vector = Pair(typed.standing[GENERAL].id < count, meant.standing[GENERAL].id < count)
        row.near = Pair(self.affinity(0, typed), self.affinity(0, meant))
        row.middle = Pair(self.affinity(1, typed), self.affinity(1, meant))
        row.far = Pair(self.affinity(2, typed), self.affinity(2, meant))

    cdef inline float affinity(self, int level, const Form* form) noexcept nogil:
        cdef const Model* model = self.forms.models[GENERAL]
        cdef size_t id = form.standing[GENERAL].id
        return dot(&self.subjects[level][0], model.vectors + (2 * id + 1) * DIMENSIONS) if id < <size_t>model.vector_count else 0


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
    row.frequency, row.name, row.listed = first.standing[GENERAL].frequency * (not candidate.count), False, candidate.count > 0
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
    return clipped(class_log(text.forms.models[GENERAL], START, text.forms.articles[0].standing[GENERAL].id, standing.id) - standing.base, -5, 3)


cdef int site_features(Reading text, const Option* option, DocumentFeatures* row) except -1 nogil:
    cdef const Token* token = text.tokens + option.site
    cdef int words = 0, known = 0, long_words = 0, titles = 0, side, i
    text.survey()
    row.words = logf(min(text.words, 5000) + 1)
    row.code, row.terms = sqrtf(<float>text.opaque / (text.words + 20)), sqrtf(<float>text.terms / (text.words + 20))
    row.typed_uses = log1pf(min(max(text.uses(option.typed) - 1, 0), 12))
    row.as_name = text.uses(option.typed) and option.typed.word.as_name > text.is_namelike(option.site)
    row.typed_in_code = log1pf(min(uses_in_code(text, key(option.typed)), 12))
    row.code_before, row.code_after = (token - 1).kind == OPAQUE, token[1].kind == OPAQUE
    row.after_hyphen, row.before_hyphen = traits((token.letters - 1)[0]) & HYPHEN != 0, traits(token.letters[token.size]) & HYPHEN != 0
    row.clipped, row.ends_sentence = token.flags & CLIPPED != 0, text.is_break(option.site + 1)
    row.emphasised, row.before_address = text.tokenizer.is_marked_up(token), is_before_address(text, option.site)
    row.addresses = 0
    for i in range(max(option.site - 8, 1), min(option.site + 8, text.count)):
        row.addresses += text.tokens[i].kind == OPAQUE and holds_in_source(text, text.tokens + i, c"@")
    for side in range(-1, 2, 2):
        i = option.site + side
        while abs(i - option.site) <= SENTENCE_REACH and not text.is_break(i):
            words += text.at[i].status != NO_WORD
            known += text.at[i].status == KNOWN
            if text.at[i].status == KNOWN and key(text.at[i]).size > 3 and text.at[i].word.standing[GENERAL].listed:
                long_words += 1
                titles += text.at[i].shape == CAPITALIZED and text.forms.status(text.at[i].word) == KNOWN
            i += side
    row.is_heading = text.is_break(i) and text.tokens[i].kind == PROSE_BREAK
    row.sentence, row.sentence_known = log1pf(words), (known + <float>0.5) / (words + 1)
    row.sentence_titles = titles / (long_words + <float>0.5)
    return 0


cdef int repeat_features(Reading text, const Option* option, DocumentFeatures* row) except -1 nogil:
    cdef Form** at = text.at + option.first
    cdef const Form* first = meant_word(text.forms, option)
    cdef const Form* last = option.candidate.parts[option.candidate.count - 1] if option.candidate.count else first
    row.meant_uses, row.meant_in_code = log1pf(text.uses(first)), log1pf(uses_in_code(text, key(first)))
    row.pair_before = Pair(repeats(uses_as_pair(text, (at - 1)[0], at[0]) - 1), repeats(uses_as_pair(text, (at - 1)[0], first)))
    at += option.width
    row.pair_after = Pair(repeats(uses_as_pair(text, (at - 1)[0], at[0]) - 1), repeats(uses_as_pair(text, last, at[0])))
    return 0


cdef inline float repeats(int count) noexcept nogil:
    return log1pf(min(count, 20)) if count > 0 else 0


cdef int word_features(Reading text, const Option* option, WordFeatures* row) except -1 nogil:
    cdef const Form* word = text.forms.look_up(option.typed)
    cdef const Build* build = build_of(text.forms, option.typed)
    cdef const Form* other
    cdef int lists = word.background.lists, side, i
    row.rare_list, row.rarer_list, row.rarest_list = lists & RARE_LIST != 0, lists & RARER_LIST != 0, lists & RAREST_LIST != 0
    row.technical_list, row.name_list, row.attested = lists & TECHNICAL_LIST != 0, lists & NAME_LIST != 0, word.zipf > 0
    row.manuals, row.code = log1pf(word.background.manuals), log1pf(word.background.code)
    row.foreign, row.accented = foreignness(word), not is_ascii(word.spelling)
    row.foreign_around = row.name_around = 0
    for side in range(-1, 2, 2):
        i = option.site + side
        while abs(i - option.site) <= 3 and not text.is_break(i):
            if text.at[i].status != NO_WORD:
                other = text.forms.look_up(text.at[i])
                row.foreign_around += min(foreignness(other), 2) * (text.at[i].shape == LOWER)
                row.name_around += abs(i - option.site) == 1 and text.at[i].shape != LOWER and text.forms.status(text.at[i].word) != KNOWN
            i += side
    row.letters, row.least_letter = build.letters, build.least_letter
    row.is_prefixed, row.prefixed, row.is_suffixed, row.suffixed = build.prefixed > 0, build.prefixed, build.suffixed > 0, build.suffixed
    row.affixed, row.is_compound, row.compound = build.affixed, build.compound > 0, build.compound
    row.stem_uses = log1pf(min(stem_uses(text, word.spelling), 12))
    return 0


cdef inline float foreignness(const Form* word) noexcept nogil:
    """By how many powers of ten a word is commoner in another language."""
    return max(word.background.foreign / <float>32 - word.zipf, 0)


cdef int stem_uses(Reading text, Letters word) except -1 nogil:
    """How often the text has an unknown stem of the word, or the word with a suffix, in its prose or its code."""
    cdef uint32_t room[LONGEST_FORM + LONGEST]
    cdef const Letters* rule
    cdef Letters stem
    cdef Form* form
    cdef int uses = 0, i
    for i in range(text.forms.language.suffix_count):
        rule = text.forms.language.suffixes + 2 * i
        stem = unsuffixed(word, rule, room)
        if stem.size >= SHORTEST_STEM and not stem_zipf(text.forms, stem):
            uses += text.uses(text.forms.seen(stem)) + uses_in_code(text, stem)
        if i < 3 and text.uses(form := text.forms.seen(joined(word, rule[0], room))) and text.forms.status(form) != KNOWN:
            uses += text.uses(form)
    return uses


cdef int affix_features(Forms forms, const Option* option, WordFeatures* row) except -1 nogil:
    """A candidate that only swaps an affix for another is weak evidence; one that mends the joint is strong."""
    cdef const Candidate* candidate = option.candidate
    cdef const Build* build = build_of(forms, option.typed)
    cdef Form* meant = meant_word(forms, option)
    cdef int joint = key(option.typed).size - build.suffix
    cdef bint single = candidate.count == 1 and option.width == 1
    cdef Build own
    spell(forms.letter_counts(), key(meant), &own)
    row.letters_behind = (own.letters - build.letters) * single
    row.zipf_behind = meant.standing[GENERAL].frequency / LOG_10 + 9 - option.typed.word.zipf
    row.edit_in_prefix = single and candidate.place < build.prefix
    row.edit_at_suffix = single and build.suffix and joint - 1 <= candidate.place <= joint and candidate.detail & SAME_END != 0
    row.edit_in_suffix = single and build.suffix and candidate.place >= joint and not row.edit_at_suffix
    return 0


cdef int line_features(Lines lines, const Option* option, LineFeatures* row) except -1 nogil:
    cdef const Candidate* candidate = option.candidate
    cdef int first = option.first, last = first + option.width - 1, i
    cdef Form** at = lines.text.at
    cdef const Line* line = lines.of[first]
    cdef int words = 0, unfamiliar = 0, unknown = 0, usual = 0
    cdef bint capital = at[first].shape != LOWER, usual_capital = lines.has_capital(candidate.parts[0], first)
    cdef float after = at[last + 1].standing[OWN].base
    row.count.typed = min(own_count(lines, at[first]), own_count(lines, at[last]))
    row.count.meant = min(own_count(lines, candidate.parts[0]), own_count(lines, candidate.parts[candidate.count - 1]))
    row.listed = Pair(row.count.typed > 0, row.count.meant > 0)
    row.shortest = Pair(1.0 / min(key(at[first]).size, key(at[last]).size), 1.0 / key(candidate.parts[0]).size)
    row.lacks_capital = Pair(lines.has_capital(at[first], first) != capital, usual_capital and not capital)
    row.unusual_capital, row.second_capital = capital and not usual_capital, at[last].shape != LOWER
    row.known, row.partly_known = lines.is_known(first) and lines.is_known(last), lines.is_known(first) or lines.is_known(last)
    row.tokens, row.mixed_case, row.guarded = clipped(lines.log_tokens, 6, 13), at[first].shape == MIXED, lines.text.flags(first) & GUARDED != 0
    row.glued, row.place_first, row.place_title = lines.is_glued(first), lines.place(first) == 0, lines.place(first) == 1
    row.glued_edit = row.glued and (option.width > 1 or (candidate.slip == EXTRA and not candidate.detail & SAME_START))
    for i in range(max(line.first, first - 20), min(line.end, last + 21)):
        if not first <= i <= last and lines.is_checked(i):
            words += 1
            unfamiliar += not at[i].standing[OWN].listed
            unknown += not lines.is_known(i)
            usual += i != last + 1 and lines.is_usual(i)
    row.remembered, row.words, row.unknown = lines.remembers_with(option), log1pf(words), min(unknown, 2)
    row.unfamiliar, row.usual = (unfamiliar + <float>0.1) / (words + 1), (usual + <float>0.5) / (words + 1)
    row.typed_next, row.meant_next = option.typed_fits[1].mixed - after, option.meant_fits[1].mixed - after
    row.checked_before, row.checked_after = lines.is_checked(first - 1), lines.is_checked(last + 1)
    row.unfamiliar_before = row.checked_before and not at[first - 1].standing[OWN].listed
    row.unfamiliar_after = row.checked_after and not at[last + 1].standing[OWN].listed
    row.unknown_before, row.unknown_after = not lines.is_known(first - 1), not lines.is_known(last + 1)
    return 0


cdef inline float own_count(Lines lines, const Form* form) noexcept nogil:
    return log1pf(expf(form.standing[OWN].base + lines.log_tokens)) if form.standing[OWN].listed else 0
