"""Misspellings in French, Spanish, Italian, Portuguese, Dutch and Russian."""

import functools
import random
from typing import NamedTuple

from lexicons.misspelling.slips import Keyboard, rewrite, rules
from simsearch.languages.generic import unaccented

QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
V, C = "[aeiouáàâãéèêíìîóòôõúùû]", "[bcdfglmnprstz]"
DOUBLES = rf"({C})\1>\1 ({C})\1>\1 (?<={V})({C})(?={V})>\1\1"
# What the writer knows from English or a sister language.
LOANS = "f>ph t>th i>y"


class Writers(NamedTuple):
    keys: str  # the keyboard's rows
    accents: str  # rules, as slips.py reads them
    sounds: str
    endings: str

    def typist(self, word: str, rng: random.Random) -> str:
        word = _keyboard(self.keys).slip(word, rng, aim=0.6)
        if word and rng.random() < 0.06:
            return rng.choice((self.typist, self.abroad))(word, rng)
        return word

    def abroad(self, word: str, rng: random.Random) -> str:
        """Has no keys for accents."""
        return unaccented(word)

    def accentuator(self, word: str, rng: random.Random) -> str:
        for _ in range(rng.choice((1, 1, 1, 2))):
            word = rewrite(word, _rules(self.accents), rng)
        return word

    def listener(self, word: str, rng: random.Random) -> str:
        for _ in range(rng.choice((1, 1, 1, 1, 2, 2, 3) if len(word) > 6 else (1, 1, 1, 2))):
            word = rewrite(word, _rules(rng.choices((self.sounds, self.endings), (4, 1))[0]), rng)
        return self.abroad(word, rng) if rng.random() < 0.12 else word


_rules = functools.cache(rules)
_keyboard = functools.cache(lambda keys: Keyboard(keys.split()))

