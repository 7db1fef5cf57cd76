# A query as two words that were run together.

cdef enum:
    CERTAIN = 288  # the prior of a word that were every word of a text
    COMMONEST_PAIR = 128  # pairs of very common words (it a, of of) are far rarer than chance would make them
    LONGEST_SPLIT = 40

# By length, the prior that each of the two needs. Almost any letter or two is listed.
cdef int[5] LEAST_PRIOR = [256, 224, 176, 128, 80]


ctypedef struct Split:
    uint32_t ids[2]
    float score  # a logarithm; -INFINITY if there is no split
    float prior  # that factor of it


cdef inline const Entry* usable_part(Searcher searcher, const Text* whole, int start, int end,
                                     uint32_t* id) noexcept nogil:
    cdef Text part = Text(end - start, whole.kind, <const char*>whole.data + start * whole.kind)
    id[0] = searcher.offered_id(&part)
    if id[0] == NO_ID:
        return NULL
    cdef const Entry* entry = searcher.entry_at(id[0])
    if entry.marks & WOUNDING or entry.prior < LEAST_PRIOR[min(part.length, 4)]:
        return NULL
    return entry


cdef void best_split(Searcher searcher, Ranker ranker, const Request* request, float rival,
                     Split* best) noexcept nogil:
    """The likeliest two words, scored as one word of their joint frequency. `rival` is the score to beat."""
    cdef const Scoring* scoring = ranker.scoring(request)
    cdef const Entry* parts[2]
    cdef int length = request.letters.length, place, side
    cdef int[3] ends = [0, 0, length]
    cdef double space = ranker.phrase if request.phrase else ranker.space, prior
    cdef uint32_t ids[2]
    cdef Spelling whole
    best.score = -INFINITY
    if length > LONGEST_SPLIT or space + scoring.curves[3][COMMONEST_PAIR] <= rival:
        return
    searcher.main.letters.spell(&request.letters, &whole)
    for place in range(1, length):
        searcher.main.fetch(whole.symbols, place)
        searcher.main.fetch(whole.symbols + place, length - place)
    for place in range(1, length):
        if request.phrase and place != request.phrase:
            continue
        # The part that is quicker to rule out goes first: a tiny one, whose entry is in the cache, or the longer.
        ends[1] = place
        side = (2 * place < length) == (min(place, length - place) > 2)
        parts[side] = usable_part(searcher, &request.letters, ends[side], ends[side + 1], &ids[side])
        if parts[side] == NULL:
            continue
        side = 1 - side
        parts[side] = usable_part(searcher, &request.letters, ends[side], ends[side + 1], &ids[side])
        if parts[side] == NULL:
            continue
        prior = scoring.curves[3][max(min(parts[0].prior + parts[1].prior - CERTAIN, COMMONEST_PAIR), 0)]
        prior += scoring.capital * (is_name(parts[0], request) | is_name(parts[1], request))
        if <float>(prior + space) > best.score:
            best.ids[0], best.ids[1], best.score, best.prior = ids[0], ids[1], prior + space, prior
