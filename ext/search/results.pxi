# A search's answer as a list of Suggestions.

cdef inline new_pair(Searcher searcher, str word, object score):
    # A str and a float make no cycle, and millions of tracked pairs would slow the collector.
    pair = untracked_pair(<PyTypeObject*>searcher.result)
    Py_INCREF(word)
    PyTuple_SET_ITEM(pair, 0, word)
    Py_INCREF(score)
    PyTuple_SET_ITEM(pair, 1, score)
    return pair


cdef list results(Searcher searcher, const uint64_t* keys, size_t count, const Split* split, size_t k):
    """Suggestions from keys that hold ids, with the split in its place among them."""
    cdef list found = PyList_New(count)
    cdef size_t i, ahead = 0
    cdef str words
    for i in range(count):
        pair = new_pair(searcher, searcher.text(key_place(keys[i])), exp(key_score(keys[i])))
        Py_INCREF(pair)
        PyList_SET_ITEM(found, i, pair)
        ahead += key_score(keys[i]) >= split.score
    if split.score > -INFINITY and ahead < k:
        words = searcher.split_text(split)
        if not searcher.find(words.lower()):  # a listed phrase has a score of its own
            found.insert(ahead, new_pair(searcher, words, exp(split.score)))
            del found[k:]
    return found


cdef list restyle(Searcher searcher, list found, style):
    """Rewrite each result's word. Of two that come out alike, the first stays."""
    cdef dict kept = {}
    for pair in found:
        word = style(pair[0])
        if word not in kept:
            kept[word] = new_pair(searcher, word, pair[1])
    return list(kept.values())


cdef list search(Searcher searcher, Ranker ranker, tuple query, size_t k, bint may_split):
    cdef Request request
    cdef Work work
    cdef Split split
    cdef size_t count, most = min(k, searcher.size())
    searcher.read(ranker, query, &request)
    memory = searcher.begin(ranker, most, &work)
    with nogil:
        count = searcher.choose_words(ranker, &request, most, may_split, &work, &split)
    found = results(searcher, work.keys, count, &split, k)
    searcher.idle = memory
    return found


cdef list search_many(Searcher searcher, Ranker ranker, tuple queries, size_t k, const uint8_t* may_split):
    cdef size_t count = len(queries), most = min(k, searcher.size()), i
    cdef Work work
    cdef Memory requests = searcher.read_all(ranker, queries)
    cdef Memory rows = Memory(count * ((most + 1) * sizeof(uint64_t) + sizeof(Split)))
    cdef uint64_t* sizes = <uint64_t*>rows.start
    cdef uint64_t* keys = sizes + count
    cdef const Request* request
    cdef Split* splits = <Split*>(keys + count * most)
    memory = searcher.begin(ranker, most, &work)
    with nogil:
        for i in range(count):
            request = <Request*>requests.start + i
            sizes[i] = searcher.choose_words(ranker, request, most, may_split[i], &work, splits + i)
            memcpy(keys + i * most, work.keys, sizes[i] * sizeof(uint64_t))
    searcher.idle = memory
    cdef list lists = []
    for i in range(count):
        # The later searches have pushed these words out of the cache.
        if i + 2 < count:
            fetch_words(searcher, keys + (i + 2) * most, sizes[i + 2], False)
            fetch_words(searcher, keys + (i + 1) * most, sizes[i + 1], True)
        lists.append(results(searcher, keys + i * most, sizes[i], splits + i, k))
    return lists


cdef inline void fetch_words(Searcher searcher, const uint64_t* keys, size_t count, bint records) noexcept:
    """Start loading the entries, or else the records, of keys that hold ids. Added words are skipped."""
    cdef const Lexicon* lexicon = &searcher.main.lexicon
    cdef const Entry* entry
    cdef size_t i
    for i in range(count):
        entry = lexicon.entries + min(key_place(keys[i]), lexicon.size)
        if records:
            prefetch(lexicon.records + entry.start)
        else:
            prefetch(entry)
