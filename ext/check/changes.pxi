# The text that an option puts in place of what was typed: in its case, and with its markup kept.

cdef tuple change_of(Options options, const Option* option):
    """The start, the end and the new text."""
    cdef const Candidate* candidate = option.candidate
    cdef const Token* first = options.text.tokens + option.first
    cdef const Token* last = first + option.width - 1
    cdef int i
    if candidate.slip == REPEATED:
        return last.start, last.end, ""
    if not candidate.count:
        return first.start, last.end, ""
    cdef str meant = spelt(candidate.parts[0])
    for i in range(1, candidate.count):
        meant = f"{meant} {spelt(candidate.parts[i])}"
    if options.view == OWN and not (first.flags | last.flags) & CUT:
        return domain_change(options, option, meant)
    if option.typed != option.typed.word or option.width > 1:
        meant = options.forms.words.recase(meant, text_of(first.letters, first.size))
    if first.flags & CUT and option.width == 1:
        meant = through_markup(options.text.tokenizer, first, meant)
    return first.start, last.end, meant


cdef str through_markup(Tokenizer tokenizer, const Token* token, str meant):
    """`meant`, with whatever stood between the token's letters still there, and its other letters as written."""
    cdef str typed = text_of(token.letters, token.size)
    cdef int start = 0, end = 0, most = min(len(typed), len(meant)), first = token.letters - tokenizer.flat, i
    while start < most and typed[start] == meant[start]:
        start += 1
    while end < most - start and typed[len(typed) - 1 - end] == meant[len(meant) - 1 - end]:
        end += 1
    cdef list letters = [
        tokenizer.text[tokenizer.starts[first + i] : tokenizer.ends[first + i]] for i in range(token.size)
    ]
    cdef str middle = meant[start : len(meant) - end]
    for i in range(start, token.size - end):
        letters[i], middle = middle[:1], middle[1:]
    if token.size == end:
        letters[0] = middle + letters[0]
    else:
        letters[token.size - end - 1] += middle
    for i in range(1, token.size):
        letters[i] = tokenizer.text[tokenizer.ends[first + i - 1] : tokenizer.starts[first + i]] + letters[i]
    return "".join(letters)


cdef tuple domain_change(Options options, const Option* option, str meant):
    cdef int start = options.text.tokens[option.first].start
    cdef int end = options.text.tokens[option.first + option.width - 1].end
    cdef int slip = option.candidate.slip
    cdef str text = options.text.tokenizer.text, typed = text[start:end]
    cdef bint glued = options.lines.is_glued(option.first)
    cdef bint capital = options.lines.has_capital(option.candidate.parts[0], option.first)
    if slip == STRAY:
        return start, end, typed[1:]
    if glued and slip == EXTRA and typed[1:].lower() == meant:
        return start, end, " " + typed[1:]
    if glued and slip == SPLIT and typed[1] == " ":
        return start, end, " " + typed[0] + typed[2:]
    if slip == MISSING:
        # A space in place of the first or last letter leaves one too many.
        if not option.candidate.detail & SAME_END and text[end : end + 2] in ("  ", " ,", " ;", " )"):
            end += 1
        elif text[max(start - 2, 0) : start] in ("  ", "( ") and meant.endswith(typed.lower()):
            start -= 1
    return start, end, options.forms.words.in_case(meant.lower(), typed, capital)
