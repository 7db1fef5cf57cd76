"""Runs the command in this process, beside a draft with two typos. PYTEST_DONT_REWRITE"""

import io
import sys

import pytest

from simsearch.cli import main

DRAFT = b"\xef\xbb\xbfWe recieved it.\r\nAll is well in the caf\xe9.\r\nIt is definately here."
TYPO, RIGHT = b"We recieved it.\n", b"We received it.\n"


def fixed(data):
    return data.replace(b"recieved", b"received").replace(b"definately", b"definitely")


@pytest.fixture
def run(capsysbinary, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "draft.txt").write_bytes(DRAFT)

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        status = main(list(map(str, args)))
        out, err = capsysbinary.readouterr()
        return status, out, err.decode()

    return run
