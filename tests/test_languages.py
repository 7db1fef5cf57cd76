import sys
import unicodedata

import pytest

import simsearch
from simsearch.languages import encoders, generic, german, german_words, korean


def first(suggester, word):
    return suggester.suggest(word)[0].word


@pytest.mark.parametrize(
    ("word", "code"),
    [
        ("디지털", "ㄷ734"),
        ("디지탈", "ㄷ734"),
        ("파일", "ㅍ4"),
        ("화일", "ㅍ4"),
        ("알고리즘", "ㅇ41475"),
        ("컬러", "ㅋ4"),
        ("로봇", "ㄹ63"),
        ("깃털", "ㄱ34"),
        ("옷이", "ㅇ3"),
        ("메시지", "ㅁ77"),
        ("멧시지", "ㅁ77"),
        ("쇼핑", "ㅅ62"),
        ("ㅋㅋㅋ", "ㅋ"),
        ("", ""),
    ],
)
def test_kodex(word, code):
    assert korean.kodex(word) == korean.kodex(unicodedata.normalize("NFD", word)) == code


def test_korean_is_compared_by_jamo():
    ko = simsearch.build(["디지털", "메시지", "마사지", "초콜릿", "닭갈비", "값"], "ko")
    assert (first(ko, "메세지"), first(ko, "초코렛")) == ("메시지", "초콜릿")
    assert ko.suggest(unicodedata.normalize("NFD", "디지탈")) == ko.suggest("디지탈")
    assert unicodedata.normalize("NFD", "디지털") in ko
    assert (first(ko, "디지터ㄹ"), first(ko, "ㄷㅏㄺ갈비"), first(ko, "가ㅄ")) == ("디지털", "닭갈비", "값")


def test_a_final_ng_is_not_the_silent_letter():
    assert korean.letters("잉어") == korean.letters("이ㅇ어") == "ㅇㅣㆁㅇㅓ"


def test_unknown_korean_words_that_look_borrowed_count_as_commoner():
    native, borrowed, known = "횡설수설하다", "프로토플라스트", "사람"
    ko = simsearch.build([native, borrowed, known], "ko")
    assert ko.frequency(native) < ko.frequency(borrowed) < 3 < ko.frequency(known)


@pytest.mark.parametrize("least", [0, 1])
def test_a_guessed_frequency_never_overrules_counts(least):
    native, borrowed, counted = "횡설수설하다", "프로토플라스트", "괄목상대하다"
    ko = simsearch.build({native: least, borrowed: least, counted: 20, "사람": 10**9}, "ko")
    assert ko.frequency(native) < ko.frequency(borrowed) < ko.frequency(counted)


def test_every_modern_jamo_becomes_the_letters_of_syllables():
    letters = set(korean.jamo("".join(map(chr, range(0x3131, 0x3164)))))
    assert letters == set(korean.INITIALS + korean.VOWELS)


@pytest.mark.parametrize(
    ("word", "code"),
    [
        ("müller-lüdenscheidt", "65752682"),
        ("wikipedia", "3412"),
        ("breschnew", "17863"),
        ("meier", "67"),
        ("mayr", "67"),
        ("philipp", "351"),
        ("christ", "4782"),
        ("axt", "0482"),
        ("celle", "85"),
        ("straße", "8278"),
    ],
)
def test_cologne_phonetics(word, code):
    assert german.cologne(word) == code


@pytest.fixture(scope="module")
def de():
    nouns = (
        "Straße Mädchen Größe Gruß Haus Tür Schlüssel Zeitung Artikel Schule Hof Kind Garten Fett Maße Masse"
    )
    return simsearch.build(
        [*nouns.split(), "schön", "schon", "über", "frei", "haltig", "waschen", "Raum"], "de"
    )


