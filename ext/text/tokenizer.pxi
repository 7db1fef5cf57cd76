# Splits a text into tokens with exact offsets. simsearch/text/tokens.py says what the tokens mean.
#
# `load` takes a text and its markup. `split` flattens them into the characters that a reader sees, and cuts those.

include "arena.pxi"
include "characters.pxi"

cpdef enum:  # a token's flags
    INITIAL = 1  # first word of a sentence
    HYPHENATED = 2
    GUARDED = 4  # joined to a digit or by a slash, so it may be part of a name or path
    SPACED = 8  # exactly one space, and no markup, parts it from the word before
    QUOTED = 16  # touches a quotation mark
    WRAPPED = 32  # only a line end and white space part it from the word before
    CLIPPED = 64  # has an apostrophe at just one end: goin'
    CUT = 128  # markup or an invisible character stands inside it
    ALPHANUMERIC = 256  # a placeholder for letters and digits alone
    IN_QUOTES = 512  # between double quotation marks

cdef enum Kind:
    WRITTEN  # a word or a punctuation mark. The other kinds are placeholders
    NUMBER
    OPAQUE
    SENTENCE_END
    PROSE_BREAK

PLACEHOLDERS = (None, "<num>", "<unk>", "</s>", "<s>")

cdef enum:
    LONGEST = 64  # a longer run of letters is not a word
    SHORT_LINE = 40  # a shorter line was ended on purpose
    LONGEST_FIELD = 80  # in braces
    STRETCH = 64  # characters that are copied at once
    CODE = -1  # the readings of simsearch/text/markup.py
    HIDDEN = -2
    BREAK = -3


ctypedef struct Mark:
    int start, end, reading


ctypedef struct Token:
    const uint32_t* letters  # among the flattened characters
    int size
    int start, end  # in the text
    uint16_t flags
    uint8_t kind


cdef inline void widen(const Unit* text, int count, uint32_t* out, uint32_t* bits) noexcept nogil:
    cdef uint32_t seen = 0
    cdef int i
    for i in range(count):
        out[i] = text[i]
        seen |= text[i]
    bits[0] = seen


cdef inline void count_up(int first, int count, int32_t* out) noexcept nogil:
    cdef int i
    for i in range(count):
        out[i] = first + i


