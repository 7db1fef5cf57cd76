"""simsearch score: measure our checker, or another's findings, on text with known errors."""

import argparse
import json
import os
from typing import Any

from simsearch.cli.checking import add_checker_arguments, checker_files, checker_from
from simsearch.cli.outputs import check_outputs
from simsearch.errors import FileError, InputError
from simsearch.evaluation.detection import Judgement, Scores
from simsearch.evaluation.detection_report import hoo_summary, plot, reliability_table, summary
from simsearch.evaluation.hoo import HooScores, error_class, hoo_score
from simsearch.evaluation.samples import read_findings, read_samples

LOWEST = 0.01  # the plot and the reliability table reach down to this confidence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("samples", help="JSON Lines of text and errors, as simsearch induce writes")
    add_checker_arguments(parser, "the confidence that a finding needs, 0 to 1 (default: balanced)")
    parser.add_argument("--findings", metavar="FILE", help="score these instead: one JSON list a sample")
    parser.add_argument("--reliability", action="store_true", help="show how often each confidence is right")
    parser.add_argument("--hoo", action="store_true", help="add HOO's scores, by sample and type of error")
    parser.add_argument("--hoo-classes", action="store_true", help="the same, by HOO's classes of error")
    parser.add_argument("--plot", metavar="FILE", help="draw precision against recall, as .png, .svg or .pdf")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(args: argparse.Namespace) -> int:
    check_outputs([args.plot], [args.samples, args.findings, *checker_files(args)])
    samples = read_samples(args.samples)
    if not samples:
        raise FileError(f"{args.samples}: holds no samples")
    if args.findings:
        threshold = args.threshold or 0
        if not 0 <= threshold <= 1:
            raise InputError(f"threshold must be from 0 to 1, not {threshold}")
        name = os.path.basename(args.findings)
        given = read_findings(args.findings)
        whole = Judgement(samples, given)
        found = [[finding for finding in row if finding.confidence >= threshold] for row in given]
    else:
        checker = checker_from(args)
        name = " + ".join(method.name for method in checker.methods)
        texts = [sample.text for sample in samples]
        found = list(checker.check_many(texts))
        if args.plot or args.reliability:
            whole = Judgement(samples, checker.check_many(texts, LOWEST))
    scores = Judgement(samples, found).scores()
    hoo = None
    if args.hoo or args.hoo_classes:
        hoo = hoo_score(samples, found, error_class if args.hoo_classes else str)

    if args.json:
        results = _record(scores, hoo)
        if args.reliability:
            results["reliability"] = [row._asdict() for row in whole.reliability()]
        print(json.dumps(results))
    else:
        print(summary(scores))
        if hoo:
            print("\n" + hoo_summary(hoo))
        if args.reliability:
            print("\n" + reliability_table(whole.reliability()))
    if args.plot:
        plot({name: whole}, args.plot)
    return 0


def _record(scores: Scores, hoo: HooScores | None) -> dict[str, Any]:
    record: dict[str, Any] = {
        "words": scores.words,
        "errors": scores.errors,
        "findings": scores.findings,
        "detection": scores.detection._asdict(),
        "correction": scores.correction._asdict(),
        "false_alarms": scores.false_alarms,
    }
    if hoo:
        record["hoo"] = {
            "documents": hoo.documents,
            "detection": hoo.detection._asdict(),
            "recognition": hoo.recognition._asdict(),
            "correction": hoo.correction._asdict(),
            "types": {kind: counts._asdict() for kind, counts in hoo.types.items()},
        }
    return record
