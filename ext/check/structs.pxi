# What the pass works with. docs/internals.md defines the words.

cdef enum:
    MOST_PARTS = 12  # words in a candidate
    GENERAL = 0  # the two views of a text: by the language's context model, and by a domain's own
    OWN = 1

cpdef enum:  # a form's status
    NO_WORD  # punctuation or a placeholder
    KNOWN
    UNKNOWN
    PERSONAL  # the user's
    FOREIGN  # in another script, or a known word with accents that the language lacks
    ODD  # a lone letter, an acronym, mixed case, or a known word's possessive
    UNJUDGED

cpdef enum:  # its shape
    LOWER
    CAPITALIZED
    UPPER
    MIXED

cdef enum:  # the lists of the wide vocabulary that have a word; lexicons/vocabulary.py sets them
    RARE_LIST = 1
    RARER_LIST = 2
    RAREST_LIST = 4
    TECHNICAL_LIST = 8
    NAME_LIST = 16
    ACCEPTED = 32

cpdef enum:  # a slip: how the typed text differs from a candidate
    FAR  # by more than any of these
    SAME  # at most in case
    REPLACED
    EXTRA
    MISSING
    SWAPPED
    RUN_ON
    RUN_ON_LETTER  # a letter in place of the space
    RUN_ON_EDIT  # a lost space and one more edit
    SPLIT
    SPLIT_LETTER  # a space in place of a letter
    SHIFTED  # a space swapped with a letter
    STRAY  # a lone letter between a mark and a word
    REPEATED  # the word twice
    LOOKALIKE  # a digit for a letter
    NOTHING  # there is no candidate

cdef enum:  # details of a slip
    SAME_START = 1
    SAME_END = 2
    SAME_SOUND = 4
    DOUBLED = 8  # the extra or missing letter is like its neighbour
    VOWEL = 16
    PLURAL = 32  # the language's plural letter, at the end
    APOSTROPHE_ONLY = 64

cdef enum:  # a rival's flags, beside SAME_SOUND
    HAS_CAPITAL = 1
    IS_COMPOUND = 2  # both words are long enough to make one, so either way of writing them may be right

cdef enum Origin:  # where a candidate came from
    LEXICON
    TERMS  # the language's technical terms, or a domain's own words
    DOCUMENT


ctypedef struct Letters:
    const uint32_t* at
    int size


ctypedef struct Standing:  # of a word in one view's model
    int32_t id  # its own, or its stand-in's
    bint listed
    float base  # log frequency of that id
    float frequency  # log of the word's own share of text
    float offset  # log probability of the word, given the id


ctypedef struct Background:  # what the wide vocabulary says
    uint8_t lists, manuals, code, foreign


ctypedef struct Build:  # how a word could be made of known ones. Each is the Zipf frequency of its stem, or 0
    float prefixed, suffixed, affixed, compound
    int prefix, suffix  # lengths
    float letters, least_letter  # log probability of its letters, each on average and the least likely


ctypedef struct Rival:  # a word or two that a known word is confused with. It has no pointers, so it can be saved
    int32_t first, second  # ids in the model; `second` is -1 for one word
    float prior
    float bias  # that plus the first word's emission, and `group` is its class: all that the screen reads
    float score, likeness
    uint8_t rank, cost, group, flags


ctypedef struct Verdict:  # what Python would say of one of the model's words. It too is saved
    float zipf
    Background background
    uint8_t statuses[2]  # in lower case, and capitalised; UNJUDGED where it was not asked
    uint8_t is_part  # 1 for no, 2 for yes as it is, and 0 where Python must be asked
    uint8_t article  # a Form's, if that is the same in both cases


cdef struct Candidate


cdef struct Form:  # a distinct spelling, and all that is known of it whatever its context
    # What every token needs comes first, in two cache lines.
    Letters spelling
    uint32_t hash
    uint8_t status, shape
    uint8_t looked_up, article  # these, and the fields from `rivals` on, are filled in when first needed
    Form* word  # the form of its key, which may be itself
    # These count a word in the text whose stamp it has.
    uint32_t stamp
    uint32_t neighbours  # a hash of those of its last use
    int uses, as_name, near
    float weight  # as context for the subject
    Standing standing[2]
    const Rival* rivals[2]
    int rival_counts[2]  # by view; -1 until they are listed
    float zipf
    Background background
    uint8_t part_known, has_neutral, in_lexicon
    uint8_t searched[2]
    uint8_t single_counts[2]  # of the candidates, which start with the single words
    int candidate_counts[2]
    uint32_t neutral  # a hash that it shares with its regional variants
    const Candidate* candidates[2]
    Form* part  # how it is written as a part of a run-on, if it may be one
    Build* build


cdef struct Candidate:  # what was perhaps meant
    Form** parts
    uint8_t count, slip, detail, origin
    uint8_t rank, distance, cost, place  # `place` is where the first difference lies
    float score, likeness  # the Suggester's log score with and without the prior, from the best of the list
    float strength  # the likeness itself


ctypedef struct Option:  # a candidate in place of `width` tokens from `first`
    int first, width
    int site  # the token that is in doubt
    int group  # options that overlap compete
    Form* typed  # the site's form
    const Candidate* candidate
    Fit typed_fits[3]
    Fit meant_fits[3]
    float gain  # of the candidate over what was typed, in nats


cdef inline void fetch_form(const Form* form) noexcept nogil:
    prefetch(form)
    prefetch(<const char*>form + 64)


cdef inline Letters cut(Letters letters, int start, int end) noexcept nogil:
    return Letters(letters.at + start, end - start)


cdef inline uint32_t letter(Letters letters, int i) noexcept nogil:
    return letters.at[i] if 0 <= i < letters.size else 0


cdef inline bint same(Letters a, Letters b) noexcept nogil:
    return a.size == b.size and memcmp(a.at, b.at, 4 * <size_t>a.size) == 0


cdef inline Letters joined(Letters a, Letters b, uint32_t* room) noexcept nogil:
    memcpy(room, a.at, 4 * <size_t>a.size)
    memcpy(room + a.size, b.at, 4 * <size_t>b.size)
    return Letters(&room[0], a.size + b.size)


cdef inline Letters key(const Form* form) noexcept nogil:
    return form.word.spelling


cdef inline str spelt(const Form* form):
    return text_of(form.spelling.at, form.spelling.size)


cdef inline bint is_one_edit(int slip) noexcept nogil:
    return REPLACED <= slip <= SWAPPED


cdef inline float clipped(float number, float low, float high) noexcept nogil:
    return min(max(number, low), high)
