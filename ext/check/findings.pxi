# The one way from probabilities to findings. Only here are Python objects made.

cdef enum:
    MOST_SUGGESTIONS = 10

cdef double LEAST_FOR_PHRASE = 0.01  # of the best suggestion's probability: most ways to split a word are nonsense
cdef double LEAST_FOR_FAR = 0.02  # the probability that a word which is not near needs, to be offered at all
cdef double LOST_SPACE = 0.002  # the chance of that, at any one space
# Without an open vocabulary, a capitalised word is taken for a name below these: inside a sentence, and anywhere.
cdef double NAME_THRESHOLD = 0.5, CAPITAL_THRESHOLD = 0.2, DOUBT = 0.001


@cython.final
cdef class Channel:
    """A method's settings. Its network is None where the method weighs the options itself."""

    cdef readonly str name
    cdef readonly object network
    cdef readonly double threshold
    cdef Screen screen
    cdef Weights weights
    cdef double least_share

    def __cinit__(
        self, str name not None, int mode, network, *, float least_gain=2,
        float slack=3.5, float lenience=0, double least_share=0.01
    ):
        """`least_share` is of the best suggestion's probability, for another to be listed."""
        require(0 <= mode <= EVERY_RIVAL, "no such mode")
        self.name, self.network, self.least_share = name, network, least_share
        if network is not None:
            self.weights, self.threshold = Weights(network, True), network.threshold
        self.screen = Screen(
            mode, mode == QUERY_WORDS or network is not None and bool(network.rates), least_gain, slack, lenience
        )

    def find(self, Pass passage not None, double threshold):
        return passage.find(self, threshold)


cdef list report(Options options, Channel channel, const double* chances, double threshold):
    """A finding for each group of options that is doubtful enough."""
    cdef list findings = []
    cdef int first = 0, end
    cdef double confidence
    cdef set removed = options.forms.words.removed
    cdef const uint8_t* typos = NULL
    while first < options.count:
        end, confidence = first, 0
        while end < options.count and options.items[end].group == options.items[first].group:
            confidence += chances[2 * end] + chances[2 * end + 1]
            end += 1
        confidence = min(confidence, 1)
        if channel.screen.mode == NONWORDS and not channel.screen.is_open:
            confidence = closed_confidence(options.text, options.items[first].site, confidence, channel.threshold)
        if channel.screen.mode == NONWORDS and removed and spelt(options.items[first].typed.word) in removed:
            confidence = max(confidence, channel.threshold)
        if confidence >= threshold:
            if channel.screen.mode == NONWORDS and not typos:
                typos = sure_typos(options, chances)
            findings.append(
                finding_of(options, channel, options.items + first, chances + 2 * first, end - first, confidence, typos)
            )
        first = end
    if channel.screen.mode == NONWORDS and threshold <= 0:
        findings += unweighed_words(options, channel)
    if channel.screen.mode == DOMAIN_WORDS and LOST_SPACE / (LOST_SPACE + options.lines.tight_commas) >= threshold:
        findings += tight_commas(options, channel, findings)
    return findings


cdef double closed_confidence(Reading text, int site, double confidence, double least) noexcept:
    """Where nothing says that an unknown word may be right, it is always worth a look, unless it may be a name."""
    if text.at[site].shape != LOWER:
        return confidence * (confidence >= (NAME_THRESHOLD if text.is_namelike(site) else CAPITAL_THRESHOLD))
    return confidence if text.at[site].standing[GENERAL].listed and confidence < DOUBT else max(confidence, least)


