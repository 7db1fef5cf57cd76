"""English: accents are ignored (cafe, café), and Metaphone is the phonetic code."""

import jellyfish

from simsearch.languages import generic
from simsearch.languages.base import Encoder, Language

LANGUAGE = Language("en", generic.unaccented, Encoder("metaphone", jellyfish.metaphone, "jellyfish"))
