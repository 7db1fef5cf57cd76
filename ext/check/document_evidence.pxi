# The features that come from the rest of the text: its kind, the sentence, and what it repeats.

cdef enum:
    SENTENCE_REACH = 12  # tokens on each side


cdef int site_features(Reading text, const Option* option, DocumentFeatures* row) except -1 nogil:
    cdef const Token* token = text.tokens + option.site
    cdef int words = 0, known = 0, long_words = 0, titles = 0, side, i
    text.survey()
    row.words = logf(min(text.words, 5000) + 1)
    row.code, row.terms = sqrtf(<float>text.opaque / (text.words + 20)), sqrtf(<float>text.terms / (text.words + 20))
    row.typed_uses = log1pf(min(max(text.uses(option.typed) - 1, 0), 12))
    row.as_name = text.uses(option.typed) and option.typed.word.as_name > text.is_namelike(option.site)
    row.typed_in_code = log1pf(min(uses_in_code(text, key(option.typed)), 12))
    row.code_before, row.code_after = (token - 1).kind == OPAQUE, token[1].kind == OPAQUE
    row.after_hyphen = traits((token.letters - 1)[0]) & HYPHEN != 0
    row.before_hyphen = traits(token.letters[token.size]) & HYPHEN != 0
    row.clipped, row.ends_sentence = token.flags & CLIPPED != 0, text.is_break(option.site + 1)
    row.emphasised, row.before_address = text.tokenizer.is_marked_up(token), is_before_address(text, option.site)
    row.addresses = 0
    for i in range(max(option.site - 8, 1), min(option.site + 8, text.count)):
        row.addresses += text.tokens[i].kind == OPAQUE and holds_in_source(text, text.tokens + i, c"@")
    for side in range(-1, 2, 2):
        i = option.site + side
        while abs(i - option.site) <= SENTENCE_REACH and not text.is_break(i):
            words += text.at[i].status != NO_WORD
            known += text.at[i].status == KNOWN
            if text.at[i].status == KNOWN and key(text.at[i]).size > 3 and text.at[i].word.standing[GENERAL].listed:
                long_words += 1
                titles += text.at[i].shape == CAPITALIZED and text.forms.status(text.at[i].word) == KNOWN
            i += side
    row.is_heading = text.is_break(i) and text.tokens[i].kind == PROSE_BREAK
    row.sentence, row.sentence_known = log1pf(words), (known + <float>0.5) / (words + 1)
    row.sentence_titles = titles / (long_words + <float>0.5)
    return 0


cdef int repeat_features(Reading text, const Option* option, DocumentFeatures* row) except -1 nogil:
    cdef Form** at = text.at + option.first
    cdef const Form* first = meant_word(text.forms, option)
    cdef const Form* last = first
    if option.candidate.count:
        last = option.candidate.parts[option.candidate.count - 1]
    row.meant_uses, row.meant_in_code = log1pf(text.uses(first)), log1pf(uses_in_code(text, key(first)))
    row.pair_before = Pair(
        repeats(uses_as_pair(text, (at - 1)[0], at[0]) - 1), repeats(uses_as_pair(text, (at - 1)[0], first))
    )
    at += option.width
    row.pair_after = Pair(repeats(uses_as_pair(text, (at - 1)[0], at[0]) - 1), repeats(uses_as_pair(text, last, at[0])))
    return 0


cdef inline float repeats(int count) noexcept nogil:
    return log1pf(min(count, 20)) if count > 0 else 0