WRITERS = {
    "fr": Writers(
        "azertyuiop qsdfghjklmù wxcvbn",
        "é>e é>e é>e é=è è>e è>e ê>e ê>é ê=è e>é e>è â>a î>i ô>o û>u ç>c à>a ï>i ë>e a>â i>î o>ô u>û "
        "c>ç œ>oe",
        rf"{DOUBLES} {DOUBLES} ph=f th=t y>i i(?={C})>y h> ^(?={V})>h an=en am=em m(?=[bp])>n eau>au "
        rf"au=o eau>o ai=è ai>é ei>è ei=ai ain=in ein>in c(?=[eié])>ss c(?=[eié])>s ss>c s(?=[ei])>c "
        rf"sc>s sc>c ç>ss ç>s t(?=i[oe])>s t(?=i[oe])>c c(?=ie)>t (?<={V})s(?={V})>z z>s qu>c qu>k "
        rf"c(?=[aou])>qu cq>q g(?=[ei])>j ge(?=[ao])>g gu>g g(?=a)>gu xc>x cc>x ill>y ill>il ueil>euil "
        rf"œu>eu (?<=[iuér])e(?=ment|r)> (?=ment$)>e emment=amment è(.)>e\1\1 e([lt])\1>è\1 é(.)>e\1\1 "
        rf"ct>x gn>ni",
        "e$> e(?=s$)> $>e $>s $>t s$> t$> d$>t t$>d x$>s s$>x er$>é é$>er ez$>é ée$>é é$>ée ent$>e aux$>als "
        "ie$>i i$>it is$>it que$>c el$>al eur$>er aire$>ère",
    ),
    "es": Writers(
        "qwertyuiop asdfghjklñ zxcvbnm",
        "á>a é>e í>i ó>o ú>u " * 4 + "a>á e>é i>í o>ó u>ú ñ>n n>ñ ü>u á>à é>è ó>ò í>ì",
        rf"b=v b=v h> h> h> ^(?={V})>h (?<={V})(?={V})>h ll=y g(?=[eiéí])>j j(?=[eiéí])>g c(?=[eiéí])>s "
        rf"s(?=[eiéí])>c z=s z>c c(?=[eiéí])>z x>s s(?={C})>x cc>c c(?=i)>cc sc>c sc>s xc>x qu>k qu>c "
        rf"cu>qu gu>g hue>gue m(?=[bp])>n n(?=[vfm])>m rr>r r>rr y>i {LOANS} ci(?=[óoa])>ti ie>e ue>o "
        rf"e>ie o>ue e=i ^es>s ns>s (?<={V})([cflmpst])(?={V})>\1\1",
        "[aeo]$> o$>e a$>e e$>o e$>a $>e $>o es$>s d$> d$>z ado$>ao",
    ),
    "it": Writers(
        QWERTY,
        "à>a è>e é>e ì>i ò>o ù>u à>á è=é ì>í ò>ó ù>ú " * 3 + "a$>à e$>è i$>ì o$>ò e>é e>è a>à",
        rf"{DOUBLES} {DOUBLES} {DOUBLES} ch>c ch>qu ch>k c(?=[ei])>ch gh>g gli>li gl>ll li>gli gn>n "
        rf"gn>ni ni>gni cq>q qu=cu z=s z(?=i)>t z(?=i)>c zz>ts sc>s s>sc cie>ce ce>cie gie=ge gi>j h> "
        rf"^(?={V})>h m(?=[bp])>n {LOANS} e=i e=i o=u uo>o ie>e tt>ct tt>pt ss>x s>x b=v c=g t=d",
        "[aeio]$> o$>e e$>o e$>a a$>e i$>e $>s $>e",
    ),
    "pt": Writers(
        "qwertyuiop asdfghjklç zxcvbnm",
        "á>a é>e í>i ó>o ú>u â>a ê>e ô>o ã>a õ>o ç>c " * 3 + "a>á e>é i>í o>ó u>ú é=ê ó=ô á=à ã>â c>ç ão>aõ",
        rf"ss>s ss>ç ç>ss ç>s s>ss s>ç c(?=[ei])>s c(?=[ei])>ss s(?=[ei])>c ss>c sc>c sc>s xc>c s=z "
        rf"x=ch x=s x>z g(?=[ei])>j j(?=[ei])>g h> ^(?={V})>h m(?=[bp])>n n(?={C})>m n(?={C})> rr>r "
        rf"r>rr l(?!{V})>u u(?!{V})>l lh=li e=i e=i o=u ou>o ei>e e>ei qu>c {LOANS} "
        rf"(?<={V})([cflmpt])(?={V})>\1\1",
        "ão$>am am$>ão m$>n r$> s$> [aeo]$> $>e ões$>ãos ndo$>no",
    ),
    "nl": Writers(
        QWERTY,
        "ë>e ë>e ï>i é>e è>e ü>u ö>o é=è e>ë i>ï e>é ië>ieë eë>eeë",
        rf"{DOUBLES} {DOUBLES} ei=ij ij>y au=ou ouw>ou g=ch c=k c=k c=s s=z f=v d=t th=t x=ks qu=kw y=i "
        rf"ie=i ([aeou])\1>\1 (?<={C})([aeou])(?={C}[aeiou])>\1\1 (?<=..)en(?={C})>e "
        rf"(?<=...)e(?={C}.)>en (?<=...)s(?={C})> (?<=...{C})(?=[bdghklmpsvw]...)>s sch>s oe>ou "
        rf"lijk>lik -> '> b=p",
        "d$>t d$>t d$>dt d$>dt t$>d t$>d t$>dt dt$>d dt$>t de$>te te$>de dde>de tte>te de$>dde te$>tte n$> "
        "e$>en s$>'s 's$>s s$>en en$>s isch$>ies tje>je",
    ),
    "ru": Writers(
        "йцукенгшщзхъ фывапролджэ ячсмитьбю",
        "ё>е ё>о й>и и>й ъ>ь ь>ъ ь> ъ>",
        r"о=а о=а о>а е=и е=и я>е я>и е>я э=е ы=и ю>у ([нслмпрфкт])\1>\1 нн>н нн>н н(?=[ыоаи])>нн "
        r"(?<=[аеиоу])([слмпрфкт])(?=[аеиоу])>\1\1 з=с б=п в=ф г=к д=т ж=ш щ>ш щ=сч ч>ш стн>сн сн>стн здн>зн "
        r"вств>ств тс>ц дс>тс ь> (?<=[нлчшст])(?=[кнчшмс])>ь ъ>ь пре=при ([аеоу])>\1\1\1",
        "тся$>ться ться$>тся ть?ся$>ца шь$>ш ого$>ово его$>ево .$> ие$>ье ет$>ит ит$>ет ют$>ят ся$>сь",
    ),
}
