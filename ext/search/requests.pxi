# Queries, read from their Python strings so that the search can run without the GIL.

cdef enum:
    MOST_READINGS = 4

cdef uint32_t NO_ID = 0xFFFFFFFF


ctypedef struct Text:  # borrowed from a str
    int length
    int kind
    const void* data


ctypedef struct Request:
    Text letters
    Text code
    bint capitals
    int phrase  # if it is a common phrase without its space, the length of the first word; or 0
    int reading_count
    uint32_t readings[MOST_READINGS]  # the ids of entries that it may stand for; see readings.pxi


cdef inline int borrow(str source, Text* text) except -1:
    text.length = min(len(source), LONGEST)
    text.kind = PyUnicode_KIND(source)
    text.data = PyUnicode_DATA(source)
    return 0


cdef inline int read_request(tuple query, Request* request) except -1:
    letters, code, request.capitals = query
    request.phrase = request.reading_count = 0
    borrow(letters, &request.letters)
    return borrow(code, &request.code)
