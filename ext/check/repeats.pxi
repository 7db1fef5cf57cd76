# What a text says of its own words. An unknown word that its code has too is likely right, and so is a pair
# of words that it repeats.

cdef int uses_in_code(Reading text, Letters word) except -1 nogil:
    if not text.code.slots:
        count_code(text)
    return tally_of(text.code, hash_of(word.at, word.size)).count


cdef int uses_as_pair(Reading text, const Form* first, const Form* second) except -1 nogil:
    cdef int i
    if not text.pairs.slots:
        make_tallies(text.arena, 2 * <size_t>text.count, &text.pairs)
        for i in range(1, text.count - 1):
            text.fetch_ahead(i)
            if i + 8 < text.count:
                prefetch(text.pairs.slots + (pair_code(text.at[i + 7], text.at[i + 8]) & text.pairs.mask))
            # A sentence that was copied is no new evidence.
            count_once(
                text.pairs, pair_code(text.at[i], text.at[i + 1]), hashed(text.at[i - 1].hash, text.at[i + 2].hash)
            )
    return tally_of(text.pairs, pair_code(first, second)).count


cdef inline uint32_t pair_code(const Form* first, const Form* second) noexcept nogil:
    return hashed(hashed(0, first.word.hash), second.word.hash)


cdef inline void count_once(Tallies tallies, uint32_t code, uint16_t context) noexcept nogil:
    cdef Tally* tally = tally_of(tallies, code)
    tally[0] = Tally(code, min(tally.count + (not tally.count or tally.context != context), 1000), context)


cdef int make_tallies(Arena arena, size_t size, Tallies* tallies) except -1 nogil:
    """A table with more than `size` slots."""
    cdef size_t room = 4
    while room <= size:
        room *= 2
    tallies[0] = Tallies(<Tally*>arena.zeros(room * sizeof(Tally)), room - 1)
    return 0


cdef bint is_before_address(Reading text, int site) noexcept nogil:
    """Whether a word is part of the name before a mail address: Ada King <ada@example.org>."""
    cdef const Token* token
    cdef int i
    for i in range(site + 1, min(site + 4, text.count)):
        token = text.tokens + i
        if token.kind == OPAQUE:
            return text.tokenizer.source(token.start) == c"<" and holds_in_source(text, token, c"@")
        if (
            token.kind != WRITTEN
            or (text.at[i].status == KNOWN and text.at[i].shape == LOWER and not token.flags & HYPHENATED)
        ):
            break
    return False


cdef inline bint holds_in_source(Reading text, const Token* token, uint32_t c) noexcept nogil:
    cdef int i
    for i in range(token.start, min(token.end, token.start + 100)):
        if text.tokenizer.source(i) == c:
            return True
    return False


cdef inline Tally* tally_of(Tallies tallies, uint32_t code) noexcept nogil:
    cdef uint32_t place = code
    while tallies.slots[place & tallies.mask].count and tallies.slots[place & tallies.mask].hash != code:
        place += 1
    return tallies.slots + (place & tallies.mask)


cdef int count_code(Reading text) except -1 nogil:
    cdef const Mark* marks = text.tokenizer.marks
    cdef size_t size = 0
    cdef int i
    for i in range(text.tokenizer.mark_count):
        size += (marks[i].end - marks[i].start) * holds_code(marks + i)
    for i in range(text.count):
        size += text.tokens[i].size * (text.tokens[i].kind == OPAQUE)
    # A word takes three letters, and is counted at most twice, so the table is never full.
    make_tallies(text.arena, size * 2 // 3 + 1, &text.code)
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
    if size >= 3:
        count_once(text.code, code, tally_of(text.code, code).context + 1)
