"""What people call the columns of word lists and pair files. A file in any language may use any of them."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.casefold().split())


WORD = _names("""
    word words term terms token tokens entry name names lemma form headword keyword query text unigram product
    title wort wörter wortform begriff mot mots palabra parola palavra woord слово 단어 표제어 어휘 词 単語
""")
COUNT = _names("""
    count counts freq frequency frequencies occurrences weight n total hits anzahl häufigkeit frequenz
    fréquence frecuencia frequenza frequência frequentie частота 빈도 빈도수 词频 頻度
""")
NOT_COUNT = _names("id rank ranking position index no nr number year code rang platz 순위 번호")
TOTAL = _names("total sum summe gesamt 합계")  # in a last row that sums the others

WRONG = _names("""
    wrong misspelling misspellings misspelled misspelt typo typos typed error errors mistake mistakes
    incorrect bad noisy corrupted falsch fehler faute erreur incorrecto errato fout ошибка 오류 오타
""")
RIGHT = _names("""
    right correct correction corrections corrected expected target answer intended meant gold good clean fix
    fixed suggestion replacement richtig korrekt korrektur corrigé correcto corretto goed правильно 정답 교정
""")
# "original" is the misspelling beside "corrected", and the right word beside "misspelled".
EITHER = _names("original source input output query word text spelling wort 단어 원문")
