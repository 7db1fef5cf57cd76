# What kind of character each code point is. Unicode is asked once, when a character is first met.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from unicodedata import category

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object)
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t) nogil
    str PyUnicode_FromKindAndData(int, const void*, Py_ssize_t)

ctypedef fused Unit:  # of a str
    uint8_t
    uint16_t
    uint32_t

cdef enum:  # two characters past Unicode's, for markup
    CODE_CHARACTER = 0x110000
    BREAK_CHARACTER = 0x110001

cdef enum:
    MET = 1
    LETTER = 2
    NUMERAL = 4
    CAPITAL = 8
    SMALL = 16
    ACCENT = 32  # a combining mark or a joiner
    BLANK = 64
    HYPHEN = 128
    APOSTROPHE = 256
    QUOTE = 512
    JOINS = 1024  # it can be part of a word, number, identifier or address
    INVISIBLE = 2048

cdef uint16_t TRAITS[BREAK_CHARACTER + 1]
TRAITS[CODE_CHARACTER] = MET | JOINS
TRAITS[BREAK_CHARACTER] = MET | BLANK


cdef int meet(uint32_t point) noexcept with gil:
    cdef str c = chr(point)
    cdef int found = MET | LETTER * <bint>c.isalpha() | NUMERAL * <bint>(c.isalnum() and not c.isalpha())
    found |= CAPITAL * <bint>c.isupper() | SMALL * <bint>c.islower() | BLANK * <bint>(c.isspace() or c == "\u200b")
    found |= ACCENT * (category(c)[0] == "M" or c in "\u200c\u200d") | HYPHEN * (c in "-‐‑")
    found |= APOSTROPHE * (c in "'’") | QUOTE * (c in "\"'“”‘’„«»")
    found |= INVISIBLE * (c in "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")
    if point < 128:
        found |= JOINS * (32 < point and c not in ',;!?()[]{}"*|')
    elif found & (LETTER | NUMERAL | ACCENT | HYPHEN | APOSTROPHE) or c == "\ufffd" or category(c) == "Cs":
        found |= JOINS  # undecodable bytes hold a word together, and make it unreadable
    TRAITS[point] = found
    return found


cdef inline int traits(uint32_t c) noexcept nogil:
    return TRAITS[c] or meet(c)


cdef inline bint among(uint32_t c, const char* ascii) noexcept nogil:
    while ascii[0]:
        if <uint32_t>ascii[0] == c:
            return True
        ascii += 1
    return False


cdef inline uint32_t lowered(uint32_t c) noexcept nogil:
    if c < 128:
        return c | 32 * (65 <= c <= 90)
    return small_letter(c) if traits(c) & CAPITAL else c


cdef extern from "Python.h":
    uint32_t small_letter "Py_UNICODE_TOLOWER"(uint32_t) nogil


cdef inline str text_of(const uint32_t* letters, int size):
    return PyUnicode_FromKindAndData(4, letters, size)
