"""Korean: words are compared by their jamo, and Kodex is the phonetic code."""

import re
import unicodedata

from simsearch.languages import korean_particles, korean_words
from simsearch.languages.base import Encoder, Language, Particles

INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
FINALS = (
    "ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ"
)
FIRST_INITIAL, FIRST_VOWEL, FIRST_FINAL = 0x1100, 0x1161, 0x11A8

# A consonant is one letter wherever it stands, as on the keyboard, so a stray jamo matches its syllable.
JAMO = {
    **dict(enumerate(INITIALS, FIRST_INITIAL)),
    **dict(enumerate(VOWELS, FIRST_VOWEL)),
    **dict(enumerate(FINALS.split(), FIRST_FINAL)),
    # The stray clusters ㅀ and ㅄ decompose to these old initials.
    0x111A: "ㄹㅎ",
    0x1121: "ㅂㅅ",
}

# Before a vowel ㅇ is silent. As a final it is the sound ng, which had this letter of its own.
NG = "ㆁ"
FINAL_NG = re.compile(f"ㅇ(?![{VOWELS}])")

GROUPS = {"1": "ㄱㄲㅋ", "2": "ㄴㆁ", "3": "ㄷㄸㅌㅊ", "4": "ㄹ", "5": "ㅁ", "6": "ㅂㅃㅍㅎ", "7": "ㅅㅆㅈㅉ"}
DIGITS = {ord(consonant): digit for digit, consonants in GROUPS.items() for consonant in consonants}
REPRESENTATIVE = dict(zip("ㄲㄸㅃㅆㅉㅎㆁ", "ㄱㄷㅂㅅㅈㅍㅇ", strict=True)) | dict.fromkeys(VOWELS, "")
# Kodex gives a final ㅅ the code of ㄷ; ㅆ and ㅈ, which end no loanword, sound the same there.
FINAL_S = re.compile(f"([ㅅㅆㅈ])(?![{VOWELS}]|\\1)")
SAME_CODE = re.compile(r"([1-7])(?=\1)")
UNCODED = str.maketrans("", "", VOWELS + "ㅇ")


def jamo(word: str) -> str:
    return unicodedata.normalize("NFKD", word).translate(JAMO)


def letters(word: str) -> str:
    return FINAL_NG.sub(NG, jamo(word))


def kodex(word: str) -> str:
    """Kang and Choi's code: the first consonant, then a digit for each later one."""
    spelt = letters(word)
    first = spelt[:1]
    rest = FINAL_S.sub("ㄷ", spelt.lstrip(first)).translate(DIGITS)
    return REPRESENTATIVE.get(first, first) + SAME_CODE.sub("", rest).translate(UNCODED)


LANGUAGE = Language(
    "ko",
    letters,
    Encoder("kodex", kodex),
    source=korean_words.read,
    needs_dictionary=True,
    particles=Particles(korean_particles.split, korean_particles.attach),
)
