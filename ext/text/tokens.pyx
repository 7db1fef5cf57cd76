"""Splits text into tokens with exact offsets. simsearch/text/text/tokens.py says what the tokens mean."""

from cpython.unicode cimport Py_UNICODE_ISALNUM, Py_UNICODE_ISALPHA, Py_UNICODE_ISSPACE, Py_UNICODE_ISUPPER
from libc.stdint cimport int32_t

from unicodedata import category

import numpy as np

cpdef enum:
    INITIAL = 1  # first word of a sentence
    HYPHENATED = 2
    GUARDED = 4  # joined to a digit or by a slash, so it may be part of a name or path
    SPACED = 8  # exactly one space parts it from the word before
    QUOTED = 16  # touches a quotation mark

cdef enum:
    LONGEST = 64  # a longer run of letters is not a word
    WRAPPED = 40  # a shorter line was ended on purpose


cdef inline bint is_apostrophe(Py_UCS4 c) noexcept:
    return c in "'’"


cdef inline bint is_hyphen(Py_UCS4 c) noexcept:
    return c in "-‐‑"


cdef inline bint is_quote(Py_UCS4 c) noexcept:
    return c in "\"'“”‘’„«»"


cdef inline bint is_mark(Py_UCS4 c) except -1:
    return c >= 0x300 and category(c)[0] == "M"


cdef inline bint in_run(Py_UCS4 c) except -1:
    """Whether a character can be part of a word, number, identifier or address."""
    if c < 128:
        return 32 < c and c not in ',;!?()[]{}"*|'
    if Py_UNICODE_ISALNUM(c) or is_apostrophe(c) or is_hyphen(c):
        return True
    # Soft hyphens, joiners and undecodable bytes hold a word together, and make it unreadable.
    return c in "\u00ad\u200c\u200d\ufffd" or 0xD800 <= c <= 0xDFFF or is_mark(c)


