"""What counts as a token, for training and checking alike. The loop itself is ext/text/tokenizer.pxi.

A token is a word (each part of a hyphenated compound is one), one of a few punctuation marks, or a
placeholder: `<num>`, `<unk>` for code, identifiers and addresses, `</s>` for the end of a sentence,
and `<s>` for a break that may not be one, such as the end of a heading.
"""

from collections.abc import Iterable, Iterator

from simsearch._tokens import scan
from simsearch.languages.base import normal_form
from simsearch.text.blocks import BLOCK, Block, blocks, is_bare
from simsearch.text.markup import Markup

NO_MARKUP = Markup()
BREAKS = ("<s>", "</s>")
FORM, START, END, FLAGS = range(4)  # the numbers that `scan` gives for each token


def key_of(form: str) -> str:
    """The spelling under which a context model knows a token."""
    return form.lower() if form.isascii() else normal_form(form).lower()


def stand_in(key: str) -> str:
    """The token that takes the place of one outside the vocabulary."""
    return "<unk>'s" if key.endswith("'s") else "<unk>"


def tokens_of(text: str, syntax: str | None = None) -> list[tuple[int, int, str]]:
    """The start, end and spelling of each token."""
    return tokens_in([Block(text, 0, NO_MARKUP)] if is_bare(text, syntax) else blocks([text], syntax))


def tokens_in(pieces: Iterable[Block]) -> list[tuple[int, int, str]]:
    forms: list[str] = []
    rows = scan(pieces, (), {}, forms)
    return list(zip(rows[START::4], rows[END::4], map(forms.__getitem__, rows[FORM::4]), strict=True))


def words_of(text: str, syntax: str | None = None) -> list[tuple[int, int, str]]:
    """The same for each word that a checker would look at."""
    return [token for token in tokens_of(text, syntax) if token[2][0].isalpha()]


def batches(texts: Iterable[str]) -> Iterator[list[Block]]:
    """The blocks of many texts, gathered into lists of about one block's size."""
    batch: list[Block] = []
    size = 0
    for text in texts:
        for block in (Block(text, 0, NO_MARKUP),) if is_bare(text, None) else blocks([text]):
            batch.append(block)
            size += len(block.text) + 1
            if size >= BLOCK // 2:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch
