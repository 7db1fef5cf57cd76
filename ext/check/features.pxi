# The named features of an option. A network lists the names that it reads, so fields can be added freely.
# A network of format version 1 names none, and reads the first four groups in this order.

ctypedef struct ByModel:
    float word, group, mixed


ctypedef struct Gains:  # for the option's own words, the next token, and the one after
    ByModel here, next, after


ctypedef struct Three:
    float here, next, after


ctypedef struct ContextFeatures:  # how what was typed, and the candidate, fit a context model
    Gains gain
    Three typed_fit, typed_bigram, typed_trigram, meant_bigram, meant_trigram
    float at_break
    float behind_best  # of the site's options
    float beside, two_away  # the best gain there: an error makes its neighbours fit badly too, but they gain less


ctypedef struct CandidateFeatures:
    float nearest, phrase_beside_one_edit  # a split or a join has to be weighed against the nearest single word
    float score, likeness, distance, distance_share
    float same_sound, swap, same_end, same_start, same, apostrophe, plural, one_edit
    float rank, nothing, two_words, more_words, joins, longer, shorter, name, listed, frequency
    float nearby, surprise, window


ctypedef struct TypedFeatures:
    float zipf, frequency, listed, length, upper, capital, namelike, initial, hyphenated, quoted, nearby, surprise
    float name_before, name_after, strange_before, strange_after, strangers


ctypedef struct Pair:
    float typed, meant


ctypedef struct SubjectFeatures:  # how well each word suits the words around, by their vectors
    float has_vectors
    Pair has_vector, near, middle, far


ctypedef struct EditFeatures:
    float replaced, extra, missing, run_on, run_on_letter, run_on_edit, split, split_letter, shifted, stray
    float repeated, lookalike, doubled, vowel, last_letter, cost, strength, from_terms, from_text
    float gain, small_gain, meant_fit, shortest_part, rarest_part, both_common
    float typed_disagrees, meant_disagrees, contracts, expands, noun_after, noun_after_contracted, noun_after_expanded


ctypedef struct DocumentFeatures:
    float words, code, terms  # its length, and those shares of it
    float typed_uses, meant_uses, as_name, typed_in_code, meant_in_code
    float code_before, code_after, before_hyphen, after_hyphen, clipped
    float sentence, sentence_known, sentence_titles, ends_sentence, is_heading
    float emphasised, before_address, addresses
    Pair pair_before, pair_after  # other uses of the word beside the token before it, and the one after


ctypedef struct WordFeatures:  # the evidence that an unknown word is right
    float rare_list, rarer_list, rarest_list, technical_list, name_list, attested, manuals, code
    float foreign, foreign_around, name_around, accented, zipf_behind
    float letters, least_letter, letters_behind
    float is_prefixed, prefixed, is_suffixed, suffixed, affixed, is_compound, compound
    float edit_in_prefix, edit_at_suffix, edit_in_suffix, stem_uses


ctypedef struct LineFeatures:  # by a domain's own words and lines
    Pair listed, count, shortest, lacks_capital
    float known, partly_known, unusual_capital, tokens, mixed_case
    float guarded, glued, glued_edit, place_first, place_title, second_capital
    float remembered, words, unfamiliar, unknown, usual, typed_next, meant_next
    float checked_before, checked_after, unfamiliar_before, unfamiliar_after, unknown_before, unknown_after


ctypedef struct Features:
    ContextFeatures context
    CandidateFeatures candidate
    TypedFeatures typed
    SubjectFeatures subject
    EditFeatures edit
    DocumentFeatures document
    WordFeatures word
    ContextFeatures own_context
    LineFeatures line


ctypedef struct Groups:  # which of them a network reads
    bint context, candidate, typed, subject, edit, document, word, own_context, line


def _names(dict fields):
    for name, value in fields.items():
        yield from [f"{name}.{inner}" for inner in _names(value)] if isinstance(value, dict) else [name]


cdef Features NO_FEATURES
FEATURES = tuple(_names(NO_FEATURES))
cdef dict COLUMNS = {name: column for column, name in enumerate(FEATURES)}


cdef Groups groups_of(names) except *:
    cdef set wanted = {name.partition(".")[0] for name in names}
    return {group: group in wanted for group in <dict>NO_FEATURES}
