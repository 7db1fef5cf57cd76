"""How well words fill a gap in a text, according to a masked language model."""

import contextlib
import functools
import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from simsearch.errors import FileError, NotInstalledError
from simsearch.files.resources import require
from simsearch.ngrams.tables import Array

CONTEXT = 15  # word pieces on each side of a gap
MOST_PIECES = 8  # a longer word gets no score
BATCH = 512  # pieces in one call of the model

Pieces = tuple[int, ...]


class Gap(NamedTuple):
    before: Pieces
    after: Pieces


class _Query(NamedTuple):
    """An input to the model: a gap that holds some known pieces and then some masks."""

    gap: Gap
    known: Pieces
    masks: int


class Cloze:
    """A local model and its tokenizer. Threads take turns, since one call already uses every core."""

    def __init__(self, source: str) -> None:
        self._torch = torch = require("torch", "masked")
        self._tokenizer, model = _read(source, download=False)
        # Without the processor's own bfloat16 instructions, that type is slower than float32.
        native = torch.cpu.get_capabilities()
        fast = native.get("avx512_bf16") or native.get("amx_bf16")
        self._model = model.to(torch.bfloat16 if fast else torch.float32).eval()
        self._mask = self._tokenizer.mask_token_id
        frame = self._tokenizer(self._tokenizer.mask_token)["input_ids"]
        self._opening, self._closing = frame[: frame.index(self._mask)], frame[frame.index(self._mask) + 1 :]
        self._lock = threading.Lock()
        self._local = threading.local()
        # Scoring the whole vocabulary at every position would add half to the time.
        model.get_output_embeddings().register_forward_pre_hook(
            lambda _, inputs: inputs[0][self._local.masks]
        )

    def pieces(self, texts: Sequence[str]) -> list[Pieces]:
        if not texts:
            return []
        clean = [text.encode(errors="replace").decode() for text in texts]
        with self._lock:
            found = self._tokenizer(clean, add_special_tokens=False, split_special_tokens=True, verbose=False)
        return list(map(tuple, found["input_ids"]))

    def gaps(self, befores: Sequence[str], afters: Sequence[str]) -> list[Gap]:
        sides = zip(self.pieces(befores), self.pieces(afters), strict=True)
        return [Gap(before[-CONTEXT:], after[:CONTEXT]) for before, after in sides]

    def logs(self, fillings: Sequence[tuple[Gap, Pieces]]) -> Array:
        """The log probability of each word in its gap, or NaN if it cannot be scored.

        All the one-piece words of a gap share one query. A longer word takes two: its first piece with
        all of it masked, and the others given the first.
        """
        asked: dict[_Query, list[tuple[int, int, int]]] = {}
        logs = np.full(len(fillings), np.nan)
        for row, (gap, word) in enumerate(fillings):
            if not 0 < len(word) <= MOST_PIECES or self._tokenizer.unk_token_id in word:
                continue
            logs[row] = 0
            asked.setdefault(_Query(gap, (), len(word)), []).append((row, 0, word[0]))
            for place, piece in enumerate(word[1:]):
                asked.setdefault(_Query(gap, word[:1], len(word) - 1), []).append((row, place, piece))
        batches = list(self._batches(list(asked)))
        with self._lock, self._workers() as pool:
            for batch, rows in zip(batches, pool.map(self._predict, batches), strict=True):
                ends = np.cumsum([query.masks for query in batch])
                for query, answer in zip(batch, np.split(rows, ends[:-1]), strict=True):
                    for row, place, piece in asked[query]:
                        logs[row] += answer[place, piece]
        return logs

    @contextlib.contextmanager
    def _workers(self) -> Iterator[ThreadPoolExecutor]:
        """A core for each batch. Torch's own threads wait for each other, and crawl on a busy machine."""
        torch = self._torch

        def use_one_core() -> None:
            torch.get_num_threads()  # a thread's first call applies the process's setting
            torch.set_num_threads(1)

        cores = torch.get_num_threads()
        pool = ThreadPoolExecutor(cores, initializer=use_one_core)
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(cores)

    def _batches(self, queries: Sequence[_Query]) -> Iterator[list[_Query]]:
        """Queries of one length go together, so that none is padded."""
        by_length: dict[int, list[_Query]] = {}
        for query in queries:
            by_length.setdefault(len(self._ids(query)), []).append(query)
        for length, group in by_length.items():
            size = BATCH // length
            yield from (group[first : first + size] for first in range(0, len(group), size))

    def _ids(self, query: _Query) -> list[int]:
        (before, after), known, masks = query
        return [*self._opening, *before, *known, *[self._mask] * masks, *after, *self._closing]

    def _predict(self, batch: Sequence[_Query]) -> Array:
        """A row of log probabilities for each mask."""
        with self._torch.inference_mode():
            ids = self._torch.tensor(list(map(self._ids, batch)))
            self._local.masks = ids == self._mask
            logits = self._model(input_ids=ids).logits
            if logits.ndim == 3:  # some architectures bypass the hook
                logits = logits[self._local.masks]
            logs: Array = logits.float().log_softmax(-1).numpy()
        return logs


def load(source: str, may_download: bool = True) -> Cloze:
    """The model in a folder, or of that name on the Hugging Face hub. Checkers share it."""
    folder = os.path.expanduser(source)
    if os.path.isdir(folder):
        return _shared(os.path.abspath(folder))
    if os.path.exists(folder) or os.path.isabs(folder) or source.startswith("."):
        raise FileError(f"{source}: not a folder that holds a masked language model")
    try:
        return _shared(source)
    except FileError as error:
        if not may_download:
            raise NotInstalledError(
                f"this checker needs the masked model {source!r}, which this machine lacks, and opening "
                "a file downloads nothing. If you trust that model, fetch it by naming it once yourself: "
                "simsearch check --method masked:MODEL FILE"
            ) from error
    _read(source, download=True)
    return _shared(source)


_shared = functools.lru_cache(2)(Cloze)


def _read(source: str, download: bool) -> tuple[Any, Any]:
    transformers = require("transformers", "masked")
    options = {"local_files_only": not download, "trust_remote_code": False}
    try:
        with _quiet(transformers.logging, bars=download and os.isatty(2)):
            model, report = transformers.AutoModelForMaskedLM.from_pretrained(
                source, output_loading_info=True, **options
            )
            tokenizer = transformers.AutoTokenizer.from_pretrained(source, **options)
        # Transformers makes up what is missing: random weights, or a vocabulary of special tokens.
        if report["missing_keys"]:
            raise ValueError("it lacks the weights that predict masked words")
        if tokenizer.mask_token is None or not 0.5 < len(tokenizer) / model.config.vocab_size <= 1:
            raise ValueError("its tokenizer is missing or belongs to another model")
        return tokenizer, model
    except Exception as error:  # each file format and transport has errors of its own
        cause = str(error).strip().partition("\n")[0]
        raise FileError(f"{source}: cannot load a masked language model: {cause}") from error


@contextlib.contextmanager
def _quiet(logging: Any, bars: bool) -> Iterator[None]:
    """Hide the report on unused weights, and leave the user's settings as they were."""
    verbosity, hide = logging.get_verbosity(), logging.is_progress_bar_enabled() and not bars
    logging.set_verbosity_error()
    if hide:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if hide:
            logging.enable_progress_bar()
