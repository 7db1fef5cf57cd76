# Unknown words that are reported but not changed: start at `highest_share`. The networks were fitted on prose in
# their own language, and are too sure of anything else.

cdef enum:
    COMPANY = 30  # tokens on each side that show what kind of text a word stands in
    DOCUMENT_WORDS = 100  # a shorter text shows nothing of its kind
    HEADWORDS = 6  # lines among those that make a word list

cdef double STORY = 0.1  # a text with more than this share of its words in quotes is taken for one
cdef double TECHNICAL = 0.01  # and one with more identifiers than this, for each word
cdef double SURE_TYPO = 0.9  # the confidence from which a neighbour is a typo, and not a strange word
cdef double GUESS = 0.9  # the highest share of a guess. In real documents, about half of them replace a right word
cdef float FUNCTION_WORD = 6  # the Zipf frequency of the, of, with and their like


ctypedef struct Company:  # the words around one
    int known, function_words, capitalized, small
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
        is_protected(text, site) or is_in_word_list(text, first, start, end)
        or is_strange(options, company_of(text, site, start, end, typos))
        or is_strange(options, company_of(text, site, first, last + 1, typos))
    ):
        return 0
    return GUESS if is_guess(text, option) else 1


cdef bint is_guess(Reading text, const Option* option) noexcept:
    """Whether a change takes over two edits, cuts a name into three words, reads a final number as a letter, or
    drops a first letter in a technical text, where zrange and ttimeout are names.
    """
    cdef const Candidate* candidate = option.candidate
    cdef const Token* token = text.tokens + option.site
    if candidate.slip == LOOKALIKE:
        return traits(token.letters[token.size - 1]) & NUMERAL
    if candidate.slip == EXTRA and text.words > DOCUMENT_WORDS and text.opaque > TECHNICAL * text.words:
        return same(cut(key(option.typed), 1, key(option.typed).size), key(candidate.parts[0]))
    return candidate.distance > 2 or (candidate.count > 2 and option.typed.shape != LOWER)


cdef bint is_protected(Reading text, int site) except -1:
    """Whether a word may be reported but not changed.

    It is clipped, as goin' and q[uit] are; it signs an address; it names code; it stands in a foreign phrase; a large
    dictionary lists it; a document quotes it alone; or it is said by a character in a story, who may speak a dialect.
    """
    if text.forms.look_up(text.at[site]).background.lists & (RARE_LIST | RARER_LIST):
        return True
    if text.words > DOCUMENT_WORDS and is_quoted_alone(text.tokens + site):
        return True
    if text.flags(site) & IN_QUOTES and text.spoken > STORY * (text.words + DOCUMENT_WORDS):
        return True
    if text.flags(site) & CLIPPED or is_optional_end(text.tokens + site):
        return True
    if is_before_address(text, site) or uses_in_code(text, key(text.at[site])) > 1:
        return True
    return is_foreign(text, site) and (is_foreign(text, site - 1) or is_foreign(text, site + 1))


cdef inline bint is_optional_end(const Token* token) noexcept:
    return (token.letters - 1)[0] == c"[" and traits((token.letters - 2)[0]) & LETTER


cdef inline bint is_quoted_alone(const Token* token) noexcept:
    return traits((token.letters - 1)[0]) & traits(token.letters[token.size]) & QUOTE


cdef inline bint is_foreign(Reading text, int site) except -1:
    return text.at[site].status != NO_WORD and foreignness(text.forms.look_up(text.at[site])) >= 1


cdef bint is_in_word_list(Reading text, int head, int start, int end) noexcept:
    """Whether the lines around the token `head` start with different words of its letter, as in a sorted list."""
    cdef const Form* last = NULL
    cdef int lines = 0, alike = 0, i
    for i in range(max(start, 1), end):
        if text.is_break(i - 1) and text.at[i].status != NO_WORD and text.at[i] != last:
            lines += 1
            alike += (
                text.tokens[i - 1].kind == PROSE_BREAK
                and letter(key(text.at[i]), 0) == letter(key(text.at[head]), 0)
            )
            last = text.at[i]
    return alike >= HEADWORDS and 3 * alike >= 2 * lines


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
        or company.capitalized > max(3 * company.small, 8 * company.function_words, 10)
    )


cdef Company company_of(Reading text, int site, int start, int end, const uint8_t* typos) except *:
    cdef Company company = Company(0, 0, 0, 0, 0, 0)
    cdef const Form* met[2 * COMPANY + 1]
    cdef const Form* word
    cdef int i, j
    for i in range(start, end):
        if text.at[i].status != NO_WORD:
            company.capitalized += text.at[i].shape != LOWER
            company.small += text.at[i].shape == LOWER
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


cdef const uint8_t* sure_typos(Options options, const double* chances) except NULL:
    """For each token, whether it is surely wrong."""
    cdef uint8_t* typos = <uint8_t*>options.text.arena.zeros(options.text.count)
    cdef double confidence = 0
    cdef int i
    for i in range(options.count):
        if i and options.items[i].group != options.items[i - 1].group:
            confidence = 0
        confidence += chances[2 * i] + chances[2 * i + 1]
        typos[options.items[i].site] |= confidence >= SURE_TYPO
    return typos
