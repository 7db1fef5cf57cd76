include "search.pxi"
