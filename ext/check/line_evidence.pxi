# The features that come from a domain's own words and lines.

cdef int line_features(Lines lines, const Option* option, LineFeatures* row) except -1 nogil:
    cdef const Candidate* candidate = option.candidate
    cdef int first = option.first, last = first + option.width - 1, i
    cdef Form** at = lines.text.at
    cdef const Line* line = lines.of[first]
    cdef int words = 0, unfamiliar = 0, unknown = 0, usual = 0
    cdef bint capital = at[first].shape != LOWER, usual_capital = lines.has_capital(candidate.parts[0], first)
    cdef float after = at[last + 1].standing[OWN].base
    row.count.typed = min(own_count(lines, at[first]), own_count(lines, at[last]))
    row.count.meant = min(own_count(lines, candidate.parts[0]), own_count(lines, candidate.parts[candidate.count - 1]))
    row.listed = Pair(row.count.typed > 0, row.count.meant > 0)
    row.shortest = Pair(1.0 / min(key(at[first]).size, key(at[last]).size), 1.0 / key(candidate.parts[0]).size)
    row.lacks_capital = Pair(lines.has_capital(at[first], first) != capital, usual_capital and not capital)
    row.unusual_capital, row.second_capital = capital and not usual_capital, at[last].shape != LOWER
    row.known = lines.is_known(first) and lines.is_known(last)
    row.partly_known = lines.is_known(first) or lines.is_known(last)
    row.tokens = clipped(lines.log_tokens, 6, 13)
    row.mixed_case = at[first].shape == MIXED
    row.guarded = lines.text.flags(first) & GUARDED != 0
    row.glued = lines.is_glued(first)
    row.place_first = lines.place(first) == 0
    row.place_title = lines.place(first) == 1
    row.glued_edit = row.glued and (option.width > 1 or (candidate.slip == EXTRA and not candidate.detail & SAME_START))
    for i in range(max(line.first, first - 20), min(line.end, last + 21)):
        if not first <= i <= last and lines.is_checked(i):
            words += 1
            unfamiliar += not at[i].standing[OWN].listed
            unknown += not lines.is_known(i)
            usual += i != last + 1 and lines.is_usual(i)
    row.remembered, row.words, row.unknown = lines.remembers_with(option), log1pf(words), min(unknown, 2)
    row.unfamiliar, row.usual = (unfamiliar + <float>0.1) / (words + 1), (usual + <float>0.5) / (words + 1)
    row.typed_next, row.meant_next = option.typed_fits[1].mixed - after, option.meant_fits[1].mixed - after
    row.checked_before, row.checked_after = lines.is_checked(first - 1), lines.is_checked(last + 1)
    row.unfamiliar_before = row.checked_before and not at[first - 1].standing[OWN].listed
    row.unfamiliar_after = row.checked_after and not at[last + 1].standing[OWN].listed
    row.unknown_before, row.unknown_after = not lines.is_known(first - 1), not lines.is_known(last + 1)
    return 0


cdef inline float own_count(Lines lines, const Form* form) noexcept nogil:
    return log1pf(expf(form.standing[OWN].base + lines.log_tokens)) if form.standing[OWN].listed else 0
