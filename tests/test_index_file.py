import errno
import os
import pickle
import random

import jellyfish
import pytest

import simsearch
from simsearch import Suggester
from simsearch.files import storage
from simsearch.index import identity

WORDS = {"queen": 50, "Queen": 5, "keen": 20, "shit": 9, "knight": 3, "café": 1}


@pytest.fixture
def path(tmp_path):
    simsearch.build(WORDS).with_words(["kubectl"]).save(tmp_path / "words.simsearch")
    return tmp_path / "words.simsearch"


def backwards(word):
    return word[::-1].upper()


def test_a_saved_index_opens_whole(path):
    fresh, loaded = simsearch.build(WORDS).with_words(["kubectl"]), simsearch.load(path)
    assert sorted(loaded) == sorted([*WORDS, "kubectl"])
    assert loaded.suggest_many(["kween", "kubctl"]) == fresh.suggest_many(["kween", "kubctl"])
    before = path.read_bytes()
    loaded.save(path)
    assert path.read_bytes() == before and "queen" in loaded


def test_truncated_and_changed_files_are_refused(path):
    data, rng = path.read_bytes(), random.Random(0)
    for at in [*range(48), *rng.sample(range(len(data)), 30), len(data) - 1]:
        for broken in (data[:at], data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]):
            path.write_bytes(broken)
            with pytest.raises(simsearch.FileError, match="words.simsearch"):
                simsearch.load(path)


def test_other_files_are_refused(path, tmp_path):
    path.write_text("queen\nkeen\n" * 20)
    with pytest.raises(simsearch.FileError, match="not a simsearch index"):
        simsearch.load(path)
    storage.write(path, storage.pack("ranker", {}, {}))
    with pytest.raises(simsearch.FileError, match="found kind 'ranker'"):
        simsearch.load(path)
    for missing in (tmp_path, tmp_path / "nothing", "xx"):
        with pytest.raises(simsearch.FileError):
            simsearch.load(missing)


def test_a_later_version_says_to_upgrade(path):
    data = bytearray(path.read_bytes())
    data[12] += 1
    with pytest.raises(simsearch.FileError, match="version 2.*upgrade"):
        Suggester.from_bytes(bytes(data))


def test_damage_with_a_right_checksum_is_harmless(path, vectors):
    contents, rng, opened = storage.read(path, "index"), random.Random(1), 0
    for name in [name for name in contents.sections if name not in ("ranker", "added")] * 12:
        section = bytearray(contents.sections[name])
        for _ in range(rng.choice([1, 4, 40])):
            section[rng.randrange(min(len(section), rng.choice([64, 10**6])))] = rng.choice(
                [0, 1, 63, 128, 255]
            )
        try:
            suggester = Suggester.from_bytes(
                storage.pack("index", contents.meta, contents.sections | {name: section})
            )
        except simsearch.Error:
            continue
        opened += 1
        assert all(len(found) <= 10 for found in suggester.suggest_many(["kween", "queen", "x" * 200]))
    assert opened


@pytest.mark.parametrize("field", ["size", "offered", "language", "encoder"])
@pytest.mark.parametrize("value", [-1, 10**12, "x", [], {}])
def test_a_bad_header_field_is_an_error(path, field, value):
    contents = storage.read(path, "index")
    with pytest.raises(simsearch.FileError, match="damaged"):
        Suggester.from_bytes(storage.pack("index", contents.meta | {field: value}, contents.sections))


def test_a_full_disk_leaves_the_old_file_whole(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(simsearch.FileError, match="No space"):
        simsearch.build(["other"]).save(path)
    assert path.read_bytes() == before and os.listdir(path.parent) == [path.name]


def test_changed_codes_are_made_again(tmp_path, monkeypatch):
    simsearch.build(WORDS, encoder="nysiis").with_words(["kubectl"]).save(tmp_path / "index")
    monkeypatch.setattr(jellyfish, "nysiis", backwards)
    expected = simsearch.build(WORDS, encoder="nysiis").with_words(["kubectl"])
    loaded = simsearch.load(tmp_path / "index")
    assert sorted(loaded) == sorted(expected)
    assert loaded.suggest_many(["kween", "kubctl", "shitt"]) == expected.suggest_many(
        ["kween", "kubctl", "shitt"]
    )


def test_another_release_of_the_encoder_is_not_trusted(path, monkeypatch):
    monkeypatch.setattr(identity, "release", lambda encoder: "99.0")
    assert simsearch.load(path).engine.index.meta["encoder"]["release"] == "99.0"


def test_your_own_encoder(path):
    mine = simsearch.build(WORDS, encoder=backwards)
    assert mine.explain("kween", "queen", simsearch.Product(s=1)).sound == pytest.approx(4 / 6)
    mine.save(path)
    with pytest.raises(simsearch.FileError, match="your own phonetic encoder"):
        simsearch.load(path)
    assert simsearch.load(path, backwards).suggest("kween") == mine.suggest("kween")
    assert pickle.loads(pickle.dumps(mine)).suggest("kween") == mine.suggest("kween")


def test_english_loads_where_nothing_can_be_written(command, tmp_path):
    (tmp_path / "file").touch()
    assert command("suggest", "teh", "-k", 1, SIMSEARCH_HOME=str(tmp_path / "file" / "x"))[:2] == (
        0,
        "teh: the\n",
    )


def test_a_damaged_cache_is_rebuilt(command, tmp_path):
    home = str(tmp_path / "home")
    command("suggest", "teh", SIMSEARCH_HOME=home)
    whole = {cached: cached.read_bytes() for cached in (tmp_path / "home").iterdir()}
    assert len(whole) == 2  # the index, and the table of frequencies
    for cached, data in whole.items():
        cached.write_bytes(data[:5000])
    assert command("suggest", "teh", "-k", 1, SIMSEARCH_HOME=home)[1] == "teh: the\n"
    assert {cached: cached.read_bytes() for cached in whole} == whole
