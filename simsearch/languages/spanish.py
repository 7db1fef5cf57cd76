"""Spanish: the code drops h, and merges b and v, ll and y, and s, z and soft c."""

from simsearch.languages import generic
from simsearch.languages.base import Encoder, Language
from simsearch.languages.respelling import Respelling

SOUNDS = r"""
    ch>X ph>f h> c(?=[ei])|z|x(?![aeiou])>s g(?=[ei])>j gu(?=[ei])>g qu(?=[ei])|[cq]>k x>ks ll|y>i v>b w>u
    m(?=[bpf])>n
"""

LANGUAGE = Language(
    "es",
    generic.marked,
    Encoder("spanish", Respelling(SOUNDS, {"ñ": "ni"})),
    needs_dictionary=True,
    titles=("Sra", "Srta", "Dra"),
    plural="s",
    alphabet="abcdefghijklmnopqrstuvwxyzáéíñóúü",
    vowels="aeiouáéíóúü",
)
