# Queries, read from their Python strings so that the search can run without the GIL.

ctypedef struct Text:  # borrowed from a str
    int length
    int kind
    const void* data


ctypedef struct Request:
    Text letters
    Text code
    bint capitals


cdef inline int borrow(str source, Text* text) except -1:
    text.length = min(len(source), LONGEST)
    text.kind = PyUnicode_KIND(source)
    text.data = PyUnicode_DATA(source)
    return 0


cdef inline int read_request(tuple query, Request* request) except -1:
    letters, code, request.capitals = query
    borrow(letters, &request.letters)
    return borrow(code, &request.code)


cdef Memory read_requests(tuple queries):
    cdef Memory requests = Memory(len(queries) * sizeof(Request))
    cdef Py_ssize_t i
    PyErr_CheckSignals()
    for i in range(len(queries)):
        read_request(<tuple?>queries[i], <Request*>requests.start + i)
    return requests
