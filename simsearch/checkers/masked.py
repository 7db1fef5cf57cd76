"""A masked language model gives a second opinion on the sites that a noisy channel finds doubtful.

It weighs only that channel's options, which come from the lexicon. A small network joins the two
opinions; lexicons/masked_confidence.py fits it.
"""

import re
from collections.abc import Iterator

import numpy as np

from simsearch.checkers import cloze
from simsearch.checkers.channel import NoisyChannel
from simsearch.checkers.confidence import Network, default_calibration
from simsearch.checkers.confusions import NOTHING
from simsearch.checkers.evidence import Options
from simsearch.checkers.finding import Finding
from simsearch.checkers.forms import LOWER, recase
from simsearch.checkers.passage import Passage
from simsearch.checkers.supplies import Supplies, require_context
from simsearch.checkers.trigram import GOOD_FIT, Trigram
from simsearch.errors import InputError
from simsearch.ngrams.tables import Array, runs

DEFAULT_MODEL = "FacebookAI/roberta-base"  # English only
SHIPPED = "en.masked.json"
# The trigram only screens here, so it lets through words that fit better, and confusions that fit worse.
LENIENCE, LEAST_GAIN = 6.0, -2.0  # nats
SUSPICIOUS = 0.006  # the channel's confidence from which a site is rescored
SETTLED = 0.995  # a non-word whose first suggestion has this share is not
# A word of several pieces costs two more queries. A candidate needs this share of the channel's belief,
# and the typed word needs a rival with this log probability.
WORTHY_SHARE, RIVAL = 0.1, -9.0
FLOOR = -25.0
REACH = 160  # characters on each side: more than the model reads

_BREAK = re.compile(r"\n\s*\n")


class Screen(Trigram):
    """The trigram with a wider net. Its own limits would hide a quarter of the errors from the model."""

    name = "masked"
    good_fit, least_gain = GOOD_FIT + LENIENCE, LEAST_GAIN


class Masked:
    """Real-word errors: the trigram's suspicious sites, rescored."""

    name = "masked"

    def __init__(self, channel: NoisyChannel, model: cloze.Cloze, network: Network, foreign: bool) -> None:
        self.channel, self.model, self.network = channel, model, network
        self.threshold = network.threshold
        self.foreign = foreign  # whether the model may be used for languages other than English

    def reranking(self, nonword: NoisyChannel) -> "Reranked":
        return Reranked(nonword, self.model, default_calibration(SHIPPED).networks["nonword"], self.foreign)

    def find(self, passage: Passage, threshold: float) -> Iterator[Finding]:
        if passage.suggester.language not in ("en", None) and not self.foreign:
            raise InputError('the default masked model knows only English: choose one with "masked:MODEL"')
        options = self.channel.options(passage)
        if not len(options.sites):
            return
        chances = self.channel.probabilities(passage, options)
        rows, evidence = self.evidence(passage, options, chances)
        if len(rows):
            sites = options.sites[rows]
            second = self.network.probabilities(evidence, sites)
            chances[rows] = self.revised(chances[rows], second, runs(sites)[1])
        yield from self.channel.findings(passage, options, chances, threshold)

    def doubtful(self, first: Array, groups: Array) -> Array:
        """Which sites to rescore, given the channel's probabilities."""
        return np.bincount(groups, first.sum(axis=1)) >= SUSPICIOUS

    def revised(self, first: Array, second: Array, groups: Array) -> Array:
        """The probabilities to report, given the channel's and those that weigh the model too."""
        return second

    def evidence(self, passage: Passage, options: Options, first: Array) -> tuple[Array, Array]:
        """The rows of the doubtful sites, and their features. After changing these, fit again."""
        groups = runs(options.sites)[1]
        rows = np.flatnonzero(self.doubtful(first, groups)[groups])
        if not len(rows):
            return rows, np.empty((0, 0))
        options, first = options.take(rows), first[rows]
        groups = runs(options.sites)[1]
        doubt = np.bincount(groups, first.sum(axis=1))[groups]
        (typed, meant), sizes, context = self._scores(passage, options, first[:, 0] / doubt)
        both = ~np.isnan(typed + meant)
        gain = np.where(both, meant - typed, 0)
        right = np.maximum(1 - doubt, 1e-5)
        entries, targets = passage.confusions.entries, passage.confusions.targets
        target = entries["target"][options.entries]
        frequencies = passage.column("frequency")[options.sites], targets["frequency"][target]
        columns = [
            *np.log(np.maximum(first.T, 1e-9) / right),
            np.log(doubt / right),
            np.log(np.maximum(first[:, 0] / doubt, 1e-6)),
            gain,
            np.clip(gain, -4, 4),
            both,
            *(np.isnan(logs) for logs in (typed, meant)),
            *(np.nan_to_num(logs, nan=RIVAL) for logs in (typed, meant)),
            *(size > least for size in sizes for least in (1, 2)),
            *frequencies,
            *entries["measures"][options.entries].T,
            *np.unpackbits(entries["relation"][options.entries][None], axis=0),
            options.widths > 1,
            targets["count"][target] > 1,
            passage.column("shape")[options.sites] != LOWER,
            passage.nearby(options.sites, passage.identities[options.sites]) > 1,
            *np.log1p(context),
        ]
        return rows, np.array(columns, np.float32).T

    def _scores(self, passage: Passage, options: Options, shares: Array) -> tuple[Array, Array, Array]:
        """For what was typed and for each candidate, its log probability and pieces; and each gap's sides."""
        spans = list(zip(*(column.tolist() for column in options.spans(passage)), strict=True))
        distinct = list(dict.fromkeys(spans))
        befores, afters = zip(*_contexts(passage, distinct), strict=True)
        found = self.model.gaps([before.rstrip() for before in befores], afters)
        gap_at = dict(zip(distinct, found, strict=True))
        # Many tokenizers make the space before a word part of it.
        space_at = {span: " " * before.endswith(" ") for span, before in zip(distinct, befores, strict=True)}
        gaps = [gap_at[span] for span in spans]
        typed = [passage.text[start:end] for start, end in spans]
        meant = options.replacements(passage, np.arange(len(spans)))
        spaces = [space_at[span] for span in spans]
        words = [
            self.model.pieces([space + _plain(text) for space, text in zip(spaces, texts, strict=True)])
            for texts in (typed, meant)
        ]
        sizes = np.array([list(map(len, side)) for side in words])
        logs = np.full(sizes.shape, np.nan)

        def score(wanted: Array) -> None:
            fillings = [(gaps[row], words[side][row]) for side, row in np.argwhere(wanted).tolist()]
            logs[wanted] = np.maximum(self.model.logs(fillings), FLOOR)

        real = np.array([np.full(len(spans), self.channel.kind == "real-word"), options.entries != NOTHING])
        score(real & ((sizes == 1) | [np.zeros(len(spans), bool), shares >= WORTHY_SHARE]))
        groups = runs(options.sites)[1]
        rivalled = np.bincount(groups, logs[1] > RIVAL - 2 * (sizes[1] > 1))[groups] > 0
        score(real & (sizes > 1) & [rivalled, np.zeros(len(spans), bool)])
        return logs, sizes, np.array([list(map(len, gap)) for gap in gaps]).T


