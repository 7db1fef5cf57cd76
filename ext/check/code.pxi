# The words in a text's code, identifiers and addresses. An unknown word that stands there too is likely right.

cdef int uses_in_code(Reading text, Letters word) except -1 nogil:
    if not text.code:
        count_code(text)
    return tally_of(text, hash_of(word.at, word.size)).count


cdef inline Tally* tally_of(Reading text, uint32_t code) noexcept nogil:
    cdef uint32_t place = code
    while text.code[place & text.code_mask].count and text.code[place & text.code_mask].hash != code:
        place += 1
    return text.code + (place & text.code_mask)


cdef int count_code(Reading text) except -1 nogil:
    cdef const Mark* marks = text.tokenizer.marks
    cdef size_t size = 0, room = 4
    cdef int i
    for i in range(text.tokenizer.mark_count):
        size += (marks[i].end - marks[i].start) * holds_code(marks + i)
    for i in range(text.count):
        size += text.tokens[i].size * (text.tokens[i].kind == OPAQUE)
    # A word takes three letters, and is counted at most twice, so the table is never full.
    while room <= size:
        room *= 2
    text.code, text.code_mask = <Tally*>text.arena.zeros(room * sizeof(Tally)), room - 1
    for i in range(text.tokenizer.mark_count):
        if holds_code(marks + i):
            count_identifiers(text, text.tokenizer.width, text.tokenizer.data, marks[i].start, marks[i].end)
    for i in range(text.count):
        if text.tokens[i].kind == OPAQUE:
            count_identifiers(text, 4, text.tokens[i].letters, 0, text.tokens[i].size)
    return 0


cdef inline bint holds_code(const Mark* mark) noexcept nogil:
    return mark.reading < 0


cdef void count_identifiers(Reading text, int width, const void* data, int start, int end) noexcept nogil:
    """Count each run of letters, and each part of one in camelCase."""
    cdef uint32_t whole = 0, part = 0, c
    cdef int whole_size = 0, part_size = 0, before = 0, found, i
    cdef bint ends_part
    for i in range(start, end + 1):
        c = PyUnicode_READ(width, data, i) if i < end else 32
        found = traits(c)
        ends_part = not found & LETTER or (found & CAPITAL and before & SMALL)
        if ends_part and part_size:
            count_code_word(text, part, part_size)
            if not found & LETTER and whole_size > part_size:
                count_code_word(text, whole, whole_size)
            part = part_size = 0
        if found & LETTER:
            c = lowered(c)
            whole, part, whole_size, part_size = hashed(whole, c), hashed(part, c), whole_size + 1, part_size + 1
        else:
            whole = whole_size = 0
        before = found


cdef inline void count_code_word(Reading text, uint32_t code, int size) noexcept nogil:
    cdef Tally* tally
    if size >= 3:
        tally = tally_of(text, code)
        tally[0] = Tally(code, tally.count + 1)
