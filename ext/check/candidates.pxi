# What an unknown word might have been meant as: the Suggester's best entries, and the word as several.

cdef enum:
    SHELF = 40  # the most candidates of one word
    FROM_LEXICON = 8
    FROM_TERMS = 2
    FROM_DOMAIN = 6
    SOUND = 3  # that factor's place among the Suggester's five

# Nats behind the best candidate, for one that is over an edit away: context seldom makes up more.
cdef float FURTHEST = -6
cdef float LOWEST_SCORE = -12


ctypedef struct Shelf:  # candidates that are being gathered
    int count
    Candidate items[SHELF + 1]


cdef Candidate* shelve(Arena arena, Shelf* shelf, Form** parts, int count, int slip) except NULL nogil:
    """Add a candidate. On a full shelf, it is dropped."""
    cdef Candidate* candidate = <Candidate*>memset(shelf.items + shelf.count, 0, sizeof(Candidate))
    candidate.parts = <Form**>memcpy(arena.take((count + 1) * sizeof(Form*)), parts, count * sizeof(Form*))
    candidate.count, candidate.slip = count, slip
    shelf.count += shelf.count < SHELF
    return candidate


cdef inline bint is_shelved(const Shelf* shelf, const Form* word) noexcept nogil:
    cdef int i
    for i in range(shelf.count):
        if shelf.items[i].count == 1 and shelf.items[i].parts[0].word == word:
            return True
    return False


cdef inline bint has_one_edit(const Shelf* shelf) noexcept nogil:
    cdef int i
    for i in range(shelf.count):
        if is_one_edit(shelf.items[i].slip):
            return True
    return False


cdef inline float likeness_of(const Measures* measures) noexcept nogil:
    return measures.score - measures.factors[FACTORS - 1]


cdef inline bint sounds_same(const Measures* measures) noexcept nogil:
    return measures.factors[SOUND] > -0.001


cdef int add_searched(Forms forms, source, int origin, Form* typed, int k, Shelf* shelf) except -1:
    """A source's best entries for a word, with their scores as the Suggester gives them."""
    cdef bytes records = source.best(spelt(typed), k)
    cdef const Measures* found = <const Measures*><char*>records
    cdef Candidate* candidate
    cdef Form* meant
    cdef float best = -INFINITY
    cdef int i
    for i in range(shelf.count):
        best = max(best, shelf.items[i].score)
    for i in range(<int>(len(records) // sizeof(Measures))):
        best = max(best, found[i].score)
        if found[i].score < best + FURTHEST and found[i].counts[1] > 1:
            continue
        meant = forms.named(source.word(found[i].id))
        if meant == typed or is_shelved(shelf, meant.word):
            continue
        candidate = shelve(forms.arena, shelf, &meant, 1, FAR)
        classify(&forms.language, key(typed), key(meant), candidate)
        candidate.detail |= SAME_SOUND * sounds_same(found + i)
        candidate.origin, candidate.rank, candidate.cost = origin, i, found[i].counts[0]
        candidate.distance = max(found[i].counts[1], 2) if candidate.slip == FAR else candidate.slip != SAME
        candidate.score = found[i].score
        candidate.likeness = candidate.strength = likeness_of(found + i)
    return 0


cdef void count_from_best(Shelf* shelf) noexcept nogil:
    """Only differences between scores carry over from one ranker to another."""
    cdef float score = -INFINITY, likeness = -INFINITY
    cdef int i
    for i in range(shelf.count):
        score, likeness = max(score, shelf.items[i].score), max(likeness, shelf.items[i].likeness)
    for i in range(shelf.count):
        shelf.items[i].score = max(shelf.items[i].score - score, LOWEST_SCORE)
        shelf.items[i].likeness = max(shelf.items[i].likeness - likeness, LOWEST_SCORE)


cdef int search_general(Forms forms, Form* typed, Shelf* shelf) except -1 with gil:
    add_searched(forms, forms.words.lexicon, LEXICON, typed, FROM_LEXICON, shelf)
    if forms.words.terms is not None and typed.shape == LOWER:
        add_searched(forms, forms.words.terms, TERMS, typed, FROM_TERMS, shelf)
    return 0


cdef int search_own(Forms forms, Form* typed, Shelf* shelf) except -1 with gil:
    add_searched(forms, forms.words.own, TERMS, typed.word, FROM_DOMAIN, shelf)
    if not has_one_edit(shelf):
        add_searched(forms, forms.words.lexicon, LEXICON, typed.word, FROM_DOMAIN, shelf)
    return 0


cdef int add_edited_run_ons(Forms forms, Letters word, Shelf* shelf) except -1 with gil:
    """A word of the domain, a lost space, and a slip in the word on the other side."""
    cdef Shelf near
    cdef Form* parts[2]
    cdef Form* whole
    cdef Letters sides[2]
    cdef int i, j, side
    for i in range(3, word.size - 2):
        sides[0], sides[1] = cut(word, 0, i), cut(word, i, word.size)
        for side in range(2):
            whole, near.count = forms.own_word(sides[side]), 0
            if not whole or sides[1 - side].size < 4:
                continue
            add_searched(forms, forms.words.own, TERMS, forms.of(sides[1 - side]), 2, &near)
            for j in range(near.count):
                # An extra letter beside the lost space is a letter in its place.
                if is_one_edit(near.items[j].slip) and not (
                    near.items[j].slip == EXTRA and not near.items[j].detail & (SAME_END if side else SAME_START)
                ):
                    parts[side], parts[1 - side] = whole, near.items[j].parts[0]
                    shelve(forms.arena, shelf, parts, 2, RUN_ON_EDIT).cost = near.items[j].cost
    return 0


cdef const Candidate* candidates_of(Forms forms, Form* typed, int view, int* count, bint phrases) except NULL nogil:
    """Those of an unknown word: single words, the best first, and then phrases if they are wanted."""
    cdef Shelf shelf
    if not typed.searched[view]:
        shelf.count = 0
        if view == GENERAL:
            search_general(forms, typed, &shelf)
        else:
            search_own(forms, typed, &shelf)
        count_from_best(&shelf)
        typed.candidates[view], typed.single_counts[view] = stored(forms.arena, &shelf), shelf.count
        typed.searched[view] = True
    if phrases and typed.candidate_counts[view] < 0:
        shelf.count = typed.single_counts[view]
        memcpy(shelf.items, typed.candidates[view], shelf.count * sizeof(Candidate))
        add_phrases(forms, key(typed), view, &shelf)
        if shelf.count > typed.single_counts[view]:
            typed.candidates[view] = stored(forms.arena, &shelf)
        typed.candidate_counts[view] = shelf.count
    count[0] = typed.candidate_counts[view] if phrases else typed.single_counts[view]
    return typed.candidates[view]


cdef int add_phrases(Forms forms, Letters word, int view, Shelf* shelf) except -1 nogil:
    cdef bint explained = has_one_edit(shelf)
    cdef Form* parts[2]
    cdef int i
    add_splits(forms, word, view, shelf)
    if view == OWN:
        for i in range(1, word.size - 1):
            if word.at[i] != c"'" and halves(forms, word, i, i + 1, OWN, parts):
                shelve(forms.arena, shelf, parts, 2, RUN_ON_LETTER)
        if not explained and word.size >= 9:
            add_edited_run_ons(forms, word, shelf)
    return 0


cdef inline const Candidate* stored(Arena arena, const Shelf* shelf) except NULL nogil:
    cdef size_t size = shelf.count * sizeof(Candidate)
    return <const Candidate*>memcpy(arena.take(size + 1), shelf.items, size)


cdef int add_lookalikes(Forms forms, Arena arena, uint32_t* word, int size, int done, Shelf* shelf) except -1 nogil:
    """The words that come of putting a letter in place of each digit from `done` on."""
    cdef Letters pairs = forms.language.lookalikes
    cdef Form* meant
    cdef uint32_t digit
    cdef int i
    while done < size and not traits(word[done]) & NUMERAL:
        done += 1
    if done == size:
        if meant := forms.part(Letters(word, size), GENERAL):
            shelve(arena, shelf, &meant, 1, LOOKALIKE).distance = 1
        return 0
    digit = word[done]
    for i in range(pairs.size // 2):
        if pairs.at[2 * i] == digit:
            word[done] = pairs.at[2 * i + 1]
            add_lookalikes(forms, arena, word, size, done + 1, shelf)
    word[done] = digit
    return 0
