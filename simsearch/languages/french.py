"""French: the code drops silent endings, and gives o, au and eau, or an and en, one sound."""

from simsearch.languages import generic
from simsearch.languages.base import Encoder, Language
from simsearch.languages.respelling import Respelling

SOUNDS = r"""
    ph>f s?ch|sh>X s?c(?=[eiy])|t(?=i[oe][nl]|ia)>s ge(?=[ao])|g(?=[eiy])>j gu(?=[eiy])>g c?qu?|ck?>k h> y>i
    e?au>o o?eu>e [ae][nm](?![aeiounm])>A [ae]?i[nm](?![aeiounm])>I om(?=[bp])>on [ae]i|e[rz]$>e
    (?<=..)e?[dt]?[sx]?$> x>ks z>s w>v
"""

LANGUAGE = Language(
    "fr",
    generic.marked,
    Encoder("french", Respelling(SOUNDS, {"ç": "ss"})),
    needs_dictionary=True,
    elisions=("l'", "d'", "j'", "m'", "t'", "s'", "n'", "c'", "qu'", "jusqu'", "lorsqu'", "puisqu'"),
    titles=("Mme", "Mlle"),
    plural="sx",
    alphabet="abcdefghijklmnopqrstuvwxyzàâçèéêëîïôùû",
    vowels="aeiouyàâèéêëîïôùû",
)