def test_umlauts_and_noun_capitals(de):
    typed = ["strasse", "Maedchen", "groesse", "uber", "schoen", "haus", "STRASE"]
    assert [first(de, word) for word in typed] == [
        "Straße",
        "Mädchen",
        "Größe",
        "über",
        "schön",
        "Haus",
        "STRASSE",
    ]
    assert "STRASSE" in de and "Strasse" not in de and "SCHLÜSSEL" in de and "haus" not in de
    assert [word for word, _ in de.suggest("MASE")].count("MASSE") == 1
    assert len(dict(de.suggest("MASE", 2))) == len(de.suggest_many(["MASE"], 2)[0]) == 2


def test_german_compounds(de):
    for word in [
        "Haustür",
        "Haustürschlüssel",
        "Zeitungsartikel",
        "Schulhof",
        "Kindergarten",
        "Waschraum",
        "fetthaltig",
    ]:
        assert word in de and first(de, word) == word
    for word in ["haustür", "Haustur", "Zeitungartikel", "HausTür", "Hausschon"]:
        assert word not in de


def test_accents_cost_little():
    fr = simsearch.build(
        ["émission", "mission", "omission", "élève", "enlève", "œuvre", "ouvre", "aouvre"], None
    )
    assert (first(fr, "emission"), first(fr, "eleve"), first(fr, "Oeuvre")) == ("émission", "élève", "Œuvre")
    assert first(simsearch.build({"télé": 10, "telle": 300}, None), "tele") == "télé"
    assert fr.suggest("e\u0301mision") == fr.suggest("émision")


def test_marks_stay_with_their_letter():
    assert len(generic.marked("किताब")) == 3 and len(generic.marked("q\u0301q")) == 2
    hindi = simsearch.build(["किताब", "कबाब", "हिसाब"], None)
    assert first(hindi, "कीताब") == "किताब"


def test_names_with_digits_hyphens_and_spaces():
    names = simsearch.build(["Boeing 747", "Boeing 737", "Stratford-upon-Avon", "New York", "Newark"], None)
    assert first(names, "boing 747") == "Boeing 747"
    assert first(names, "stratford upon avon") == "Stratford-upon-Avon"
    assert first(names, "new yrok") == "New York"


def test_a_large_alphabet():
    filler = [chr(0x4E00 + i) + chr(0x4E01 + 2 * i) + chr(0x9000 - i) for i in range(8000)]
    zh = simsearch.build([*filler, "中华人民共和国", "图书馆"], None)
    assert (first(zh, "中华人名共和国"), first(zh, "图书官")) == ("中华人民共和国", "图书馆")


@pytest.mark.parametrize(
    "name", [*encoders.JELLYFISH, "cologne", *(f"pyphonetics.{n}" for n in encoders.PYPHONETICS)]
)
def test_other_encoders(name):
    if name.startswith("pyphonetics"):
        pytest.importorskip("pyphonetics")
    built = simsearch.build(["robert", "don't", "汉字", "h", "a"], encoder=name)
    assert first(simsearch.Suggester.from_bytes(built.to_bytes()), "robbert") == "robert"
    assert built.explain("robbert", "robert", "product").sound == 1


def test_unknown_names_are_refused():
    with pytest.raises(simsearch.Error, match="unknown language 'french'.*None"):
        simsearch.build(["a"], "french")
    with pytest.raises(simsearch.Error, match="unknown encoder"):
        simsearch.build(["a"], encoder="os.system")
    with pytest.raises(simsearch.Error, match="must return a str"):
        simsearch.build(["a"], encoder=len)


def test_installing_a_language(monkeypatch, tmp_path):
    monkeypatch.setenv("SIMSEARCH_HOME", str(tmp_path / "new"))
    with pytest.raises(simsearch.NotInstalledError, match="simsearch install de"):
        simsearch.load("de")
    (tmp_path / "ngerman").write_text("Straße\n", "utf-8")
    monkeypatch.setattr(german_words, "LIST", tmp_path / "ngerman")
    monkeypatch.setitem(sys.modules, "hunspell", None)  # the word list is enough
    simsearch.install("de")
    assert first(simsearch.load("de"), "strasse") == "Straße"
