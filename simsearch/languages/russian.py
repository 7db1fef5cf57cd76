"""Russian: the code merges unstressed vowels, and voiced with voiceless consonants."""

from simsearch.languages import generic
from simsearch.languages.base import Encoder, Language
from simsearch.languages.respelling import Respelling

SOUNDS = r"""
    [ьъ]> [тд]с>ц [сз]ч|щ|ж>ш (?<=[сз])[тд](?=[нл])|л(?=нц)> (?<=[ое])г(?=о$)|в>ф о>а [еэыя]>и ю>у б>п г>к д>т
    з>с
"""

LANGUAGE = Language(
    "ru",
    generic.marked,
    Encoder("russian", Respelling(SOUNDS)),
    needs_dictionary=True,
    alphabet="абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    vowels="аеёиоуыэюя",
)
