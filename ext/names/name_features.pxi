# What the network is told about a name and a candidate. Counts are damped, so that long names stay in range.

cdef struct Features:
    # The list and the name
    float list_size
    float name_length
    float name_words
    float unknown_words  # that no entry holds
    float unknown_surprise
    float surprise_a_letter  # of the unknown words
    float worst_surprise
    float key_listed
    # The entry
    float prior
    float entry_length
    float entry_words
    float more_surprise  # of the name's words than of the entry's
    # The texts
    float same_text
    float same_but_case
    float same_but_accents
    float text_one_edit
    float shared_accents
    float added_accents
    float lost_accents
    # The keys
    float same_key
    float same_but_spaces
    float one_edit
    float two_edits
    float edits
    float edit_share
    float common_share
    float added_letters
    float lost_letters
    float same_start
    float same_end
    float one_swap
    # The words, paired in any order
    float same_words
    float one_word_edit  # and no word is missing or extra
    float word_edits
    float worst_pair  # its share of edits
    float known_changed  # words that were changed, though some entry holds them
    float shortened
    float shared_rarity  # of the words that are the same
    float paired_share  # of all letters
    float reordered
    float extra_words
    float extra_rarity
    float extra_share
    float missing_words
    float missing_rarity
    float missing_share
    float only_extra
    float only_missing
    float first_paired
    float last_missing
    float added_numbers
    float lost_numbers
    # The other candidates
    float common_behind  # the best of them
    float paired_behind


cdef enum:
    FEATURE_COUNT = 54

cdef Features blank
FEATURES = tuple(<dict>blank)
require(len(FEATURES) == FEATURE_COUNT, "FEATURE_COUNT is out of date")

cdef float DAMPED[2 * LONGEST + 1]
DAMPED[:] = [log1pf(count) for count in range(2 * LONGEST + 1)]


cdef void describe(const Tables* tables, const Name* name, const int32_t* ids, size_t count, Features* rows) noexcept nogil:
    cdef Pattern pattern
    cdef Features shared
    cdef const Entry* entry
    cdef float surprise = describe_name(tables, name, &shared), common = 0, paired = 0
    cdef size_t i, j
    for i in range(count):
        entry = tables.entries + ids[i]
        prefetch(letters_of(tables, entry.key))
        for j in range(entry.count):
            prefetch(tables.terms + tables.words[entry.words + j])
    set_pattern(&pattern, name.letters, name.length)
    for i in range(count):
        entry, rows[i] = tables.entries + ids[i], shared
        describe_entry(tables, name, entry, surprise, rows + i)
        compare_keys(tables, name, &pattern, entry, rows + i)
        compare_words(tables, name, &pattern, entry, rows + i)
        common, paired = max(common, rows[i].common_share), max(paired, rows[i].paired_share)
    for i in range(count):
        rows[i].common_behind, rows[i].paired_behind = common - rows[i].common_share, paired - rows[i].paired_share


cdef float describe_name(const Tables* tables, const Name* name, Features* row) noexcept nogil:
    """Start a row with what all candidates share, and return the surprise of the name's words."""
    cdef float known = 0, unknown = 0
    cdef int words = 0, letters = 0, i
    cdef const Word* word
    cdef Surprise surprise
    memset(row, 0, sizeof(Features))
    for i in range(name.count):
        word = <const Word*>name.words + i
        if word.term != NONE:
            known += tables.terms[word.term].surprise
            continue
        surprise = surprise_of(&tables.grams, name.letters + word.start, word.length)
        unknown, words, letters = unknown + surprise.total, words + 1, letters + word.length + 1
        row.worst_surprise = max(row.worst_surprise, min(surprise.worst, 20))
    row.list_size = logf(min(max(tables.size, <size_t>30), <size_t>300_000))  # the range that was fitted on
    row.name_length, row.name_words, row.unknown_words = DAMPED[name.length], DAMPED[name.count], DAMPED[words]
    row.unknown_surprise, row.surprise_a_letter = log1pf(unknown), min(unknown / max(letters, 1), 8)
    row.key_listed = name.key != NONE and tables.entries[tables.holders[tables.terms[name.key].holders]].key == name.key
    return known + unknown


cdef inline void describe_entry(const Tables* tables, const Name* name, const Entry* entry, float surprise,
                                Features* row) noexcept nogil:
    cdef int i
    for i in range(entry.count):
        surprise -= tables.terms[tables.words[entry.words + i]].surprise
    row.prior, row.more_surprise = entry.prior, min(max(surprise, -30), 30)
    row.entry_length, row.entry_words = DAMPED[length_of(tables, entry.key)], DAMPED[entry.count]
    row.same_key = entry.key == name.key
    if row.same_key:
        row.same_text, row.same_but_case = is_same_text(tables, name, entry), entry.caseless == name.caseless
        row.same_but_accents = entry.bare == name.bare
    row.shared_accents = name.accents & entry.accents != 0
    row.added_accents, row.lost_accents = name.accents & ~entry.accents != 0, entry.accents & ~name.accents != 0


cdef inline void compare_keys(const Tables* tables, const Name* name, const Pattern* pattern, const Entry* entry,
                              Features* row) noexcept nogil:
    cdef const uint32_t* key = letters_of(tables, entry.key)
    cdef int length = length_of(tables, entry.key), shorter = min(length, name.length), start = 0, end = 0
    cdef Distance apart = distance(pattern, 0, name.length, key, length)
    while start < shorter and key[start] == name.letters[start]:
        start += 1
    while end < shorter and key[length - 1 - end] == name.letters[name.length - 1 - end]:
        end += 1
    row.same_but_spaces = same_but_spaces(name.letters, name.length, key, length)
    row.one_edit, row.two_edits, row.edits = apart.edits == 1, apart.edits == 2, DAMPED[apart.edits]
    row.edit_share = apart.edits / <float>max(length, name.length)
    row.common_share = 2 * apart.common / <float>(length + name.length)
    row.added_letters, row.lost_letters = DAMPED[name.length - apart.common], DAMPED[length - apart.common]
    row.same_start, row.same_end = DAMPED[min(start, 12)], DAMPED[min(end, 12)]
    row.text_one_edit = apart.edits < 3 and is_one_edit(name.text, name.text_length, tables.texts + entry.text, entry.length)
    row.one_swap = apart.edits == 1 and length == name.length == start + end + 2


