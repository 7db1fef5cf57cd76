"""The core against the slow versions in reference.py, on every instruction set."""

import random

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

import simsearch
from simsearch import Product, Suggester, _core
from simsearch.index.engine import clean
from simsearch.ranking import product
from simsearch.text.typos import REPLACE, edited

# Four letters make ties and near matches common. The last alphabet needs two bytes a symbol.
HANZI = "".join(map(chr, range(0x4E00, 0x4E00 + 400)))
SCRIPTS = [
    ("en", "aehs"),
    ("en", "tionph'"),
    ("de", "aäßsch"),
    ("ko", "가각나닭ㅋ"),
    (None, "абвé"),
    (None, "कखिी"),
]
PRODUCTS = st.builds(
    Product, *[st.integers(0, 3)] * 4, ngram_size=st.integers(2, 4), code_length=st.sampled_from([None, 1, 4])
)


@st.composite
def cases(draw, longest=9, most=25):
    language, alphabet = draw(st.sampled_from([*SCRIPTS, (None, HANZI[:2] + HANZI[-3:])]))
    words = (
        st.text(alphabet, min_size=1, max_size=longest).map(clean).filter(lambda w: any(map(str.isalpha, w)))
    )
    counts = draw(st.dictionaries(words, st.integers(0, 10**7), min_size=1, max_size=most))
    if HANZI[0] in alphabet:
        counts |= dict.fromkeys([HANZI[:200], HANZI[200:]], 1)
    suggester = simsearch.build(counts, language)
    if draw(st.booleans()):
        suggester = Suggester.from_bytes(bytes(suggester.to_bytes()))
    return suggester, draw(words) + draw(st.sampled_from(["", "", "z"]))


def assert_ranked(suggester, word, ranker, entries, k):
    scores = reference.ranking(suggester, word, ranker, entries) | ({word: 1} if word in suggester else {})
    found = suggester.suggest(word, k, ranker)
    assert [score for _, score in found] == pytest.approx(sorted(scores.values())[::-1][:k], rel=1e-4)
    assert [score for _, score in found] == pytest.approx([scores[text] for text, _ in found], rel=1e-4)
    ids = {text: -1 if text == word else number for number, text in enumerate(suggester)}
    assert found == sorted(found, key=lambda item: (-item.score, ids.get(item.word, len(ids))))


@given(cases(), PRODUCTS)
def test_each_factor_of_the_product(vectors, case, ranker):
    suggester, word = case
    for entry in suggester:
        expected = reference.similarities(suggester, word, entry, ranker)
        assert suggester.explain(word, entry, ranker)[1:] == pytest.approx([*expected, 1], rel=1e-5)


@given(cases(), PRODUCTS | st.none(), st.integers(1, 30))
def test_the_whole_ranking(vectors, case, ranker, k):
    suggester, word = case
    assert_ranked(suggester, word, ranker, suggester, k)


@pytest.mark.parametrize("length", [15, 16, 17, 63, 64, 65, 199, 200])
def test_long_words_on_both_sides_of_each_switch(vectors, length):
    rng = random.Random(length)
    word = "".join(rng.choices("aeirstln", k=length))
    near = [word[:i] + "x" + word[i + 1 + i % 2 :] for i in (0, 7, length - 1)]
    suggester = simsearch.build([*near, word[::-1], "tin"])
    for ranker in (None, Product(ngram_size=3)):
        assert_ranked(suggester, word, ranker, suggester, 10)


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.sampled_from([511, 513, 3000, 9000]), st.sampled_from([1, 3, 12, 40, 256]))
def test_the_shortlist_is_the_best_words_in_the_best_blocks(vectors, seed, size, blocks):
    rng = random.Random(seed)

    def word():
        return "".join(rng.choices("aeikmst", k=rng.randint(2, 12)))

    counts = {}
    while len(counts) < size:
        counts[word()] = int(10 ** rng.uniform(0, 7))
    suggester, query = simsearch.build(counts), word()
    engine = suggester.engine
    model = engine.model._replace(shortlist=engine.model.shortlist | {"sizes": [64, 64], "blocks": blocks})
    fitted, plain = model.design().schemes
    for ranker, expected in [
        (model.ranker(), (fitted, 64, blocks)),
        (product.ranker(Product()), (plain, product.SHORTLIST["sizes"][0], product.SHORTLIST["blocks"])),
    ]:
        found = memoryview(_core.shortlist(engine.searcher, ranker, engine.query(query))).cast("I")
        assert found.tolist() == reference.shortlist(suggester, query, *expected)


