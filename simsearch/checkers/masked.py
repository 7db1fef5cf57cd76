"""A masked language model gives a second opinion on the sites that a noisy channel finds doubtful.

It weighs only that channel's options, which come from the lexicon. A small network joins the two
opinions; lexicons/masked_confidence.py fits it.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from simsearch._checking import REAL_WORDS, Channel, Weights
from simsearch.checkers import cloze
from simsearch.checkers.confidence import Network, default_calibration
from simsearch.checkers.finding import Finding
from simsearch.checkers.passage import Passage
from simsearch.checkers.supplies import Supplies, require_context
from simsearch.checkers.weighing import LIKENESS, Evidence, as_chances, confidences, probabilities
from simsearch.errors import InputError
from simsearch.loading import DEFAULT
from simsearch.ngrams.tables import Array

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


FROM_PASS = ["typed.frequency", "candidate.frequency", *LIKENESS, "candidate.joins", "candidate.two_words"]
FROM_PASS += ["typed.capital", "typed.nearby", "candidate.nothing"]


def screen(network: Network | None) -> Channel:
    """The trigram with a wider net. Its own limits would hide a quarter of the errors from the model."""
    return Channel("masked", REAL_WORDS, network, least_gain=LEAST_GAIN, lenience=LENIENCE)


class Masked:
    """Real-word errors: the trigram's suspicious sites, rescored."""

    name = "masked"

    def __init__(self, channel: Channel, model: cloze.Cloze, network: Network, foreign: bool) -> None:
        self.channel, self.model, self.weights = channel, model, Weights(network, False)
        self.threshold = network.threshold
        self.foreign = foreign  # whether the model may be used for other languages than the default model's

    def reranking(self, nonword: Channel) -> Reranked:
        network = default_calibration(SHIPPED).networks["nonword"]._replace(threshold=nonword.threshold)
        return Reranked(nonword, self.model, network, self.foreign)

    def find(self, passage: Passage, threshold: float) -> list[Finding]:
        if passage.suggester.language not in (DEFAULT, None) and not self.foreign:
            raise InputError('the default masked model knows only English: choose one with "masked:MODEL"')
        evidence = self.evidence(passage)
        chances, rows = as_chances(passage.chances()), evidence.rows
        if len(rows):
            second = probabilities(self.weights, evidence.features, evidence.groups)
            chances[rows] = self.revised(chances[rows], second, evidence.groups)
        return passage.findings(chances, threshold)

    def doubtful(self, first: Array, groups: Array) -> Array:
        """Which groups to rescore, given the channel's probabilities."""
        return confidences(first, groups) >= SUSPICIOUS

    def revised(self, first: Array, second: Array, groups: Array) -> Array:
        """The probabilities to report, given the channel's and those that weigh the model too."""
        return second

    def evidence(self, passage: Passage) -> Evidence:
        """The options of the doubtful groups. After changing their features, fit again."""
        options = Evidence.listed(passage, self.channel, FROM_PASS)
        first = as_chances(passage.chances())
        options = options.take(self.doubtful(first, options.groups)[options.groups])
        if not len(options.rows):
            return options
        first = first[options.rows]
        doubt = confidences(first, options.groups)[options.groups]
        (typed, meant), sizes, context = self._scores(passage, options, first[:, 0] / doubt)
        both = ~np.isnan(typed + meant)
        gain = np.where(both, meant - typed, 0)
        right = np.maximum(1 - doubt, 1e-5)
        columns = {
            "odds": np.log(np.maximum(first[:, 0], 1e-9) / right),
            "odds_of_none": np.log(np.maximum(first[:, 1], 1e-9) / right),
            "odds_of_error": np.log(doubt / right),
            "share": np.log(np.maximum(first[:, 0] / doubt, 1e-6)),
            "gain": gain,
            "small_gain": np.clip(gain, -4, 4),
            "both_scored": both,
        }
        for side, logs, size, seen in zip(("typed", "meant"), (typed, meant), sizes, context, strict=True):
            columns |= {f"{side}.unscored": np.isnan(logs), f"{side}.log": np.nan_to_num(logs, nan=RIVAL)}
            columns |= {f"{side}.two_pieces": size > 1, f"{side}.three_pieces": size > 2}
            columns["before" if side == "typed" else "after"] = np.log1p(seen)
        return options.with_features(columns | {name: options.column(name) for name in FROM_PASS})

    def _scores(self, passage: Passage, options: Evidence, shares: Array) -> tuple[Array, Array, Array]:
        """For what was typed and for each candidate, its log probability and pieces; and each gap's sides."""
        changes = list(map(passage.change, options.rows.tolist()))
        spans = [(start, end) for start, end, _ in changes]
        distinct = list(dict.fromkeys(spans))
        befores, afters = zip(*_contexts(passage, distinct), strict=True)
        found = self.model.gaps([before.rstrip() for before in befores], afters)
        gap_at = dict(zip(distinct, found, strict=True))
        # Many tokenizers make the space before a word part of it.
        space_at = {span: " " * before.endswith(" ") for span, before in zip(distinct, befores, strict=True)}
        gaps = [gap_at[span] for span in spans]
        typed = [passage.text[start:end] for start, end in spans]
        meant = [text for _, _, text in changes]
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

        real = np.array(
            [np.full(len(spans), self.name == "masked"), options.column("candidate.nothing") == 0]
        )
        score(real & ((sizes == 1) | [np.zeros(len(spans), bool), shares >= WORTHY_SHARE]))
        groups = options.groups
        rivalled = np.bincount(groups, logs[1] > RIVAL - 2 * (sizes[1] > 1))[groups] > 0
        score(real & (sizes > 1) & [rivalled, np.zeros(len(spans), bool)])
        return logs, sizes, np.array([list(map(len, gap)) for gap in gaps]).T


class Reranked(Masked):
    """The findings of "nonword", with the same confidence, and their suggestions in a better order."""

    name = "nonword"

    def doubtful(self, first: Array, groups: Array) -> Array:
        doubt = confidences(first, groups)
        settled = np.bincount(groups, first[:, 0] >= SETTLED * doubt[groups]) > 0
        doubtful: Array = (doubt >= SUSPICIOUS) & ~settled & (np.bincount(groups) > 1)
        return doubtful

    def revised(self, first: Array, second: Array, groups: Array) -> Array:
        before, after = (confidences(opinion, groups) for opinion in (first, second))
        scaled: Array = second * (before / after)[groups, None]
        return scaled


def _contexts(passage: Passage, spans: list[tuple[int, int]]) -> Iterator[tuple[str, str]]:
    """The text on each side of each span, within its paragraph and with likely typos mended."""
    mendings = passage.mendings()

    def read(start: int, end: int) -> str:
        pieces = []
        for first, last, word in mendings[bisect_left(mendings, (start,)) : bisect_left(mendings, (end,))]:
            if last <= end:
                pieces += [passage.text[start:first], word]
                start = last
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
    return Masked(screen(networks["screen"]), model, networks["masked"], source is not None)
