"""The "cohesion" method and its measures."""

import pickle
import sys

import numpy as np
import pytest

import simsearch
from simsearch.checkers import relatedness
from simsearch.checkers.cohesion import Cohesion
from simsearch.checkers.relatedness import MEASURES, Esa, synsets
from simsearch.errors import FileError, InputError, NotInstalledError
from simsearch.evaluation.cohesion import calibrate
from simsearch.evaluation.samples import Sample
from simsearch.lexicon import wordnet

pytest.importorskip("scipy")
pytest.importorskip("Stemmer")

MUSIC = "The orchestra played a symphony, with flutes, cellos, a piano and a {} leading the melody."
FARM = "The farmer grows barley, oats, maize and {} and sells the grain and flour."
ARTICLES = ["Violins and cellos play a melody.", "A cello is in the orchestra.", "Wheat is a grain."]


@pytest.fixture(scope="module")
def database(private_home):
    try:
        return synsets.load_synsets()
    except NotInstalledError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def checker(database):
    return simsearch.Checker("en", ["cohesion"])


class Subjects:
    """A measure of the user's own, which knows one subject."""

    name = "subjects"
    crops = {"farmer", "barley", "oats", "maize", "wheat", "grain", "flour"}

    def compare(self, words, others):
        return np.outer([word in self.crops for word in words], [word in self.crops for word in others])


@pytest.mark.parametrize("name", MEASURES)
def test_related_words_score_higher(database, name):
    scores = relatedness.measure(name).compare(["doctors", "geese", "xqzt"], ["nurse", "duck", "xqzt"])
    assert scores[0, 0] > 2 * scores[1, 0] and scores[1, 1] > scores[0, 1]
    assert not scores[2].any() and not scores[:, 2].any()


@pytest.mark.parametrize("name", ["lin", "jiang-conrath"])
def test_taxonomic_measures_match_their_definitions(database, name):
    measure = relatedness.measure(name)
    words = ["bank", "river", "money", "run", "walked", "violin"]

    def above(word):
        return [(sense, set(database.ancestors[[sense]].indices)) for sense in measure.senses([word]).indices]

    def slow(first, second):
        content, best = measure.information, 0
        for a, over_a in first:
            for b, over_b in second:
                if over_a & over_b:
                    shared, both = max(content[list(over_a & over_b)]), content[a] + content[b]
                    best = max(best, 2 * shared / both if name == "lin" else 1 / (1 + both - 2 * shared))
        return best

    senses = list(map(above, words))
    expected = [[slow(first, second) for second in senses] for first in senses]
    assert np.allclose(measure.compare(words, words), expected, atol=1e-5)
    assert np.allclose(np.diagonal(expected), 1)


def test_a_malapropism_is_found_and_right_text_is_not(checker):
    text = FARM.format("wheal")
    [finding] = checker.check(text)
    assert (text[finding.start : finding.end], finding.suggestions[0]) == ("wheal", "wheat")
    assert (finding.kind, finding.method) == ("real-word", "cohesion")
    assert checker.check(FARM.format("wheat")) == checker.check(MUSIC.format("violin")) == []


@pytest.mark.parametrize("measure", [*MEASURES, Subjects()])
def test_the_subject_decides(database, measure):
    checker = simsearch.Checker("en", [Cohesion(measure)])

    def odds(text):
        [finding] = [found for found in checker.check(text.format("cheat"), 0) if found.text == "cheat"]
        return finding.confidence * finding.share * (finding.suggestions[0] == "wheat")

    assert odds(FARM) > 2 * odds(MUSIC)


def test_texts_in_one_batch_do_not_see_each_other(checker):
    texts = [FARM.format("wheal"), "", "the", "wheal", MUSIC.format("cheat") * 40, "12 `x` …"]
    for together, text in zip(checker.check_many(texts, 0.001), texts, strict=True):
        alone = checker.check(text, 0.001)
        assert [found[:3] for found in together] == [found[:3] for found in alone]
        assert [found.confidence for found in together] == pytest.approx([f.confidence for f in alone], 1e-3)


def test_the_cache_gives_the_same_wordnet(database, monkeypatch):
    monkeypatch.setattr(synsets, "_compile", None)
    cached = synsets._load.__wrapped__(wordnet.locate())
    assert cached.forms == database.forms and not (cached.concepts != database.concepts).nnz


def test_esa_over_articles(tmp_path):
    Esa.from_articles(iter(ARTICLES)).save(tmp_path / "own.esa")
    esa = Esa.load(tmp_path / "own.esa")
    same, related, unrelated = esa.compare(["cello"], ["cellos", "orchestra", "wheat"])[0]
    assert same == pytest.approx(1) and 0 < related < 1 and unrelated == 0

    checker = simsearch.Checker("en", [Cohesion(esa)])
    text = FARM.format("wheal")
    assert pickle.loads(pickle.dumps(checker)).check(text, 0) == checker.check(text, 0) != []
    (tmp_path / "cut.esa").write_bytes((tmp_path / "own.esa").read_bytes()[:-9])
    with pytest.raises(FileError):
        Esa.load(tmp_path / "cut.esa")


def test_calibrating_a_measure():
    clean = FARM.format("wheat")
    start = clean.index("wheat")
    spoiled = Sample.spoiled(clean, [(start, start + 5, "cheat")])
    method = calibrate(Subjects(), [spoiled, Sample(MUSIC.format("cheat"), [])] * 10)
    checker = simsearch.Checker("en", [method])
    assert [found.suggestions[0] for found in checker.check(spoiled.text)] == ["wheat"]
    assert checker.check(MUSIC.format("cheat")) == []


@pytest.mark.parametrize(
    "call",
    [
        lambda: Cohesion("resnik"),
        lambda: Cohesion(3),
        lambda: Esa.from_articles("one text"),
        lambda: Esa.from_articles([]),
        lambda: Esa.from_articles(["only one"]),
        lambda: Esa.from_articles(ARTICLES, "xx"),
        lambda: calibrate(Subjects(), []),
        lambda: simsearch.Checker("en", [Cohesion(Esa.from_articles(ARTICLES, "de"))]).check("A wheal."),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(InputError):
        call()


def test_what_is_missing_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(NotInstalledError, match="wordnet-base"):
        simsearch.Checker("en", ["cohesion"])
    (tmp_path / "index.noun").touch()
    with pytest.raises(FileError, match="data.noun"):
        simsearch.Checker("en", ["cohesion"])
    monkeypatch.setitem(sys.modules, "scipy.sparse", None)
    with pytest.raises(NotInstalledError, match=r"\[cohesion\]"):
        simsearch.Checker("en", ["cohesion"])
