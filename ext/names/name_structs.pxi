# A list's entries and terms, and a name that is looked for among them.

cdef extern from *:
    """
    #ifdef __GNUC__
    #define prefetch(address) __builtin_prefetch(address)
    #else
    #define prefetch(address) ((void)0)
    #endif
    """
    void prefetch(const void* address) noexcept nogil


cdef enum:
    NONE = -1
    LONGEST = 200  # letters of a name, and of a key
    MOST_WORDS = 100
    SPACE = 32


cdef packed struct Entry:  # simsearch.matching.tables mirrors this and Term
    int64_t caseless, bare  # hashes of its text without case, and without accents too
    uint64_t accents  # a bit for each accented letter
    uint32_t text  # where it starts in Tables.texts
    int32_t key  # a term
    uint32_t words  # where they start in Tables.words
    float prior  # powers of ten by which it is commoner than the list's middle entry
    uint8_t length  # of its text
    uint8_t count  # of its words
    uint8_t hidden  # 1 if only its own key finds it
    uint8_t unused[5]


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
    const uint32_t* texts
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
    int64_t caseless, bare
    uint64_t accents
    uint32_t letters[LONGEST]  # of its key
    uint32_t text[LONGEST]
    int text_length
    Word words[MOST_WORDS]


cdef inline int length_of(const Tables* tables, int32_t term) noexcept nogil:
    return tables.terms[term + 1].start - tables.terms[term].start


cdef inline const uint32_t* letters_of(const Tables* tables, int32_t term) noexcept nogil:
    return tables.letters + tables.terms[term].start


cdef inline size_t holder_count(const Tables* tables, int32_t term) noexcept nogil:
    return tables.terms[term + 1].holders - tables.terms[term].holders


cdef inline bint is_same_text(const Tables* tables, const Name* name, const Entry* entry) noexcept nogil:
    return entry.length == name.text_length and not memcmp(tables.texts + entry.text, name.text, 4 * entry.length)
