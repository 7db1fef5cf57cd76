# Settles the overlaps of the marks that a syntax gathered.

def settled(list gathered not None, Py_ssize_t shift, Py_ssize_t size):
    """Marks in order, moved back by `shift` and cut to a text of this size.

    Where two overlap, the one that starts first wins, and the other keeps what sticks out.
    """
    cdef list marks = []
    cdef Py_ssize_t done = 0, start, end
    cdef int reading
    for start, end, reading in sorted(gathered, key=itemgetter(0)):
        start, end = start - shift, min(end - shift, size)
        if start < done:
            if end <= done:
                continue
            start = done
            if 0 <= reading < CODE_CHARACTER and traits(reading) & LETTER:
                reading = CODE
        if start < end or (start == end and reading == BREAK):
            marks.append((start, end, reading))
            done = end
    return marks