class Reranked(Masked):
    """The findings of "nonword", with the same confidence, and their suggestions in a better order."""

    name = "nonword"

    def __init__(self, channel: NoisyChannel, model: cloze.Cloze, network: Network, foreign: bool) -> None:
        super().__init__(channel, model, network._replace(threshold=channel.threshold), foreign)

    def doubtful(self, first: Array, groups: Array) -> Array:
        doubt = np.bincount(groups, first.sum(axis=1))
        settled = np.bincount(groups, first[:, 0] >= SETTLED * doubt[groups]) > 0
        doubtful: Array = (doubt >= SUSPICIOUS) & ~settled & (np.bincount(groups) > 1)
        return doubtful

    def revised(self, first: Array, second: Array, groups: Array) -> Array:
        before, after = (np.bincount(groups, opinion.sum(axis=1)) for opinion in (first, second))
        scaled: Array = second * (before / after)[groups, None]
        return scaled


def _contexts(passage: Passage, spans: list[tuple[int, int]]) -> Iterator[tuple[str, str]]:
    """The text on each side of each span, within its paragraph and with likely typos mended."""
    mended = np.flatnonzero(passage.ids != passage.column("id"))
    starts, ends = passage.starts[mended], passage.ends[mended]

    def read(start: int, end: int) -> str:
        pieces = []
        for i in range(np.searchsorted(starts, start), np.searchsorted(ends, end, "right")):
            word = recase(passage.model.words[passage.ids[mended[i]]], passage.word(mended[i]))
            pieces += [passage.text[start : starts[i]], passage.word(mended[i]) if "<" in word else word]
            start = ends[i]
        return "".join([*pieces, passage.text[start:end]])

    for start, end in spans:
        before = _BREAK.split(read(max(start - REACH, 0), start))[-1]
        after = _BREAK.split(read(end, end + REACH))[0]
        yield _plain(before).lstrip("\ufeff "), _plain(after).rstrip()


def _plain(text: str) -> str:
    """Text that reads the same however it was wrapped, and whichever apostrophe it has."""
    return re.sub(r"\s+", " ", text).replace("’", "'")


def create(supplies: Supplies, source: str | None = None) -> Masked:
    require_context(supplies.model, Masked.name)
    networks = default_calibration(SHIPPED).networks
    model = cloze.load(source or DEFAULT_MODEL, supplies.may_download)
    return Masked(Screen(networks["screen"]), model, networks["masked"], source is not None)
