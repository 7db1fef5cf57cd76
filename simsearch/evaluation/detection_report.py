"""Tables and the precision-recall plot of a checker's scores."""

import io
import os
from collections.abc import Mapping, Sequence

from simsearch.errors import InputError
from simsearch.evaluation.detection import Bin, Judgement, Rates, Scores
from simsearch.evaluation.hoo import HooScores
from simsearch.files import storage
from simsearch.files.resources import require


def summary(scores: Scores) -> str:
    return "\n".join(
        [
            f"{scores.words:,} words, {scores.errors:,} errors, {scores.findings:,} findings",
            *_rates(detection=scores.detection, correction=scores.correction),
            f"{scores.false_alarms:.2f} false alarms per 1,000 words",
        ]
    )


def hoo_summary(scores: HooScores) -> str:
    # A type comes from the user's file, so it could hold control codes.
    types = [(name if name.isprintable() else ascii(name), counts) for name, counts in scores.types.items()]
    width = max([4, *(len(name) for name, _ in types)])
    return "\n".join(
        [
            f"HOO scores, averaged over {scores.documents:,} documents",
            *_rates(detection=scores.detection, recognition=scores.recognition, correction=scores.correction),
            "",
            f"{'type':<{width}}      errors    detected  recognized   corrected",
            *(f"{name:<{width}}" + "".join(f"{count:12,}" for count in counts) for name, counts in types),
        ]
    )


def _rates(**named: Rates) -> list[str]:
    width = max(map(len, named))
    rows = [f"{name:<{width}}  {p:9.3f}  {r:6.3f}  {f:5.3f}" for name, (p, r, f) in named.items()]
    return [f"{'':{width}}  precision  recall      F", *rows]


def reliability_table(bins: Sequence[Bin]) -> str:
    rows = [
        f"{row.low:.1f} to {row.high:.1f}  {row.findings:8,}  {row.confidence:5.2f}  {row.precision:11.2f}"
        for row in bins
    ]
    return "\n".join(["confidence  findings   mean  true errors", *rows])


def plot(judgements: Mapping[str, Judgement], path: storage.StrPath) -> None:
    """Draw precision against recall for each named checker. The file's name gives the format."""
    figure = require("matplotlib.figure", "plot").Figure(figsize=(6, 4.5), layout="constrained")
    kind = os.path.splitext(path)[1][1:].lower()
    if kind not in figure.canvas.get_supported_filetypes():
        raise InputError(f"{path}: name the plot .png, .svg or .pdf")
    axes = figure.subplots()
    for name, judgement in judgements.items():
        curve = judgement.curve()
        for task, style in (("detection", ".-"), ("correction", ".--")):
            rates = [getattr(scores, task) for scores in curve]
            label = f"{name}: {task}".replace("$", r"\$")
            recalls, precisions = [r.recall for r in rates], [r.precision for r in rates]
            axes.plot(recalls, precisions, style, markersize=4, label=label)
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02))
    axes.grid(alpha=0.3)
    axes.legend()
    image = io.BytesIO()
    figure.savefig(image, format=kind, dpi=150)
    storage.write(path, image.getvalue())
