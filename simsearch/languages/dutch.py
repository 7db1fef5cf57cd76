"""Dutch: the code merges ei and ij, au and ou, g and ch, and final d, t and dt."""

from simsearch.languages import generic
from simsearch.languages.base import Encoder, Language
from simsearch.languages.respelling import Respelling

SOUNDS = r"""
    [-']> sch(?=e?$)>s ch>g ph>f th|dt|d(?![aeiouyr])>t c(?=[eiy])|z>s qu>kw c>k x>ks ij|ei>Y ie|y>i
    [ao]uw?>W v>f b$>p
"""

LANGUAGE = Language(
    "nl",
    generic.marked,
    Encoder("dutch", Respelling(SOUNDS)),
    needs_dictionary=True,
    capitals=(("ij", "IJ"),),
    titles=("Dhr", "Mevr", "Prof"),
    plural="s",
    vowels="aeiouyéëï",
)
