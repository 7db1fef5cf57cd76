"""The checker's one pass, from a text's tokens to its findings. Start reading at `Pass.find`."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.math cimport INFINITY, NAN, exp, expf, isnan, log, log1pf, logf, sqrtf
from libc.stdlib cimport abs, calloc, realloc

from layout cimport Kernel
from measures cimport FACTORS, Measures
from subjects cimport add, dot
from trigrams cimport *
from vector cimport prefetch

from array import array

from simsearch.index import kernels
from simsearch.text.tokens import key_of

include "memory.pxi"
include "tokenizer.pxi"

include "structs.pxi"
include "edits.pxi"
include "letters.pxi"
include "forms.pxi"
include "building.pxi"
include "candidates.pxi"
include "splits.pxi"
include "rivals.pxi"
include "preparing.pxi"
include "reading.pxi"
include "repeats.pxi"
include "lines.pxi"
include "options.pxi"
include "unknown_options.pxi"
include "known_options.pxi"
include "line_options.pxi"
include "features.pxi"
include "evidence.pxi"
include "option_evidence.pxi"
include "document_evidence.pxi"
include "word_evidence.pxi"
include "line_evidence.pxi"
include "network.pxi"
include "changes.pxi"
include "protection.pxi"
include "findings.pxi"


cdef Py_ssize_t BRIEF = 500  # characters that take less time than handing the GIL back and forth for them


cdef class Pass:
    """For one thread at a time. It keeps what it has learnt of each spelling from one text to the next."""

    cdef Reading reading
    cdef Lines lines
    cdef Options options
    cdef Evidence evidence
    cdef Channel listed  # whose options those are; None while they are stale
    cdef bint is_read
    cdef public object memo  # for a subclass; `read` clears it

    def __cinit__(self, words, domain=None):
        self.reading = Reading(words)
        require((domain is None) == (not self.reading.forms.models[OWN]), "a domain needs its model")
        self.lines = None if domain is None else Lines(self.reading, domain)
        self.options = Options(self.reading, self.lines)
        self.evidence = Evidence(self.options)

    @property
    def text(self):
        return self.reading.tokenizer.text

    @property
    def cached_bytes(self):
        return self.reading.forms.arena.total

    cpdef read(self, str text, marks, bint flowed):
        self.is_read, self.listed, self.memo = False, None, None
        if self.lines is not None:
            self.lines.of = NULL
        self.reading.tokenizer.load(text, marks, flowed)
        if len(text) <= BRIEF:
            self.reading.read()
        else:
            with nogil:
                self.reading.read()
        self.is_read = True

    def run(self, str text, markup, list methods, threshold):
        """Read a text, and gather its methods' findings. Without a threshold, each uses its own."""
        cdef list findings = []
        self.read(text, markup[0], markup[2])
        for method in methods:
            if type(method) is Channel:
                findings += self.find(method, (<Channel>method).threshold if threshold is None else threshold)
            else:
                findings += method.find(self, method.threshold if threshold is None else threshold)
        return findings

    cpdef list find(self, Channel channel, double threshold):
        """List the options, weigh the evidence for each, and report those that are likely."""
        cdef double* chances
        self.prepare(channel)
        require(channel.weights is not None, "this method has no network")
        if self.reading.tokenizer.length <= BRIEF:
            chances = self.judge(channel)
        else:
            with nogil:
                chances = self.judge(channel)
        self.listed = channel
        return report(self.options, channel, chances, threshold)

    cdef int prepare(self, Channel channel) except -1:
        require(self.is_read and channel is not None, "no text has been read")
        require(channel.screen.mode != DOMAIN_WORDS or self.lines is not None, "there is no domain")
        self.listed = None
        return 0

    cdef inline double* judge(self, Channel channel) except NULL nogil:
        list_options(self.options, channel.screen)
        return self.weigh(channel.weights)

    cdef double* weigh(self, Weights weights) except NULL nogil:
        cdef size_t count = self.options.count, i
        cdef double* odds = <double*>self.reading.arena.take(36 * count + 16)
        cdef int* groups = <int*>(odds + 4 * count)
        cdef const Option* option
        cdef Inputs last
        cdef int site = -1
        if count:
            self.evidence.begin(weights.groups)
        for i in range(count):
            option = self.options.items + i
            odds[2 * i] = odds[2 * i + 1] = 0
            if i == 0 or option.group != groups[i - 1]:
                self.evidence.fetch_group(option)
            if not self.evidence.is_hopeless(option):
                weights.odds(self.evidence.of(option), &last, option.site != site, odds + 2 * i)
                site = option.site
            groups[i] = option.group
        weights.compete(odds, groups, count, odds + 2 * count, self.reading.words)
        return odds

    # The same steps one by one, for training, and for methods that bring evidence of their own.

    def list_options(self, Channel channel):
        """Two 32-bit numbers an option: its group and its site."""
        cdef int i
        self.prepare(channel)
        with nogil:
            list_options(self.options, channel.screen)
        self.listed = channel
        return array(
            "i", [n for i in range(self.options.count)
            for n in (self.options.items[i].group, self.options.items[i].site)]
        )

    def features(self, names):
        """A row of floats for each option that was listed last."""
        cdef const int[::1] columns = array("i", [*[COLUMNS[name] for name in names], 0])
        cdef size_t width = len(names), i, j
        cdef bytearray rows = bytearray(4 * width * self.listed_count())
        cdef float* out = <float*><char*>rows
        cdef const float* row
        cdef Groups groups = groups_of(names)
        with nogil:
            self.evidence.begin(groups)
            for i in range(<size_t>self.options.count):
                row = self.evidence.of(self.options.items + i)
                for j in range(width):
                    out[i * width + j] = row[columns[j]]
        return rows

    def chances(self):
        """Two doubles for each, by its method's network: that it is the correction, and that only its site is wrong."""
        cdef size_t count = self.listed_count()
        require(self.listed.weights is not None, "this method has no network")
        return bytearray((<char*>self.weigh(self.listed.weights))[: 16 * count])

    def change(self, int row):
        """The start, the end and the new text of one of them."""
        require(0 <= row < self.listed_count(), "no such option")
        return change_of(self.options, self.options.items + row)

    def findings(self, const double[:, ::1] chances not None, double threshold):
        require(chances.shape[0] == self.listed_count() and chances.shape[1] == 2, "two chances an option")
        return report(self.options, self.listed, &chances[0, 0] if len(chances) else NULL, threshold)

    @property
    def option_count(self):
        return self.listed_count()

    cdef int listed_count(self) except -1:
        require(self.listed is not None, "no options are listed")
        return self.options.count

    # What a method sees of the tokens.

    def __len__(self):
        return self.reading.count if self.is_read else 0

    cdef Form* form(self, Py_ssize_t site) except NULL:
        if not 0 <= site < len(self):
            raise IndexError(site)
        return self.reading.at[site]

    def word(self, Py_ssize_t site):
        return spelt(self.form(site))

    def zipf(self, Py_ssize_t site):
        return self.reading.forms.look_up(self.form(site)).zipf

    def token_rows(self):
        """Four 32-bit numbers a token: its start, its end, and whether it is a known or an unknown word to check."""
        cdef Reading text = self.reading
        cdef int i
        return array("i", [
            n for i in range(len(self))
            for n in (text.tokens[i].start, text.tokens[i].end, text.is_checked_known(i), text.is_checked_unknown(i))
        ])

    def alternatives(self, Py_ssize_t site):
        """What a word may be confused with, in its case."""
        cdef Form* typed = self.form(site)
        cdef Forms forms = self.reading.forms
        cdef const Candidate* found = NULL
        cdef const Rival* rivals = NULL
        cdef const Candidate* candidate
        cdef int count = 0, i, j
        if typed.status == KNOWN:
            rivals = rivals_of(forms, typed, GENERAL, &count)
        elif typed.status != NO_WORD:
            found = candidates_of(forms, typed, GENERAL, &count, True)
        texts = []
        for i in range(count):
            if found or is_in_model(forms.models[GENERAL], rivals + i):
                candidate = found + i if found else as_candidate(forms, self.reading.arena, typed, rivals + i, GENERAL)
                texts.append(
                    forms.words.recase(" ".join([spelt(candidate.parts[j]) for j in range(candidate.count)]),
                    spelt(typed))
                )
        return texts

    def gaps_in(self, str letters not None):
        """Where spaces belong in a run of lower-case letters."""
        return gaps_in(self.reading.forms, Arena(), letters, GENERAL if self.lines is None else OWN)

    def mendings(self):
        """The start, the end and the best candidate of each likely typo."""
        cdef Reading text = self.reading
        cdef int i
        if len(self):
            text.ids_in(GENERAL)
        return [
            (
                text.tokens[i].start, text.tokens[i].end,
                text.forms.words.recase(spelt(text.context[GENERAL][i]), spelt(text.at[i]))
            )
            for i in range(len(self)) if text.context[GENERAL][i] != text.at[i]
        ]

    def observe(self, cells, hashes):
        require(self.is_read and self.lines is not None, "no line of a domain has been read")
        return self.lines.observe(cells, hashes)