@pytest.mark.parametrize("ranker", [None, Product()])
def test_a_ranking_is_of_the_whole_shortlist(vectors, en, ranker):
    compiled = product.ranker(ranker) if ranker else en.engine.ranker
    for word in ("teh", "kween", "definately"):
        ids = memoryview(_core.shortlist(en.engine.searcher, compiled, en.engine.query(word))).cast("I")
        assert_ranked(en, word, ranker, map(en.word, ids), 20)


def test_a_lexicon_that_offers_nothing(vectors, tmp_path):
    (tmp_path / "own.aff").write_text("NOSUGGEST !\n")
    (tmp_path / "own.dic").write_text("1\nword/!\n")
    suggester = simsearch.build(tmp_path / "own.dic")
    assert "word" in suggester
    assert suggester.suggest("wrod") == suggester.suggest("wrod", ranker="product") == []


def test_pruning_still_finds_long_rare_words_one_edit_away(en):
    rng = random.Random(0)
    rare = rng.sample(
        [word for word in en if word.isalpha() and len(word) > 7 and en.frequency(word) < 2], 500
    )
    lists = en.suggest_many([word[:4] + rng.choice("aeiostn") + word[5:] for word in rare])
    assert sum(word in dict(found) for word, found in zip(rare, lists, strict=True)) > 0.97 * len(rare)


def test_pruning_loses_few_rare_words_that_are_one_slip_away(en):
    rng, model = random.Random(0), en.engine.model
    rare = rng.sample(sorted(word for word in en if word.islower() and en.frequency(word) < 2), 3000)
    places = [rng.randrange(len(word)) for word in rare]
    typed = [word[:i] + rng.choice("aeiostn") + word[i + 1 :] for word, i in zip(rare, places, strict=True)]
    unpruned = Suggester(en.engine.with_model(model._replace(shortlist=model.shortlist | {"blocks": 10**6})))

    def hits(suggester):
        return sum(
            word in dict(found) for word, found in zip(rare, suggester.suggest_many(typed), strict=True)
        )

    assert hits(en) > 0.98 * hits(unpruned) > 0.9 * len(rare)


@pytest.fixture(scope="module")
def large(en):
    """A lexicon with crowds and merged rows, and one slip in each of some of its words."""
    rng, plain = random.Random(0), [word for word in en if word.islower() and word.isalpha()]
    words = [a[:6] + b[-5:] for a, b in zip(*(rng.choices(plain, k=1_400_000) for _ in "ab"), strict=True)]
    slips = {edited(word, rng.randrange(len(word)), REPLACE, "e"): word for word in words[:1000]}
    return simsearch.build(words + plain).to_bytes(), slips


def test_three_levels_lose_little_on_any_instruction_set(large, monkeypatch):
    (saved, slips), lists = large, []
    for path in _core.PATHS:
        monkeypatch.setenv("SIMSEARCH_VECTORS", path)
        suggester = Suggester.from_bytes(saved)
        lists.append(suggester.suggest_many(slips))
    assert all(found == lists[0] for found in lists)
    engine = suggester.engine
    assert "crowds.rows" in engine.index.sections
    assert [found[0].word for found in suggester.suggest_many(["teh", "recieve"])] == ["the", "receive"]
    model = engine.model._replace(shortlist=engine.model.shortlist | {"blocks": 10**6})
    pruned, whole = (
        sum(word in dict(found) for word, found in zip(slips.values(), own, strict=True))
        for own in (lists[0], Suggester(engine.with_model(model)).suggest_many(slips))
    )
    assert pruned > 0.95 * whole > 0.9 * len(slips)


def test_thousands_of_ties_go_to_the_lowest_ids(vectors):
    suggester = simsearch.build([f"ab{HANZI[i // 100]}{HANZI[100 + i % 100]}" for i in range(9000)], None)
    found = suggester.suggest("abzz", 20, Product(1, 0, 1, 0))
    assert [text for text, _ in found] == list(suggester)[:20]


def test_every_instruction_set_gives_identical_lists(en, monkeypatch):
    rng = random.Random(0)
    words = [word[:2] + rng.choice("aeklo") + word[3:] for word in rng.sample(list(en), 500)] + ["ab" * 100]
    lists = []
    for path in _core.PATHS:
        monkeypatch.setenv("SIMSEARCH_VECTORS", path)
        assert simsearch.vector_path() == path
        suggester = Suggester.from_bytes(en.to_bytes())
        lists.append([suggester.suggest_many(words, 20, ranker) for ranker in ("default", "product")])
    assert all(found == lists[0] for found in lists)


def test_an_unknown_instruction_set_is_refused(monkeypatch):
    monkeypatch.setenv("SIMSEARCH_VECTORS", "mmx")
    with pytest.raises(simsearch.Error, match="runs only portable"):
        simsearch.build(["word"])
