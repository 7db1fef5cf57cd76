import bz2
import gzip
import lzma

import pytest

import simsearch
from simsearch.errors import FileError
from simsearch.files import textfiles

PACKERS = [gzip.compress, lzma.compress, bz2.compress]


@pytest.mark.parametrize("pack", [bytes, *PACKERS])
def test_compression_is_told_by_content_and_line_ends_are_unified(tmp_path, pack):
    path = tmp_path / "list"
    path.write_bytes(pack("\ufeffcafé\r\n단어\rBZh\n".encode()))
    assert textfiles.read_text(path) == "café\n단어\nBZh\n"


@pytest.mark.parametrize("pack", PACKERS)
@pytest.mark.parametrize("damage", [lambda data: data[:-6], lambda data: data[:30] + bytes(20) + data[50:]])
def test_a_damaged_archive_is_an_error_and_no_shorter_text(tmp_path, pack, damage):
    path = tmp_path / "list"
    path.write_bytes(damage(pack(str(list(range(500))).encode())))
    with pytest.raises(FileError, match="list: cannot be read"):
        textfiles.read_text(path)


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("latin-1", "line 2: byte 0xE9 is not UTF-8"), ("utf-16", "line 1: .*UTF-16"), ("utf-16-le", "UTF-16")],
)
def test_another_encoding_is_named(tmp_path, encoding, message):
    path = tmp_path / "list"
    path.write_bytes("tea\ncafé\n".encode(encoding))
    with pytest.raises(FileError, match=message):
        textfiles.read_text(path)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit_applies_after_decompression(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(textfiles, "MAX_BYTES", 1000)
    path = tmp_path / "list"
    path.write_bytes(pack(b"a" * 1001))
    with pytest.raises(FileError, match="limit of 1,000 bytes"):
        textfiles.read_text(path)


def test_what_is_no_file_is_an_error(tmp_path):
    for path in (tmp_path / "missing", tmp_path, 3, None):
        with pytest.raises(simsearch.Error):
            textfiles.read_text(path)
