"""Catalan: the general letters and code, with elided articles."""

from simsearch.languages import generic

LANGUAGE = generic.LANGUAGE._replace(
    name="ca", needs_dictionary=True, elisions=("l'", "d'", "m'", "t'", "s'", "n'")
)
