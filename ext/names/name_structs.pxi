# A list's entries and terms, and a name that is looked for among them.

cdef enum:
    NONE = -1
    LONGEST = 200  # letters of a key
    MOST_WORDS = 100
    LIKENESSES = 3  # the text as it is, without case, and without accents too
    SPACE = 32


cdef packed struct Entry:  # simsearch.matching.tables mirrors this and Term
    int64_t hashes[LIKENESSES]
    uint64_t accents  # a bit for each letter beyond ASCII
    int32_t key  # a term
    uint32_t words  # where they start in Tables.words
    float prior  # powers of ten by which it is commoner than the list's middle entry
    uint8_t count  # of its words
    uint8_t hidden  # 1 if only its own key finds it
    uint8_t unused[2]


cdef packed struct Term:  # the next term's starts are this one's ends
    uint32_t start  # in Tables.letters
    uint32_t holders  # in Tables.holders
    float rarity  # near 0 if every entry holds it, and 1 if none does
    float surprise  # of its letters, if it is a word


cdef struct Grams:
    uint32_t* counts  # by hash
    uint32_t mask
    float total


cdef struct Tables:
    size_t size
    const Entry* entries
    Term* terms
    const uint32_t* letters
    const int32_t* words
    const int32_t* holders
    Grams grams


cdef struct Word:
    int start, length  # in the name's key
    int32_t term  # or NONE
    int32_t row  # of its near terms, or NONE


cdef struct Name:
    int length, count  # of letters, and of words
    int32_t key, row  # as a word's term and row
    int64_t hashes[LIKENESSES]
    uint64_t accents
    uint32_t letters[LONGEST]
    Word words[MOST_WORDS]


cdef inline int length_of(const Tables* tables, int32_t term) noexcept nogil:
    return tables.terms[term + 1].start - tables.terms[term].start


cdef inline const uint32_t* letters_of(const Tables* tables, int32_t term) noexcept nogil:
    return tables.letters + tables.terms[term].start


cdef inline size_t holder_count(const Tables* tables, int32_t term) noexcept nogil:
    return tables.terms[term + 1].holders - tables.terms[term].holders
