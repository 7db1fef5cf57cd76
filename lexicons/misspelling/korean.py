"""Korean misspellings, in jamo: by typists, and by those who write a word as it is said."""

import random

from lexicons.misspelling.slips import Keyboard, rewrite, rules
from simsearch.languages.korean import INITIALS, VOWELS, jamo

KEYBOARD = Keyboard(["ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ"])
V, C = f"[{VOWELS}]", f"[{INITIALS}]"
END = f"(?!{V})"  # after a final consonant
# The standard sound changes: liaison, nasals, tensing, aspiration, palatals and the seven finals.
SAID = rules(
    rf"([^ㅇ{VOWELS}])ㅇ(?={V})>\1 (?<={V})([ㄱㄴㄹㅁㅂㅅㅈㅊㅌㅍ])(?={V})>\1ㅇ ㄱ(?=[ㄴㅁ])>ㅇ "
    r"ㅂ(?=[ㄴㅁ])>ㅁ [ㄷㅅㅈㅊㅌ](?=[ㄴㅁ])>ㄴ ㄴㄹ>ㄹㄹ ㄹㄴ>ㄹㄹ (?<=[ㅁㅇ])ㄹ>ㄴ ㄴ(?=[ㅁㅂㅍ])>ㅁ "
    rf"ㄴ(?=[ㄱㅋ])>ㅇ ㄱㅎ>ㅋ ㅎㄱ>ㅋ ㅎㄷ>ㅌ ㅂㅎ>ㅍ ㅎㅈ>ㅊ ㄷㅇㅣ>ㅈㅣ ㅌㅇㅣ>ㅊㅣ ㄷㅎㅣ>ㅊㅣ ㅎ{END}> "
    rf"(?<=[ㄴㄹㅁ])ㅎ>ㅇ [ㄷㅈㅊㅌㅆㅎ]{END}>ㅅ [ㄲㅋ]{END}>ㄱ ㅍ{END}>ㅂ ㅅ{END}>ㅈ ㅅ{END}>ㅊ ㅅ{END}>ㅌ "
    rf"ㅅ{END}>ㄷ ㅂ{END}>ㅍ ({C}){C}{END}>\1 ㄹ({C}){END}>\1"
)
TENSED = rules("ㄱ=ㄲ ㄷ=ㄸ ㅂ=ㅃ ㅅ=ㅆ ㅈ=ㅉ ㄱ=ㅋ ㅈ=ㅊ ㅂ=ㅍ ㄷ=ㅌ")
MERGED = rules(
    r"ㅐ=ㅔ ㅐ=ㅔ ㅐ=ㅔ ㅖ=ㅔ ㅒ=ㅖ ㅚ=ㅙ ㅚ=ㅞ ㅙ=ㅞ ㅚ>ㅔ ㅢ=ㅣ ㅟ=ㅣ ㅘ>ㅏ ㅝ>ㅓ ㅕ>ㅔ "
    r"(?<=[ㅈㅊㅅ])ㅓ>ㅕ ㅕ>ㅓ"
)
SHIFTED = rules("ㅗ=ㅜ ㅏ=ㅓ ㅡ=ㅜ ㅡ=ㅣ ㅏ=ㅐ ㅓ=ㅔ ㅓ=ㅡ ㅓ=ㅗ ㅔ=ㅣ")
# The linking ㅅ, adverbs in 이 and 히, the initial-sound rule, and finals that come and go.
CONVENTIONS = rules(
    rf"(?<={V})ㅅ(?={C})> (?<={V})ㅅ(?={C})> (?<={V})(?={C}{V})>ㅅ ㅇㅣ$>ㅎㅣ ㅎㅣ$>ㅇㅣ "
    rf"ㅇ(?=[ㅕㅠㅑㅛㅖㅣ])>ㄹ ㄹ(?=[ㅕㅠㅑㅛㅖ])>ㅇ ㄴ(?={V})>ㄹ ㄹ(?={V})>ㄴ ㄴ(?=[ㅕㅠㅑㅛ])>ㅇ "
    rf"(?<={V})[ㄴㄹㅇㄱ]{END}> (?<={V})(?=ㄹ{V})>ㄹ ㄴ{END}>ㅇ ㅇ{END}>ㄴ"
)


class Writers:
    def typist(self, word: str, rng: random.Random) -> str:
        return KEYBOARD.slip(jamo(word), rng)

    def speaker(self, word: str, rng: random.Random) -> str:
        word = jamo(word)
        for _ in range(rng.choice((1, 1, 1, 2, 2))):
            word = rewrite(word, rng.choice((SAID, SAID, TENSED, MERGED, SHIFTED, CONVENTIONS)), rng)
        return word
