"""The particles, and the forms of 이다, 하다 and 되다, that are written on to a Korean noun."""

# The form after a consonant, and the form after a vowel.
_ALTERNATING = """
    은/는 이/가 을/를 과/와 으로/로 이나/나 이란/란 이라/라 이며/며 이랑/랑 이든/든 이었/였 이에요/예요
"""
_FIRST = "의 에 에서 에게 한테 께 께서 도 만 부터 까지 보다 처럼 마다 조차 밖에 뿐"
_SECOND = "는 은 도 만 의 서 써 부터 고"  # that may follow another
_VERBAL = """
    이다 입니다 입니까 이고 이면 인 인데 일 임 이므로 이지만 이라는 이라면 이었다 였다 이었습니다
    였습니다 하다 한다 합니다 하는 한 할 함 하고 하며 하면 하여 해 해서 해야 해요 하기 하게
    하지 하려면 하도록 하거나 하십시오 하세요 했다 했습니다 했어요 되다 된다 됩니다 되는 된 될
    되고 되면 되어 되지 되었다 되었습니다
"""
_PAIRS = [tuple(pair.split("/")) for pair in _ALTERNATING.split()]
_PARTICLES = [*_FIRST.split(), *(form for pair in _PAIRS for form in pair)]
_ENDINGS = {first + second for first in _PARTICLES for second in ("", *_SECOND.split())} | {*_VERBAL.split()}
ENDINGS = frozenset({*_ENDINGS, "들", *("들" + ending for ending in _ENDINGS)})
LONGEST = max(map(len, ENDINGS))
FIRST_SYLLABLE, FINALS, RIEUL = 0xAC00, 28, 8


def split(word: str) -> list[tuple[str, str]]:
    """The longest ending first."""
    return [
        (word[:i], word[i:]) for i in range(max(len(word) - LONGEST, 1), len(word)) if word[i:] in ENDINGS
    ]


def attach(stem: str, ending: str) -> str:
    if not "가" <= stem[-1:] <= "힣":
        return stem + ending
    final = (ord(stem[-1]) - FIRST_SYLLABLE) % FINALS
    for closed, opened in _PAIRS:
        for form in (closed, opened):
            # 이 also starts the forms of 이다, which any noun takes as they are.
            if ending == form or (ending.startswith(form) and form in ("으로", "로", "과", "와")):
                is_open = not final or (final == RIEUL and opened == "로")
                return stem + (opened if is_open else closed) + ending.removeprefix(form)
    return stem + ending
