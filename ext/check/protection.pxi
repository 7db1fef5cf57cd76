# Unknown words that are reported but not changed: start at `highest_share`. The networks were fitted on prose in
# their own language, and are too sure of anything else.

cdef enum:
    COMPANY = 30  # tokens on each side that show what kind of text a word stands in

cdef double STORY = 0.1  # a text with more than this share of its words in quotes is taken for one
cdef double PLAIN_TYPO = 0.9  # the confidence from which a neighbour is a typo, and not a strange word
cdef double FAR_SHARE = 0.9  # of a change of over two edits. In real documents, half of those replace a right word
cdef float FUNCTION_WORD = 6  # the Zipf frequency of the, of, with and their like


ctypedef struct Company:  # the words around one
    int known, function_words
    int strangers, small_strangers  # distinct unknown words that are no typos; and those in lower case


cdef double highest_share(Options options, const Option* option, const uint8_t* typos) except -1:
    cdef Reading text = options.text
    cdef int site = option.site, start = max(site - COMPANY, 0), end = min(site + COMPANY + 1, text.count)
    cdef int first = site, last = site  # of its sentence, which may be a foreign one in a text that is not
    while first > start and not text.is_break(first - 1):
        first -= 1
    while last + 1 < end and not text.is_break(last + 1):
        last += 1
    if (
        is_protected(text, site) or is_strange(options, company_of(text, site, start, end, typos))
        or is_strange(options, company_of(text, site, first, last + 1, typos))
    ):
        return 0
    return FAR_SHARE if option.candidate.distance > 2 else 1


cdef bint is_protected(Reading text, int site) except -1:
    """Whether a word may be reported but not changed.

    It is clipped, as goin' is; it signs an address; it names code; it stands in a foreign phrase; a large
    dictionary lists it; or it is said by a character in a story, who may speak a dialect.
    """
    if text.forms.look_up(text.at[site]).background.lists & (RARE_LIST | RARER_LIST):
        return True
    if text.flags(site) & IN_QUOTES and text.spoken > STORY * (text.words + 100):
        return True
    if text.flags(site) & CLIPPED or is_before_address(text, site) or uses_in_code(text, key(text.at[site])) > 1:
        return True
    return is_foreign(text, site) and (is_foreign(text, site - 1) or is_foreign(text, site + 1))


cdef inline bint is_foreign(Reading text, int site) except -1:
    return text.at[site].status != NO_WORD and foreignness(text.forms.look_up(text.at[site])) >= 1


cdef bint is_strange(Options options, Company company) noexcept:
    """Whether those words are another language's, or a list of codes or names.

    A poor speller's prose has many unknown words too, but they are typos, and function words stand between them.
    """
    if company.strangers >= 2 and company.strangers > company.known:
        return True
    # Without an open vocabulary, too many right words are strangers for the finer tests.
    return options.screen.is_open and (
        company.small_strangers > max(company.function_words, 1)
        or company.strangers > max(4 * company.function_words, 2)
    )


cdef Company company_of(Reading text, int site, int start, int end, const uint8_t* typos) except *:
    cdef Company company = Company(0, 0, 0, 0)
    cdef const Form* met[2 * COMPANY + 1]
    cdef const Form* word
    cdef int i, j
    for i in range(start, end):
        if text.at[i].status == KNOWN:
            company.known += 1
            company.function_words += key(text.at[i]).size > 1 and text.forms.look_up(text.at[i]).zipf >= FUNCTION_WORD
        elif text.is_checked_unknown(i) and not typos[i] and text.at[i].word != text.at[site].word:
            word = met[company.strangers] = text.forms.look_up(text.at[i])
            j = 0
            while met[j] != word:
                j += 1
            if j == company.strangers and not word.background.lists & ACCEPTED:
                company.strangers += 1
                company.small_strangers += text.at[i].shape == LOWER
    return company


cdef const uint8_t* plain_typos(Options options, const double* chances) except NULL:
    """For each token, whether it is surely wrong."""
    cdef uint8_t* typos = <uint8_t*>options.text.arena.zeros(options.text.count)
    cdef double confidence = 0
    cdef int i
    for i in range(options.count):
        if i and options.items[i].group != options.items[i - 1].group:
            confidence = 0
        confidence += chances[2 * i] + chances[2 * i + 1]
        typos[options.items[i].site] |= confidence >= PLAIN_TYPO
    return typos
