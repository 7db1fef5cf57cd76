"""Real-word errors by lexical cohesion (Hirst and Budanitsky, 2005).

A word is suspect when it is unrelated to its context and a near spelling is related. Word order plays no
part. Where the paper has a threshold on relatedness, a small network weighs the evidence.
"""

import numpy as np

from simsearch._checking import EVERY_RIVAL, Channel, Weights
from simsearch.checkers import relatedness
from simsearch.checkers.confidence import Network, default_calibration
from simsearch.checkers.finding import Finding
from simsearch.checkers.passage import Passage
from simsearch.checkers.supplies import Supplies, require_context
from simsearch.checkers.ties import SHORTEST, TIES, Ties
from simsearch.checkers.weighing import LIKENESS, Evidence, probabilities
from simsearch.errors import InputError, InputTypeError
from simsearch.files.arguments import expect
from simsearch.text.tokens import key_of

SHIPPED = "en.cohesion.json"
DEFAULT = "esa"
RARER = 1.5  # nats by which the word meant may be rarer than the one typed
# The evidence that needs no measure: how common and how alike the two words are, and their repeats.
PRIORS = [
    "typed.nearby", "candidate.nearby", "candidate.window", "typed.frequency", "typed.zipf", "typed.length",
    "candidate.frequency", *LIKENESS,
]  # fmt: skip
_RIVALS = Channel("cohesion", EVERY_RIVAL, None)


class Cohesion:
    """`measure` is one of `relatedness.MEASURES`, or an object with the `Measure` protocol.

    `network` comes from `evaluation.cohesion.calibrate`. By default it is the one fitted for the measure
    of that name, or else for the default measure.
    """

    name = "cohesion"

    def __init__(self, measure: str | relatedness.Measure = DEFAULT, network: Network | None = None) -> None:
        if not isinstance(measure, str | relatedness.Measure):
            raise InputTypeError("a measure is a name, or an object with name and compare")
        self.measure = relatedness.measure(measure) if isinstance(measure, str) else measure
        expect(network, Network | None, "network", "a Network")
        fitted = default_calibration(SHIPPED).networks
        self.network = network or fitted.get(self.measure.name, fitted[DEFAULT])
        self.threshold = self.network.threshold
        self._weights, self._ties = Weights(self.network, False), Ties(self.measure)

    def __reduce__(self) -> tuple[type[Cohesion], tuple[relatedness.Measure, Network]]:
        return type(self), (self.measure, self.network)

    def find(self, passage: Passage, threshold: float) -> list[Finding]:
        evidence = self.evidence(passage)
        if not len(evidence.rows):
            return []
        chances = np.zeros((passage.option_count, 2))
        chances[evidence.rows] = probabilities(self._weights, evidence.features, evidence.groups)
        return passage.findings(chances, max(threshold, 1e-300))

    def evidence(self, passage: Passage) -> Evidence:
        """The near spellings that `find` weighs. After changing their features, fit the networks again."""
        require_context(passage.model, self.name)
        language = passage.suggester.language
        if language and getattr(self.measure, "language", language) != language:
            raise InputError(f"this measure is not for {language!r}: use Esa.from_articles in that language")
        rivals = Evidence.listed(passage, _RIVALS, [*PRIORS, "candidate.two_words"])
        # Only grammar could tell a plural or a possessive from the word.
        grammar = sum(rivals.column(f"candidate.{name}") for name in ("plural", "apostrophe", "two_words"))
        kept = (grammar == 0) & (rivals.column("typed.length") > np.log(SHORTEST - 0.5))
        rivals = rivals.take(
            kept & (rivals.column("candidate.frequency") > rivals.column("typed.frequency") - RARER)
        )
        meant = np.array([key_of(passage.change(row)[2]) for row in rivals.rows.tolist()], object)
        long = np.fromiter(map(len, meant), int) >= SHORTEST
        rivals, meant = rivals.take(long), meant[long]
        if not len(meant):
            return rivals
        suspects = np.unique(rivals.sites)
        words = np.concatenate([np.array([key_of(passage.word(site)) for site in suspects], object), meant])
        places = np.concatenate([suspects, rivals.sites])
        order = np.argsort(places, kind="stable")
        ties = self._ties.columns(passage, places[order], words[order].tolist())[np.argsort(order)]
        sides = {"typed": ties[rivals.groups], "meant": ties[len(suspects) :]}
        return rivals.with_features(
            {
                f"{side}.{name}": column
                for side, rows in sides.items()
                for name, column in zip(TIES, rows.T, strict=True)
            }
            | {name: rivals.column(name) for name in PRIORS}
            | {"rivals": np.log(np.bincount(rivals.groups)[rivals.groups])}
        )


def create(supplies: Supplies, measure: str = DEFAULT) -> Cohesion:
    require_context(supplies.model, Cohesion.name)
    return Cohesion(measure)
