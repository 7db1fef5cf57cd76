# The one splitter: finds the words in a run of letters whose spaces were lost.

cdef enum:
    LONGEST_PART = 24
    PATHS = 2  # readings that are kept


ctypedef struct Step:  # the last word of a reading of the letters so far
    float cost
    Form* word
    int start, path, count


cdef int find_steps(Forms forms, Letters word, int view, Step* steps) except -1 nogil:
    """For each end, the PATHS likeliest ways to read the letters before it as words, by their frequencies."""
    cdef Form* part
    cdef Step step
    cdef int start, end, path
    for end in range(PATHS * (word.size + 1)):
        steps[end] = Step(INFINITY if end else 0, NULL, 0, 0, 0)
    for start in range(word.size):
        if steps[PATHS * start].cost == INFINITY:
            continue
        for end in range(start + 1, min(start + LONGEST_PART, word.size - (start == 0)) + 1):
            if part := forms.part(cut(word, start, end), view):
                for path in range(PATHS):
                    step = steps[PATHS * start + path]
                    keep_step(
                        steps + PATHS * end,
                        Step(step.cost - part.standing[view].frequency, part, start, path, step.count + 1)
                    )
    return 0


cdef int add_splits(Forms forms, Letters word, int view, Shelf* shelf) except -1 nogil:
    cdef Step steps[PATHS * (LONGEST + 1)]
    cdef Form* parts[MOST_PARTS]
    cdef Step step
    cdef int path, count, i
    if word.size > LONGEST:
        return 0
    find_steps(forms, word, view, steps)
    for path in range(PATHS):
        step = steps[PATHS * word.size + path]
        count = step.count
        # Almost any word can be cut into enough short ones.
        if step.word and count <= min(<int>MOST_PARTS, max(2, (word.size + 2) * 2 // 5)):
            for i in reversed(range(count)):
                parts[i], step = step.word, steps[PATHS * step.start + step.path]
            shelve(forms.arena, shelf, parts, count, RUN_ON)
    return 0


cdef list gaps_in(Forms forms, Arena arena, str letters, int view):
    """Where the words of the likeliest reading start, but for the first, for a run of any length."""
    cdef Step* steps = <Step*>arena.take(PATHS * (len(letters) + 1) * sizeof(Step))
    cdef list gaps = []
    find_steps(forms, kept(arena, letters), view, steps)
    cdef Step step = steps[PATHS * len(letters)]
    while step.word and step.start:
        gaps.append(step.start)
        step = steps[PATHS * step.start + step.path]
    return gaps[::-1]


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
