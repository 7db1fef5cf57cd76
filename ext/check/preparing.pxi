# Works out in advance what never changes about the words of a model. `Forms.read_prepared` reads it.

def prepare(words):
    """Sections with a Verdict on each word, and its rivals."""
    cdef Forms forms = Forms(words)
    cdef int size = forms.models[GENERAL].size, id, count
    cdef bytearray rivals = bytearray(), verdicts = bytearray(size * sizeof(Verdict))
    cdef Verdict* verdict
    cdef const Rival* found
    cdef Form* word
    cdef Form* capitalized
    starts = array("i")
    for id in range(size):
        PyErr_CheckSignals()
        word, verdict = forms.of_id(GENERAL, id), <Verdict*><char*>verdicts + id
        verdict.zipf, verdict.background = forms.look_up(word).zipf, word.word.background
        verdict.statuses[LOWER] = verdict.statuses[CAPITALIZED] = UNJUDGED
        if word.word == word and is_ascii(word.spelling):
            capitalized = forms.named(spelt(word).capitalize())
            verdict.statuses[LOWER], verdict.statuses[capitalized.shape] = forms.status(word), forms.status(capitalized)
            if forms.article_before(word) == forms.article_before(capitalized):
                verdict.article = word.article
            verdict.is_part = (
                1 + (forms.part(word.spelling, GENERAL) != NULL)
                if forms.part(word.spelling, GENERAL) in (NULL, word) else 0
            )
        starts.append(len(rivals) // sizeof(Rival))
        if verdict.statuses[LOWER] == KNOWN:
            found = rivals_of(forms, word, GENERAL, &count)
            rivals += (<const char*>found)[: count * sizeof(Rival)]
        else:
            starts[id] = ~starts[id]
    starts.append(len(rivals) // sizeof(Rival))
    return {"starts": starts, "rivals": rivals, "verdicts": verdicts}
