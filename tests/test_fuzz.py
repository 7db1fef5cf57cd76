"""The fuzzers' seeds, and each input that once made a parser fail."""

import copy
import sys
from pathlib import Path

import pytest

import simsearch
from simsearch.files import storage

sys.path.insert(0, str(Path(__file__).parent / "fuzz"))

import damage  # noqa: E402
import targets  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@pytest.mark.parametrize("name", [name for name in targets.TARGETS if name != "container"])
def test_the_seeds_reach_past_the_parser(name, folder):
    if name == "server":
        pytest.importorskip("pygls")
    accepted = [targets.attempt(name, seed, folder) for seed in targets.SEEDS[name]]
    assert accepted[0] if b"" in targets.SEEDS[name] else all(accepted)


@pytest.mark.parametrize("name", ["index", "ranker", "model", "checker"])
def test_any_value_in_any_header_field(name, folder):
    if name == "checker":
        meta = targets.saved_checker(folder).meta
    else:
        meta = targets.saved("context model" if name == "model" else name).meta
    outcomes = {targets.attempt(name, variant, folder) for variant in damage.variants(meta)}
    assert False in outcomes and targets.attempt(name, meta, folder)


def test_a_network_for_other_features_is_refused(folder):
    meta = copy.deepcopy(targets.saved_checker(folder).meta)
    for network in meta["calibration"]["networks"].values():
        del network["hidden"][0], network["direct"][0]
    assert not targets.attempt("checker", meta, folder)


def test_ngrams_outside_every_range_are_refused(folder):
    contents = targets.saved("context model")
    firsts = bytes([1, 0, 0, 0]) * (len(contents.sections["firsts"]) // 4)
    data = storage.pack("context model", contents.meta, contents.sections | {"firsts": firsts})
    with pytest.raises(simsearch.FileError, match="damaged"):
        simsearch.ContextModel.from_bytes(data).write_arpa(folder / "model.arpa")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("hunspell", b"SET unicode_escape" + targets.APART + rb"\ud800"),
        ("pipe", b"personal_ws-1.1 en 0 idna\n" + targets.APART + b"*a\n#"),
    ],
)
def test_python_s_own_codecs_are_no_encodings(name, data, folder):
    assert not targets.attempt(name, data, folder)


def test_an_overlong_affix_is_refused_before_it_fills_memory(folder):
    data = b"SFX S Y 1\nSFX S 0 " + b"s" * 201 + targets.APART + b"cat/S"
    with pytest.raises(simsearch.FileError, match="line 2: .*limit of 200"):
        targets.hunspell(data, folder)
