"""Typists' real slips: the one-word fixes that authors committed to their documents."""

import hashlib
import json
from pathlib import Path

from rapidfuzz.distance import OSA

from simsearch.files.textfiles import read_text

TRAINING = range(5, 10)


def bucket(correction: str) -> int:
    """Pairs are split by their correction, so that no word is both fitted on and measured."""
    return int(hashlib.sha256(f"simsearch:{correction.lower()}".encode()).hexdigest(), 16) % 10


def slips(data: Path) -> list[tuple[str, str]]:
    """The distinct training pairs that are one edit apart. A slip that made another word counts too."""
    documents = map(json.loads, read_text(data / "text" / "en-docs.train.jsonl.xz").rstrip().split("\n"))
    pairs = {
        (document["text"][error["start"] : error["end"]].lower(), error["correction"].lower())
        for document in documents
        for error in document["errors"]
    }
    return sorted(pair for pair in pairs if bucket(pair[1]) in TRAINING and OSA.distance(*pair) == 1)
