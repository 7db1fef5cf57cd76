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
    cdef int first = token.letters - tokenizer.flat, start, end, i
    start, end = shared_ends(typed, meant)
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
    return start, end, in_case(meant.lower(), typed, capital)


@cython.boundscheck(True)
cpdef str in_case(str meant, str typed, bint capital):
    """`meant`, with the letters that it shares with `typed` as they were typed, for a domain's lines.

    `capital` says whether a lost or replaced first letter was a capital.
    """
    cdef str key = typed.lower() if PyUnicode_IS_ASCII(typed) else key_of(typed)
    cdef str old, new, head, tail, kept
    cdef int start, end
    if typed == key:
        lost = capital and meant[0] != key[0] and key in (meant[1:], key[0] + meant[1:])
        return meant[0].upper() + meant[1:] if lost else meant
    if typed[0].islower() and key[1:] == meant:
        return typed[1:]
    if len(key) != len(typed):
        return meant.upper() if typed.isupper() else meant.capitalize() if typed[0].isupper() else meant
    start, end = shared_ends(key, meant)
    old, new = typed[start : len(typed) - end], meant[start : len(meant) - end]
    head, tail = typed[:start], typed[len(typed) - end :]
    kept = head + tail
    if kept.isupper() and (len(kept) > 1 or old.isupper()) or typed.isupper() and len(typed) > 1:
        return head + new.upper() + tail
    if len(old) == 2 and old[::-1].lower() == new and (start or not old.istitle()):
        return head + old[::-1] + tail  # a swap carries each letter's case along: oYgurt
    if not start and typed[0].isupper() and not tail[:1].isupper():
        return (new + tail)[:1].upper() + (new + tail)[1:]
    if not start and typed[0].isupper() and new:
        return new.capitalize() + (tail[0].lower() + tail[1:] if tail[1:].islower() else tail)
    return head + new + tail


cdef (int, int) shared_ends(str a, str b):
    """How many letters two words share at their starts, and then at their ends."""
    cdef int start = 0, end = 0, most = min(len(a), len(b))
    while start < most and a[start] == b[start]:
        start += 1
    while end < most - start and a[len(a) - 1 - end] == b[len(b) - 1 - end]:
        end += 1
    return start, end
