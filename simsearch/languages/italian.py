"""Italian: the code drops h, and hears no doubled consonant."""

from simsearch.languages import generic
from simsearch.languages.base import Encoder, Language
from simsearch.languages.respelling import Respelling

SOUNDS = r"""
    ph>f sc(?=[ei])i?>X c(?=[ei])i?>C g(?=[ei])i?>J gli>li gn>ni [cq]>k h> t(?=i[oa])|ts|[zx]>s [jy]>i
    m(?=[bp])>n
"""

LANGUAGE = Language(
    "it",
    generic.marked,
    Encoder("italian", Respelling(SOUNDS)),
    needs_dictionary=True,
    elisions=tuple(
        f"{word}'" for word in ("l", "d", "c", "un", "all", "dall", "dell", "nell", "sull", "quest")
    ),
    titles=("Sig", "Dott", "Prof"),
    alphabet="abcdefghijklmnopqrstuvwxyzàèéìòù",
    vowels="aeiouàèéìòù",
)
