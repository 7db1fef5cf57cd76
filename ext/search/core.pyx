# cython: boundscheck=True
# Lists from a file's header are indexed here. The hot loops use pointers, which are not checked.
"""The search, as Python sees it: shortlist, compare, score, select. Start reading at `Searcher.rank`.

A Speller applies a language's rules. The Searcher knows none: a query reaches it as
(letters, code, whether it has capitals).
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject, PyTypeObject
from cpython.pycapsule cimport PyCapsule_GetPointer
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_DecodeUTF8, PyUnicode_GET_LENGTH
from libc.math cimport INFINITY, exp, log
from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memcpy, memmove, memset

from features cimport *
from layout cimport *
from measures cimport *
from vector cimport prefetch, widest_path

from operator import methodcaller

from simsearch.errors import InputError
from simsearch.languages import casing
from simsearch.languages.base import LONGEST_WORD
from simsearch.languages.frequencies import PER_ZIPF

cdef extern from "Python.h":
    """
    static PyObject *untracked_pair(PyTypeObject *type) {
        PyTupleObject *pair = PyObject_GC_NewVar(PyTupleObject, type, 2);
        if (pair) pair->ob_hash = -1;
        return (PyObject *)pair;
    }
    """
    object untracked_pair(PyTypeObject*)  # whose items must be set at once
    object PyUnicode_New(Py_ssize_t, Py_UCS4)
    bint PyUnicode_IS_ASCII(object)
    int PyUnicode_KIND(object)
    void* PyUnicode_DATA(object)
    Py_UCS4 PyUnicode_READ(int, const void*, Py_ssize_t) nogil

PATHS = ("portable", "sse4", "avx2", "avx512")[: widest_path() + 1]
MOST_SYMBOLS = LONGEST
CONTEXT_KEYS = CONTEXTS * CLASSES * CLASSES
COST_SHAPE = (TABLES, CLASSES)
DIGRAPHS_A_LETTER = DIGRAPH_ROUNDS
SLOTS_BY_KIND = (SINGLE_SLOTS, END_SLOTS, INNER_SLOTS, END_SLOTS) * 2 + (LENGTH_SLOTS,)

include "memory.pxi"
include "requests.pxi"
include "segment.pxi"
include "scoring.pxi"
include "alignment.pxi"
include "readings.pxi"
include "splits.pxi"
include "searcher.pxi"
include "results.pxi"
include "tables.pxi"
include "fitting.pxi"
include "speller.pxi"
