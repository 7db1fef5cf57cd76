"""Portuguese: the code merges the many spellings of s, unstressed vowels, and nasal endings."""

from simsearch.languages import generic
from simsearch.languages.base import Encoder, Language
from simsearch.languages.respelling import Respelling

SOUNDS = r"""
    ph>f [cs]h>x lh>li nh>ni h> [sx]?c(?=[ei])|z|(?<=e)x>s g(?=[ei])>j gu(?=[ei])>g qu(?=[ei])|[cq]>k
    ao$>an m(?![aeiou])>n ou?|l(?![aeiou])|w>u ei?|y>i
"""

LANGUAGE = Language(
    "pt",
    generic.marked,
    Encoder("portuguese", Respelling(SOUNDS, {"ç": "ss"})),
    needs_dictionary=True,
    titles=("Sra", "Dra", "Prof"),
    plural="s",
    alphabet="abcdefghijklmnopqrstuvwxyzàáâãçéêíóôõú",
    vowels="aeiouàáâãéêíóôõú",
)
