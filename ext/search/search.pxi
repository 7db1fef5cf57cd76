# The vector code. Each search_*.pyx includes it, and is compiled for its own instruction set.

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from features cimport MOST_FEATURES, list_slots
from layout cimport *
from vector cimport *

include "overlap.pxi"
include "highest.pxi"
include "shortlist.pxi"
include "distances.pxi"
include "selection.pxi"
include "dense.pxi"


cdef size_t scratch_size(const Lexicon* lexicon, const Scope* scope) noexcept nogil:
    cdef Scan scan
    return max(lay_out(lexicon, scope, 64, &scan), sizeof(Bench))


cdef Kernel functions
functions.scratch_size = scratch_size
functions.shortlist = shortlist
functions.compare = compare
functions.keep_best = keep_best
functions.add_scaled = add_scaled
kernel = PyCapsule_New(&functions, "simsearch.kernel", NULL)
