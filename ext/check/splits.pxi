# The one splitter: finds the words in a run of letters whose spaces were lost.

cdef enum:
    LONGEST_PART = 24
    PATHS = 2  # readings that are kept


ctypedef struct Step:  # the last word of a reading of the letters so far
    float cost
    Form* word
    int start, path, count


cdef int add_splits(Forms forms, Letters word, int view, Shelf* shelf) except -1 nogil:
    """The likeliest ways to read a word as several, by their frequencies."""
    cdef Step steps[LONGEST + 1][PATHS]
    cdef Form* parts[MOST_PARTS]
    cdef Form* part
    cdef Step step
    cdef int start, end, path, i
    if word.size > LONGEST:
        return 0
    for end in range(word.size + 1):
        for path in range(PATHS):
            steps[end][path] = Step(0 if end == path == 0 else INFINITY, NULL, 0, 0, 0)
    for start in range(word.size):
        if steps[start][0].cost == INFINITY:
            continue
        for end in range(start + 1, min(start + LONGEST_PART, word.size - (start == 0)) + 1):
            if part := forms.part(cut(word, start, end), view):
                for path in range(PATHS):
                    step = steps[start][path]
                    keep_step(steps[end], Step(step.cost - part.standing[view].frequency, part, start, path, step.count + 1))
    for path in range(PATHS):
        step = steps[word.size][path]
        # Almost any word can be cut into enough short ones.
        if step.word and step.count <= min(<int>MOST_PARTS, max(2, (word.size + 2) * 2 // 5)):
            for i in reversed(range(step.count)):
                parts[i], step = step.word, steps[step.start][step.path]
            shelve(forms.arena, shelf, parts, steps[word.size][path].count, RUN_ON)
    return 0


cdef inline void keep_step(Step* best, Step step) noexcept nogil:
    cdef int path
    for path in range(PATHS):
        if step.cost < best[path].cost:
            best[path], step = step, best[path]


cdef inline bint halves(Forms forms, Letters word, int end, int start, int view, Form** parts) except -1 nogil:
    """Whether the letters before `end` are a word, and those from `start` too."""
    parts[0] = forms.part(cut(word, 0, end), view)
    parts[1] = forms.part(cut(word, start, word.size), view) if parts[0] else NULL
    return parts[1] != NULL
