"""Korean: words are compared by their jamo, and Kodex is the phonetic code."""

import re
import unicodedata

from simsearch.languages.base import Encoder, Language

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

GROUPS = {"1": "ㄱㄲㅋ", "2": "ㄴㅇ", "3": "ㄷㄸㅌㅊ", "4": "ㄹ", "5": "ㅁ", "6": "ㅂㅃㅍㅎ", "7": "ㅅㅆㅈㅉ"}
DIGITS = {ord(consonant): digit for digit, consonants in GROUPS.items() for consonant in consonants}
GAP = "\N{HANGUL FILLER}"  # holds the place of a silent ㅇ, so that the consonant before it is still a final
NO_VOWELS = str.maketrans("", "", VOWELS + GAP)
REPRESENTATIVE = str.maketrans("ㄲㄸㅃㅆㅉㅎ", "ㄱㄷㅂㅅㅈㅍ")
SILENT = re.compile(f"ㅇ(?=[{VOWELS}])")
DOUBLED = re.compile(f"([{INITIALS}])(?=\\1)")
# Kodex gives a final ㅅ the code of ㄷ; ㅆ and ㅈ, which end no loanword, sound the same there.
FINAL_S = re.compile(f"[ㅅㅆㅈ](?![{VOWELS}])")
SAME_CODE = re.compile(r"([1-7])(?=\1)")


def jamo(word: str) -> str:
    return unicodedata.normalize("NFKD", word).translate(JAMO)


def kodex(word: str) -> str:
    """Kang and Choi's code: the first consonant, then a digit for each later one."""
    letters = jamo(word)
    letters = DOUBLED.sub("", letters[:1] + SILENT.sub(GAP, letters[1:]))
    rest = FINAL_S.sub("ㄷ", letters[1:]).translate(DIGITS)
    return (letters[:1].translate(REPRESENTATIVE) + SAME_CODE.sub("", rest)).translate(NO_VOWELS)


LANGUAGE = Language("ko", jamo, Encoder("kodex", kodex))
