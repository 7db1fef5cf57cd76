# Fills in the features of features.pxi. What concerns the site is worked out once for all its options.

cdef int SUBJECT_REACHES[3]
SUBJECT_REACHES[:] = [3, 10, 40]
cdef float HOPELESS = 14  # nats behind the best option at a site in a domain's line. Such options are not weighed


@cython.final
cdef class Evidence:
    cdef Reading text
    cdef Forms forms
    cdef Options options
    cdef Groups groups
    cdef Features row
    cdef int site
    cdef Fit typed[3]  # by the general model, of these tokens in a domain's line
    cdef int fitted_first, fitted_width
    cdef float* best_gains  # by token, with a margin
    cdef uint8_t* nearest  # by token: the edit distance of its nearest single word, up to 3
    cdef float subjects[3][DIMENSIONS]  # the weighted mean vector within each reach of the site

    def __cinit__(self, Options options not None):
        self.text, self.forms, self.options = options.text, options.forms, options

    cdef int begin(self, Groups groups) except -1 nogil:
        cdef const Option* option
        cdef int i
        self.groups, self.site, self.fitted_first = groups, -1, -1
        memset(&self.row, 0, sizeof(Features))
        self.best_gains = <float*>self.text.arena.zeros(4 * (<size_t>self.text.count + 2 * MARGIN)) + MARGIN
        self.nearest = <uint8_t*>memset(self.text.arena.take(self.text.count), 3, self.text.count)
        for i in range(self.options.count):
            option = self.options.items + i
            self.best_gains[option.site] = max(self.best_gains[option.site], option.gain)
            if option.candidate.distance:
                self.nearest[option.site] = min(self.nearest[option.site], option.candidate.distance)
        return 0

    cdef inline bint is_hopeless(self, const Option* option) noexcept nogil:
        return self.options.screen.mode == DOMAIN_WORDS and option.gain < self.best_gains[option.site] - HOPELESS

    cdef int fetch_group(self, const Option* option) except -1 nogil:
        """Start loading what `of` will read for the group that starts here."""
        cdef int group = option.group
        while self.options.view == OWN and option < self.options.items + self.options.count and option.group == group:
            if not self.is_hopeless(option):
                self.text.fetch_fit(GENERAL, option.first, option.width, self.text.at + option.first, option.width)
                self.text.fetch_fit(GENERAL, option.first, option.width, option.candidate.parts, option.candidate.count)
            option += 1
        return 0

    cdef const float* of(self, const Option* option) except NULL nogil:
        """The features of an option, until the next call."""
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
            if option.first != self.fitted_first or option.width != self.fitted_width:
                self.fitted_first, self.fitted_width = option.first, option.width
                self.text.fit(GENERAL, option.first, option.width, self.text.at + option.first, option.width, self.typed)
            fit_candidate(self.text, GENERAL, option, meant)
            context_features(self.typed, meant, &self.row.context)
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
        row.two_away = max(
            (best - 2)[0] * (not self.text.is_break(option.site - 1)),
            best[2] * (not self.text.is_break(option.site + 1))
        )

    cdef int find_subjects(self) except -1 nogil:
        cdef const Model* model = self.forms.models[GENERAL]
        cdef const int32_t* ids = self.text.ids_in(GENERAL)
        cdef float sums[DIMENSIONS]
        cdef float weights = 1, weight  # a few words say little, so their mean is shrunk
        cdef int reach = 0, level, side, i
        memset(sums, 0, sizeof(sums))
        for i in range(max(self.site - SUBJECT_REACHES[2], 1), min(self.site + SUBJECT_REACHES[2] + 1, self.text.count)):
            prefetch(model.vectors + 2 * DIMENSIONS * <size_t>min(ids[i], model.vector_count))
            prefetch(model.vectors + 2 * DIMENSIONS * <size_t>min(ids[i], model.vector_count) + DIMENSIONS - 1)
            prefetch(self.text.context[GENERAL][i])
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
        return (
            dot(&self.subjects[level][0], model.vectors + (2 * id + 1) * DIMENSIONS)
            if id < <size_t>model.vector_count else 0
        )