cdef class Scanner:
    cdef str text
    cdef dict numbers
    cdef list forms
    cdef int32_t[:, ::1] rows
    cdef Py_ssize_t count
    cdef bint in_sentence, has_word
    cdef Py_ssize_t word_end

    cdef int emit(self, str form, Py_ssize_t start, Py_ssize_t end, int flags) except -1:
        number = self.numbers.get(form)
        if number is None:
            number = self.numbers[form] = len(self.forms)
            self.forms.append(form)
        if self.count == self.rows.shape[0]:
            self.rows = np.concatenate([self.rows, self.rows])
        self.rows[self.count, 0] = number
        self.rows[self.count, 1] = start
        self.rows[self.count, 2] = end
        self.rows[self.count, 3] = flags
        self.count += 1
        self.in_sentence = True
        return 0

    cdef int close(self, str form, Py_ssize_t at) except -1:
        if self.in_sentence:
            self.emit(form, at, at, 0)
        self.in_sentence = self.has_word = False
        return 0

    cdef int opaque(self, str form, Py_ssize_t start, Py_ssize_t end) except -1:
        self.has_word = True
        return self.emit(form, start, end, 0)

    cdef inline Py_UCS4 at(self, Py_ssize_t i) noexcept:
        return self.text[i] if 0 <= i < len(self.text) else u" "

    cdef int part(self, Py_ssize_t start, Py_ssize_t end, int flags) except -1:
        """One part of a compound: a word, a number or an identifier."""
        cdef Py_ssize_t i
        while start < end and is_apostrophe(self.text[start]):
            start += 1
        while start < end and is_apostrophe(self.text[end - 1]):
            end -= 1
        if start == end:
            return 0
        for i in range(start, end):
            if self.text[i].isnumeric():
                return self.opaque("<num>" if i == start else "<unk>", start, end)
        if end - start > LONGEST:
            return self.opaque("<unk>", start, end)
        if not self.has_word:
            flags |= INITIAL
        if self.word_end == start - 1 and self.at(start - 1) == " ":
            flags |= SPACED
        if is_quote(self.at(start - 1)) or is_quote(self.at(end)):
            flags |= QUOTED
        self.has_word = True
        self.word_end = end
        return self.emit(self.text[start:end], start, end, flags)

    cdef bint goes_on_below(self, Py_ssize_t i) noexcept:
        """Whether a line ends at `i`, and the next one is not blank."""
        if self.at(i) not in "\r\n":
            return False
        i += 2 if self.at(i) == "\r" and self.at(i + 1) == "\n" else 1
        while i < len(self.text) and self.text[i] in " \t":
            i += 1
        return i < len(self.text) and self.text[i] not in "\r\n"

    cdef bint is_fragment(self, Py_ssize_t start, Py_ssize_t end) noexcept:
        """Letters cut off by a bracket, a star or a hyphen at a line end: `f(x)`, `[s]he`, `recom-⏎mend`."""
        cdef Py_ssize_t before = start - 1
        if self.at(end) in "([{" or self.at(before) in ")]}":
            return True
        if self.at(end) == "*" and Py_UNICODE_ISALPHA(self.at(end + 1)):
            return True
        if self.at(before) == "*" and Py_UNICODE_ISALPHA(self.at(before - 1)):
            return True
        if is_hyphen(self.at(end)) and self.goes_on_below(end + 1):
            return True
        while before > 0 and self.text[before] in " \t":
            before -= 1
        if self.at(before) != "\n":
            return False
        before -= 2 if self.at(before - 1) == "\r" else 1
        return is_hyphen(self.at(before)) and Py_UNICODE_ISALPHA(self.at(before - 1))

    cdef int core(self, Py_ssize_t start, Py_ssize_t end) except -1:
        """A run without the punctuation around it."""
        cdef Py_ssize_t i, first = start
        cdef int flags = 0, slashes = 0
        cdef Py_UCS4 c = self.text[start]
        cdef bint plain = Py_UNICODE_ISALNUM(c), letters = False, digits = False
        for i in range(start, end):
            c = self.text[i]
            if Py_UNICODE_ISALPHA(c):
                letters = True
            elif Py_UNICODE_ISALNUM(c):
                digits = True
            elif is_hyphen(c):
                flags |= HYPHENATED
            elif c == "/":
                slashes += 1
            elif not is_apostrophe(c) and not is_mark(c):
                plain = False
        if not letters:
            return self.opaque("<num>", start, end) if digits else 0
        if not plain or slashes > 1 or c == "/" or self.is_fragment(start, end):
            return self.opaque("<unk>", start, end)
        if digits or slashes:
            flags |= GUARDED
        if flags:
            for i in range(start, end):
                if is_hyphen(self.text[i]) or self.text[i] == "/":
                    self.part(first, i, flags)
                    first = i + 1
        return self.part(first, end, flags)

    cdef Py_ssize_t run(self, Py_ssize_t start, Py_ssize_t limit) except -1:
        """Read the run of characters at `start`, and return its end."""
        cdef Py_ssize_t end = start, last
        cdef bint address = False
        cdef Py_UCS4 c
        while end < limit:
            c = self.text[end]
            if c == "/" and end > start and self.text[end - 1] == ":":
                address = True
            elif c == "." and end == start + 3 and self.text[start:end].lower() == "www":
                address = True
            elif Py_UNICODE_ISSPACE(c) if address else not in_run(c):
                # A comma inside a number, or the query of an address, does not end the run.
                if not (c == "," and self.at(end - 1).isdigit() and self.at(end + 1).isdigit()):
                    if not (c == "?" and self.at(end + 1).islower()):
                        break
            end += 1
        last = end
        while start < last and self.text[start] in "'’~":
            start += 1
        while start < last and self.text[last - 1] in ".:'’-~":
            last -= 1
        if start < last:
            self.core(start, last)
        if last < end and self.text[end - 1] == ":":
            self.emit(":", end - 1, end, 0)
        elif last < end and "." in self.text[last:end]:
            # A short capitalised word before a full stop is an initial or a title, and a name follows.
            if 0 < last - start <= 4 and Py_UNICODE_ISUPPER(self.text[start]) and (
                last - start <= 2 or self.text[start:last] in ("Mrs", "Prof", "Rev", "Gen")
            ):
                self.emit(".", last, end, 0)
            else:
                self.close("</s>", end)
        return end

    cdef int prose(self, Py_ssize_t i, Py_ssize_t limit) except -1:
        cdef Py_ssize_t line_start = i, after
        cdef Py_UCS4 c
        while i < limit:
            c = self.text[i]
            if c == " ":
                pass
            elif in_run(c):
                i = self.run(i, limit)
                continue
            elif c == "\n" or (c == "\r" and self.at(i + 1) != "\n"):
                after = i + 1
                while after < limit and self.text[after] in " \t":
                    after += 1
                if i - line_start < WRAPPED or not self.at(after).islower():
                    self.close("<s>", i)
                line_start = i + 1
            elif c in "!?":
                self.close("</s>", i + 1)
            elif c in "|\t…":
                self.close("<s>", i)
            elif c in ",;()—–":
                self.emit(c, i, i + 1, 0)
            i += 1
        return 0


def scan(str text not None, list code not None, dict numbers not None, list forms not None):
    """One row a token: the number of its form, start, end and flags.

    `code` lists the spans to skip, in order. New forms are added to `numbers` and `forms`.
    """
    cdef Scanner scanner = Scanner()
    cdef Py_ssize_t start, end, done = 0
    scanner.text, scanner.numbers, scanner.forms = text, numbers, forms
    scanner.rows = np.empty((len(text) // 4 + 8, 4), np.int32)
    scanner.word_end = -2
    scanner.emit("<s>", 0, 0, 0)
    scanner.in_sentence = False
    for start, end in code:
        if not done <= start <= end <= len(text):
            raise ValueError("code spans must be in order and inside the text")
        scanner.prose(done, start)
        if start < end:
            scanner.opaque("<unk>", start, end)
        else:
            scanner.close("<s>", start)
        done = end
    scanner.prose(done, len(text))
    scanner.close("<s>", len(text))
    return np.asarray(scanner.rows[: scanner.count])
