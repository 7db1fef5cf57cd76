"""German misspellings, by typists, by learners, and by children who write what they hear."""

import random

from lexicons.misspelling.slips import Keyboard, jumble, rewrite, rules

KEYBOARD = Keyboard(["qwertzuiopü", "asdfghjklöä", "yxcvbnm"])
TRANSCRIBED = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
BARE = str.maketrans({"ä": "a", "ö": "o", "ü": "u", "ß": "ss"})
V, C = "[aeiouäöü]", "[bdfgklmnprst]"
# What the ear cannot tell: length marks, final devoicing, and letters that share a sound.
UNHEARD = rules(
    rf"({C})\1>\1 ({C})\1>\1 ({C})\1>\1 ck>k ck>k tz>z tz>z (?<={V})h(?!{V})> (?<={V})h> ie>i ie>i "
    rf"([aeo])\1>\1 ä>e äu>eu ß>s ß>ss v>f d(?!{V})>t g(?!{V})>k b(?!{V})>p ig$>ich dt>t"
)
OVERDONE = rules(
    rf"(?<={V})({C})(?!\1)>\1\1 (?<={V})k>ck (?<={V})z>tz ({V})(?=[lmnr])>\1h i(?!e)>ie e>ä eu>äu ss>ß s>ß "
    rf"^f>v t(?!{V})>d k(?!{V})>g p(?!{V})>b ei>ai eu>oi ich$>ig s(?=[pt])>sch qu>kw chs>ks x>ks z>ts z>s "
    r"pf>f v>w ph>f th>t y>ü y>i c>k ng>n nk>ngk"
)
MISHEARD = rules(
    rf"er$>a er(?!{V})>a (?<={V})r(?!{V})> (?<={V})r(?!{V})>a e(?=[nlm]$)> en$>e n$> t$> e$> m=n ch=sch "
    rf"ch>h ch>r sch>sh sch>s sch>sc g=k d=t b=p b=d w=f w>b e=i o=u ü=i ö=ü ie=ei (?<=a)(?={C})>r "
    rf"n(?={C})> (?<={C})t(?={C})>"
)
FOREIGN = rules(
    "ä=a ö=o ü=u ä>a ö>o ü>u ü>u k>c w>v z>c s=z j=y ei>ai en$>e e$>en $>e $>n $>t st$>s t$>et t$>en ^ge>"
)
# Unstressed syllables that go missing, and consonants that are lost from a cluster.
SWALLOWED = rules(
    rf"^(ge|be|ver|er|um|an|vor)> ^(g|b|v)e>\1 (?<={V})(.)e(?=.)>\1 (en|te|et|er|el|ig)$> (?<=...)..$> "
    rf"(?<=[bdfgkpth])[lr]> (?<={V})[lnmr](?={C})> (?<={C}){V}(?={C})> ^h> ie>e ei>e ei>i au>a"
)


class Writers:
    def typist(self, word: str, rng: random.Random) -> str:
        return KEYBOARD.slip(word, rng)

    def abroad(self, word: str, rng: random.Random) -> str:
        """Has no keys for umlauts."""
        return word.translate(rng.choice((TRANSCRIBED, BARE)))

    def learner(self, word: str, rng: random.Random) -> str:
        for _ in range(rng.choice((1, 1, 1, 2, 2, 3))):
            word = rewrite(word, rng.choice((FOREIGN, FOREIGN, UNHEARD, OVERDONE, MISHEARD)), rng)
        return jumble(word, 0.15, rng)

    def child(self, word: str, rng: random.Random) -> str:
        for _ in range(rng.choice((1, 1, 1, 2, 2, 3, 4))):
            word = rewrite(
                word, rng.choices((UNHEARD, OVERDONE, MISHEARD, SWALLOWED, FOREIGN), (9, 4, 6, 3, 2))[0], rng
            )
        return jumble(word, 0.3, rng)