@cython.final
cdef class Tokenizer:
    """For one thread. Its arrays last until the next `load`."""

    cdef Arena arena
    cdef tuple titles
    cdef str text
    cdef const void* data
    cdef int width, length  # of the text: bytes a character, and characters
    cdef Mark* marks
    cdef int mark_count
    cdef bint flowed
    cdef uint32_t* flat  # with two spaces before it and two after
    cdef int32_t* starts  # of each flat character, in the text
    cdef int32_t* ends
    cdef int size
    cdef Token* tokens  # the first and the last are breaks, or the last a sentence's end
    cdef int count
    cdef bint in_sentence, has_word, in_quotes
    cdef int word_end

    def __cinit__(self, tuple titles not None):
        """`titles` are the abbreviations, such as Prof, after which a full stop ends no sentence."""
        self.arena, self.titles = Arena(), titles

    cdef int load(self, str text, marks, bint flowed) except -1:
        cdef int done = 0, start, end, reading
        if len(text) >= 1 << 28:
            raise ValueError("the block is too long")
        self.arena.clear()
        self.text, self.data, self.width, self.length = text, PyUnicode_DATA(text), PyUnicode_KIND(text), len(text)
        self.flowed, self.mark_count, self.count = flowed, 0, 0
        marks = tuple(marks)
        self.marks = <Mark*>self.arena.take((len(marks) + 1) * sizeof(Mark))
        for start, end, reading in marks:
            if not (done <= start <= end <= self.length and BREAK <= reading < CODE_CHARACTER):
                raise ValueError("marks must be in order and inside the text")
            self.marks[self.mark_count] = Mark(start, end, reading)
            self.mark_count += 1
            done = end
        return 0

    cdef int split(self) except -1 nogil:
        self.flatten()
        # Each token takes a character, or closes a sentence that has one.
        self.tokens = <Token*>self.arena.take((2 * <size_t>self.size + 2) * sizeof(Token))
        self.word_end = -2
        self.emit(PROSE_BREAK, 0, 0, 0)
        self.in_sentence = self.has_word = self.in_quotes = False
        self.prose()
        self.close(PROSE_BREAK, self.size)
        return 0

    cdef int flatten(self) except -1 nogil:
        cdef size_t room = (<size_t>self.length + self.mark_count + 4) * 4
        cdef int done = 0, i
        cdef Mark mark
        self.flat = <uint32_t*>self.arena.take(room) + 2
        self.starts, self.ends = <int32_t*>self.arena.take(room), <int32_t*>self.arena.take(room)
        (self.flat - 2)[0] = (self.flat - 1)[0] = 32
        self.size = 0
        for i in range(self.mark_count):
            mark = self.marks[i]
            self.copy(done, mark.start)
            if mark.reading == CODE or mark.reading == BREAK:
                self.put(CODE_CHARACTER if mark.reading == CODE else BREAK_CHARACTER, mark.start, mark.end)
            elif mark.reading != HIDDEN:
                self.put(mark.reading, mark.start, mark.end)
            done = mark.end
        self.copy(done, self.length)
        self.unify_line_ends()
        self.flat[self.size] = self.flat[self.size + 1] = 32
        self.starts[self.size] = self.length
        return 0

    cdef void unify_line_ends(self) noexcept nogil:
        """CRLF and CR become one line feed, so no later rule needs to know them."""
        cdef uint32_t* flat = self.flat
        cdef int size = self.size, returns = 0, i
        cdef uint32_t c, before = 0
        for i in range(size):
            returns += flat[i] == c"\r"
        if not returns:
            return
        self.size = 0
        for i in range(size):
            c = flat[i]
            if c == c"\n" and before == c"\r":
                self.ends[self.size - 1] = self.ends[i]
            else:
                self.put(c"\n" if c == c"\r" else c, self.starts[i], self.ends[i])
            before = c

    cdef inline uint32_t source(self, int i) noexcept nogil:
        return PyUnicode_READ(self.width, self.data, i)

    cdef inline void copy(self, int start, int end) noexcept nogil:
        cdef int first = start, count, i
        cdef uint32_t* flat
        cdef uint32_t bits
        while first < end:
            # A stretch of ASCII has nothing to leave out, and these loops are vectorised.
            count, flat, bits = min(end - first, <int>STRETCH), self.flat + self.size, 0
            if self.width == 1:
                widen(<const uint8_t*>self.data + first, count, flat, &bits)
            elif self.width == 2:
                widen(<const uint16_t*>self.data + first, count, flat, &bits)
            else:
                widen(<const uint32_t*>self.data + first, count, flat, &bits)
            if bits < 128:
                count_up(first, count, self.starts + self.size)
                count_up(first + 1, count, self.ends + self.size)
                self.size += count
            else:
                for i in range(first, first + count):
                    self.put(self.source(i), i, i + 1)
            first += count

    cdef inline void put(self, uint32_t c, int start, int end) noexcept nogil:
        cdef int i = self.size
        # In the scripts from Hebrew on, joiners are part of the spelling, and a zero-width space parts words.
        if traits(c) & INVISIBLE and not (0x590 <= self.flat[i - 1] < 0x1E00 and traits(c) & (ACCENT | BLANK)):
            return
        self.flat[i], self.starts[i], self.ends[i] = c, start, end
        self.size = i + 1

    cdef inline bint is_marked_up(self, const Token* token) noexcept nogil:
        """Whether hidden markup stands right before a token, as where emphasis or a link starts."""
        cdef int first = token.letters - self.flat
        return token.start != (self.ends[first - 1] if first else 0)

    cdef inline bint was_crlf(self, int i) noexcept nogil:
        return self.flat[i] == c"\n" and self.ends[i] - self.starts[i] == 2 and self.source(self.starts[i]) == c"\r"

    cdef inline bint has(self, int i, int trait) noexcept nogil:
        return traits(self.flat[i]) & trait != 0

    cdef inline void emit(self, Kind kind, int first, int last, int flags) noexcept nogil:
        cdef int start = self.starts[first], end = self.ends[last - 1] if first < last else start
        if end - start != last - first:
            flags |= CUT
        self.tokens[self.count] = Token(self.flat + first, last - first, start, end, flags, kind)
        self.count += 1
        self.in_sentence = True

    cdef inline void close(self, Kind kind, int at) noexcept nogil:
        if self.in_sentence:
            self.emit(kind, at, at, 0)
        self.in_sentence = self.has_word = False

    cdef inline void opaque(self, Kind kind, int first, int last, int flags) noexcept nogil:
        self.has_word = True
        self.emit(kind, first, last, flags)

    cdef void prose(self) noexcept nogil:
        cdef int i = 0, line_start = 0, after
        cdef uint32_t c
        while i < self.size:
            c = self.flat[i]
            if c == c" ":
                pass
            elif traits(c) & JOINS:
                i = self.run(i)
                continue
            elif c == c"\n":
                if self.ends_prose(i, i - line_start):
                    self.close(PROSE_BREAK, i)
                self.in_quotes &= self.line_below(i) != 0
                line_start = i + 1
            elif c == c'"' or c == 0x201C or c == 0x201D:
                self.in_quotes = c == 0x201C or (c == c'"' and not self.has(i - 1, JOINS) and not self.has(i + 1, BLANK))
            elif c == c"!" or c == c"?":
                self.close(SENTENCE_END, i + 1)
            elif c == c"|" or c == BREAK_CHARACTER or c == 0x2026 or (c == c"\t" and not self.flowed):
                self.close(PROSE_BREAK, i)
                self.in_quotes &= c != BREAK_CHARACTER
            elif among(c, ",;()") or c == 0x2013 or c == 0x2014:
                self.emit(WRITTEN, i, i + 1, 0)
            elif c == c"{" and (after := self.field_end(i)):
                self.opaque(OPAQUE, i, after, 0)
                i = after - 1
            i += 1

    cdef inline int line_below(self, int i) noexcept nogil:
        """Where the text of the next line starts, if a line ends at `i` and the next is not blank; else 0."""
        if self.flat[i] != c"\n":
            return 0
        i = self.past_spaces(i + 1, 1)
        return 0 if i >= self.size or self.flat[i] == c"\n" else i

    cdef inline int past_spaces(self, int i, int step) noexcept nogil:
        while 0 <= i < self.size and among(self.flat[i], " \t"):
            i += step
        return i

    cdef inline bint ends_prose(self, int i, int line_length) noexcept nogil:
        cdef int below = self.line_below(i)
        return not below or not (self.flowed or (line_length >= SHORT_LINE and self.has(below, SMALL)))

    cdef int field_end(self, int start) noexcept nogil:
        """The end of a template's field, such as {name}, {{ user name }} or {% if x %}; 0 for other braces."""
        cdef bint tag = among(self.flat[start + 1], "{%#")
        cdef int words = 0, i
        for i in range(start + 1, min(start + LONGEST_FIELD, self.size)):
            if self.flat[i] == c"}":
                return i + 1 if tag or words < 3 else 0
            if self.flat[i] == c"\n" or self.flat[i] == BREAK_CHARACTER:
                break
            words += not self.has(i, BLANK) and (i == start + 1 or self.has(i - 1, BLANK))
        return 0

    cdef int run(self, int start) noexcept nogil:
        """Read the run of characters at `start`, and return its end."""
        cdef int end = start, last, i
        while self.has(end, LETTER):
            end += 1
        if end > start and self.flat[end] == c" " and self.flat[start - 1] == c" " and start > 0:
            if self.flat[start - 2] not in (c" ", c"\n", c"\\") and end - start <= LONGEST:
                self.word(start, end, 0)  # the usual case, which needs none of the tests below
                return end
        last = end = self.run_end(start)
        while start < last and (self.has(start, APOSTROPHE) or self.flat[start] == c"~"):
            start += 1
        while start < last and (self.has(last - 1, APOSTROPHE) or among(self.flat[last - 1], ".:-~")):
            last -= 1
        if start < last:
            self.compound(start, last)
        if last < end and self.flat[end - 1] == c":":
            self.emit(WRITTEN, end - 1, end, 0)
            return end
        for i in range(last, end):
            if self.flat[i] == c".":
                if self.is_title(start, last):
                    self.emit(WRITTEN, i, i + 1, 0)
                else:
                    self.close(SENTENCE_END, end)
                break
        return end

    cdef inline int run_end(self, int start) noexcept nogil:
        cdef int end = start
        cdef bint address = False
        cdef uint32_t c
        while end < self.size:
            c = self.flat[end]
            if c == c"/" and end > start and self.flat[end - 1] == c":":
                address = True
            elif c == c"." and end == start + 3 and self.is_www(start):
                address = True
            elif self.has(end, BLANK) if address else not (self.has(end, JOINS) or self.is_inner_dot(end)):
                # A comma inside a number, or the query of an address, does not end the run.
                if not (c == c"," and self.has(end - 1, NUMERAL) and self.has(end + 1, NUMERAL)):
                    if not (c == c"?" and self.has(end + 1, SMALL)):
                        break
            end += 1
        return end

    cdef inline bint is_inner_dot(self, int i) noexcept nogil:
        """Between two l's a middle dot is part of the word, as in Catalan's col·lecció."""
        return self.flat[i] == 0xB7 and lowered(self.flat[i - 1]) == lowered(self.flat[i + 1]) == c"l"

    cdef inline bint is_www(self, int i) noexcept nogil:
        return lowered(self.flat[i]) == lowered(self.flat[i + 1]) == lowered(self.flat[i + 2]) == c"w"

    cdef bint is_title(self, int start, int end) noexcept nogil:
        """Whether a word before a full stop is an initial or a title, so that a name follows."""
        if not (0 < end - start <= 4 and self.has(start, CAPITAL)):
            return False
        if end - start <= 2:
            return True
        with gil:
            return text_of(self.flat + start, end - start) in self.titles

    cdef void compound(self, int start, int end) noexcept nogil:
        """A run without the punctuation around it."""
        cdef int first = start, flags = 0, slashes = 0, seen = 0, i
        cdef bint plain = self.has(start, LETTER | NUMERAL) or self.flat[start] == CODE_CHARACTER, code = False
        for i in range(start, end):
            seen |= traits(self.flat[i])
            if self.flat[i] == c"/":
                slashes += 1
            elif self.flat[i] == CODE_CHARACTER:
                code = True
            elif not self.has(i, LETTER | NUMERAL | HYPHEN | APOSTROPHE | ACCENT) and not self.is_inner_dot(i):
                plain = False
        if not seen & LETTER:
            if code or seen & NUMERAL:
                self.opaque(OPAQUE if code else NUMBER, start, end, 0)
        elif not plain or slashes > 1 or self.flat[end - 1] == c"/" or self.is_fragment(start, end):
            self.opaque(OPAQUE, start, end, 0)
        else:
            flags = HYPHENATED * (seen & HYPHEN != 0) | GUARDED * (seen & NUMERAL != 0 or slashes != 0)
            for i in range(start, end if flags else 0):
                if self.has(i, HYPHEN) or self.flat[i] == c"/":
                    self.part(first, i, flags)
                    first = i + 1
            self.part(first, end, flags)

    cdef bint is_fragment(self, int start, int end) noexcept nogil:
        """Letters cut off by a bracket, a star or a hyphen at a line end: `f(x)`, `[s]he`, `recom-⏎mend`."""
        cdef int before = start - 1
        if among(self.flat[end], "([{") or among(self.flat[before], ")]}"):
            return True
        if self.flat[before] == c"|" == self.flat[end] and not self.flowed:
            return True
        if self.flat[before] == c"(" and among(self.flat[before - 1], "%$"):
            return True
        if self.flat[end] == c"*" and self.has(end + 1, LETTER):
            return True
        if self.flat[before] == c"*" and self.has(before - 1, LETTER):
            return True
        if self.flat[before] == c" " and self.flat[before - 1] == c"\\" and among(self.flat[before - 2], "*\\"):
            return True  # reStructuredText's escaped space, in a docstring
        if self.has(end, HYPHEN) and self.line_below(self.past_spaces(end + 1, 1)):
            return True
        before = self.past_spaces(before, -1)
        if self.flat[before] != c"\n":
            return False
        before = self.past_spaces(before - 1, -1)
        return self.has(before, HYPHEN) and self.has(before - 1, LETTER)

    cdef void part(self, int start, int end, int flags) noexcept nogil:
        """One part of a compound: a word, a number or an identifier."""
        cdef int numerals = 0, codes = 0, i
        while start < end and self.has(start, APOSTROPHE):
            start += 1
        while start < end and self.has(end - 1, APOSTROPHE):
            end -= 1
        for i in range(start, end):
            numerals += self.has(i, NUMERAL)
            codes += self.flat[i] == CODE_CHARACTER
        if codes or end - start > LONGEST:
            self.opaque(OPAQUE, start, end, 0)
        elif numerals:
            flags = ALPHANUMERIC * (flags == GUARDED and self.flat[start - 1] != c"/" != self.flat[end])
            self.opaque(
                NUMBER if self.has(start, NUMERAL) else OPAQUE, start, end, flags | INITIAL * (not self.has_word)
            )
        elif start < end:
            flags |= QUOTED * (self.has(start - 1, QUOTE) or self.has(end, QUOTE))
            flags |= CLIPPED * (self.has(start - 1, APOSTROPHE) != self.has(end, APOSTROPHE))
            self.word(start, end, flags)

    cdef inline void word(self, int start, int end, int flags) noexcept nogil:
        cdef int gap = start - self.word_end
        if (
            self.word_end > 0 and gap > 0
            and self.starts[start] - self.ends[self.word_end - 1] == gap + self.was_crlf(self.word_end)
        ):
            if gap == 1 and self.source(self.starts[start] - 1) == c" ":
                flags |= SPACED
            elif self.line_below(self.word_end) == start:
                flags |= WRAPPED
        self.emit(WRITTEN, start, end, flags | INITIAL * (not self.has_word) | IN_QUOTES * self.in_quotes)
        self.has_word = True
        self.word_end = end