cdef finding_of(
    Options options, Channel channel, const Option* group, const double* chances, int count, double confidence,
    const uint8_t* typos
):
    cdef int order[MOST_SUGGESTIONS + 1]
    cdef int size = 0, best = 0, i, j, start, end
    cdef list suggestions = []
    cdef double share = 0
    for i in range(count):
        best = i if chances[2 * i] > chances[2 * best] else best
    for i in range(count):
        if is_listed(channel, group + i, chances[2 * i], group + best, chances[2 * best], confidence):
            j = size
            while j and chances[2 * order[j - 1]] < chances[2 * i]:
                order[j] = order[j - 1]
                j -= 1
            order[j], size = i, min(size + 1, <int>MOST_SUGGESTIONS)
    best = order[0] if size else best
    cdef tuple change = change_of(options, group + best)
    start, end, _ = change
    typed = options.text.tokenizer.text[start:end]
    for i in range(size):
        change = change_of(options, group + order[i]) if i else change
        if change[0] == start and change[1] == end and change[2] != typed and change[2] not in suggestions:
            share = share if suggestions else chances[2 * order[i]] / confidence if confidence else 0
            suggestions.append(change[2])
    if channel.screen.mode == NONWORDS:
        share = min(share, highest_share(options, group + best, typos))
    kind = kind_of(options, group + best) if suggestions or channel.screen.mode != NONWORDS else "nonword"
    return new_finding(options, (start, end, typed, tuple(suggestions), confidence, kind, channel.name, min(share, 1)))


cdef inline new_finding(Options options, tuple fields):
    return tuple.__new__(options.forms.words.finding, fields)


cdef inline bint is_listed(
    Channel channel, const Option* option, double chance, const Option* best, double best_chance, double confidence
) noexcept:
    cdef const Candidate* candidate = option.candidate
    if not candidate.count or option.first != best.first or option.width != best.width or not chance:
        return False
    if chance < best_chance * (LEAST_FOR_PHRASE if candidate.count > 1 else channel.least_share):
        return False
    if channel.screen.mode != NONWORDS or not channel.screen.is_open or chance >= LEAST_FOR_FAR:
        return True
    return candidate.count == 1 and (candidate.distance <= 1 or (candidate.distance == 2 and confidence >= 0.5))


cdef str kind_of(Options options, const Option* option):
    cdef const Candidate* candidate = option.candidate
    if candidate.slip == REPEATED:
        return "repeated"
    if option.width > 1:
        return "split"
    if candidate.count > 1:
        return "run-on"
    if options.view == OWN:
        return "real-word" if options.lines.is_known(option.site) else "nonword"
    if candidate.detail & APOSTROPHE_ONLY:
        return "apostrophe"
    if candidate.slip == SAME:
        return "case"
    if (
        candidate.parts[0].shape != LOWER and option.typed.shape != LOWER
        and not options.forms.language.capitalizes_nouns
    ):
        return "name"
    return "nonword" if options.screen.mode == NONWORDS else "real-word"


cdef list unweighed_words(Options options, Channel channel):
    """The unknown words that were taken for right ones, with no confidence."""
    cdef const Token* token
    cdef list findings = []
    cdef int row = 0, i
    for i in range(options.text.count):
        while row < options.count and options.items[row].site < i:
            row += 1
        token = options.text.tokens + i
        if options.text.is_checked_unknown(i) and (row == options.count or options.items[row].site != i):
            typed = options.text.tokenizer.text[token.start : token.end]
            findings.append(
                new_finding(options, (token.start, token.end, typed, (), 0.0, "nonword", channel.name, 0.0))
            )
    return findings


cdef list tight_commas(Options options, Channel channel, list others):
    """Spaces lost after commas. A change to the word after one may put the space back itself."""
    cdef double confidence = LOST_SPACE / (LOST_SPACE + options.lines.tight_commas)
    cdef list findings = []
    cdef set taken = None
    cdef int i, start
    for i in range(1, options.text.count - 1):
        if options.lines.has_lost_space(i):
            start, taken = options.text.tokens[i].start, {other[0] for other in others} if taken is None else taken
            if start + 1 not in taken:
                findings.append(
                    new_finding(options, (start, start + 1, ",", (", ",), confidence, "run-on", channel.name, 1.0))
                )
    return findings