cdef inline bint same_but_spaces(const uint32_t* left, int length, const uint32_t* right, int size) noexcept nogil:
    cdef int i = 0, j = 0
    while i < length and j < size:
        i, j = i + (left[i] == SPACE), j + (right[j] == SPACE)  # no key ends with one
        if left[i] != right[j]:
            return False
        i, j = i + 1, j + 1
    return i == length and j == size


cdef inline bint has_digit(const uint32_t* letters, int length) noexcept nogil:
    cdef int i
    for i in range(length):
        if c"0" <= letters[i] <= c"9":
            return True
    return False


cdef struct Pairing:
    int partners[MOST_WORDS]  # for each word of the name, its place in the entry, or NONE
    Distance distances[MOST_WORDS]
    bint taken[MOST_WORDS]  # for each word of the entry


cdef inline void pair_words(const Tables* tables, const Name* name, const Pattern* pattern, const int32_t* own,
                            int count, Pairing* pairs) noexcept nogil:
    """Pair the words that are the same. Then give each other word of the name the likest that is left, if any is like it."""
    cdef const Word* word
    cdef Distance apart
    cdef float best, share
    cdef int i, j, length
    memset(pairs.taken, 0, count * sizeof(bint))
    for i in range(name.count):
        pairs.partners[i] = NONE
        for j in range(count):
            if own[j] == name.words[i].term and not pairs.taken[j]:
                pairs.partners[i], pairs.taken[j], pairs.distances[i] = j, True, Distance(0, name.words[i].length)
                break
    for i in range(name.count):
        if pairs.partners[i] != NONE:
            continue
        word, best = <const Word*>name.words + i, 0.49
        for j in range(count):
            if pairs.taken[j]:
                continue
            length = length_of(tables, own[j])
            apart = distance(pattern, word.start, word.length, letters_of(tables, own[j]), length)
            share = 2 * apart.common / <float>(length + word.length)
            if is_shortened(tables, name, word, own[j], apart):
                share = max(share, 0.5)
            if share > best:
                best, pairs.partners[i], pairs.distances[i] = share, j, apart
        if pairs.partners[i] != NONE:
            pairs.taken[pairs.partners[i]] = True


cdef inline bint is_shortened(const Tables* tables, const Name* name, const Word* word, int32_t term,
                              Distance apart) noexcept nogil:
    """Whether one is the other's initial, or is to it as St is to Saint."""
    cdef bint same_initial = name.letters[word.start] == letters_of(tables, term)[0]
    return same_initial and apart.edits > 1 and apart.common == min(word.length, length_of(tables, term))


cdef inline void compare_words(const Tables* tables, const Name* name, const Pattern* pattern, const Entry* entry,
                               Features* row) noexcept nogil:
    cdef const int32_t* own = tables.words + entry.words
    cdef const Word* word
    cdef Pairing pairs
    cdef Distance apart
    cdef int length = length_of(tables, entry.key), extra = 0, missing = 0, edits = 0, common = 0, last = NONE, i, j
    pair_words(tables, name, pattern, own, entry.count, &pairs)
    for i in range(name.count):
        word, j = <const Word*>name.words + i, pairs.partners[i]
        if j == NONE or pairs.distances[i].edits:
            row.added_numbers = row.added_numbers or has_digit(name.letters + word.start, word.length)
        if j == NONE:
            extra += 1
            row.extra_rarity = max(row.extra_rarity, 1 if word.term == NONE else tables.terms[word.term].rarity)
            row.extra_share += word.length / <float>name.length
            continue
        apart = pairs.distances[i]
        row.reordered, last, common = row.reordered or j < last, j, common + apart.common
        if not apart.edits:
            row.shared_rarity = min(row.shared_rarity + tables.terms[own[j]].rarity, 3)
            continue
        edits += apart.edits
        row.worst_pair = max(row.worst_pair, apart.edits / <float>max(word.length, length_of(tables, own[j])))
        row.known_changed = min(row.known_changed + (word.term != NONE), 3)
        row.shortened = row.shortened or is_shortened(tables, name, word, own[j], apart)
        row.lost_numbers = row.lost_numbers or has_digit(letters_of(tables, own[j]), length_of(tables, own[j]))
    for j in range(entry.count):
        if not pairs.taken[j]:
            missing += 1
            row.missing_rarity = max(row.missing_rarity, tables.terms[own[j]].rarity)
            row.missing_share += length_of(tables, own[j]) / <float>length
            row.lost_numbers = row.lost_numbers or has_digit(letters_of(tables, own[j]), length_of(tables, own[j]))
    row.same_words, row.one_word_edit = not extra + missing + edits, edits == 1 and not extra + missing
    row.word_edits, row.extra_words, row.missing_words = DAMPED[edits], DAMPED[extra], DAMPED[missing]
    row.paired_share = 2 * common / <float>(name.length - name.count + length - entry.count + 2)
    row.only_extra, row.only_missing = extra and not missing + edits, missing and not extra + edits
    row.first_paired, row.last_missing = pairs.partners[0] == 0, not pairs.taken[entry.count - 1]
