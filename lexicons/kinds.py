"""What the English ranker knows besides edits: random slips, other readings, and words run together."""

from pathlib import Path

from lexicons import phrases
from simsearch.index.engine import Engine
from simsearch.ranking.model import Model

SLIP = -8  # where each band's score for a random slip starts; fitting moves it
CAUTION = 0.5  # taken off it afterwards: poor spellers lose more by the fitted value than typists gain
# No training set has these kinds, so they are chosen. A typical single edit scores -4 to -7.
KINDS = {"reading": -3.5, "phrase": -3.5, "space": -8.0}


def with_slips(engine: Engine) -> Engine:
    """Before fitting."""
    bands = [band | {"slip": SLIP} for band in engine.model.bands]
    return engine.with_model(engine.model._replace(bands=bands))


def finished(model: Model, data: Path) -> Model:
    """After fitting."""
    bands = [band | {"slip": round(band["slip"] - CAUTION, 4)} for band in model.bands]
    common = phrases.common(data / "corpus" / "en-wikipedia.train.txt.xz")
    return model._replace(bands=bands, kinds=KINDS, phrases=common)
