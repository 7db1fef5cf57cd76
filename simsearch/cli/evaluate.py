"""simsearch evaluate: k-best accuracy on a file of pairs."""

import argparse
import json

from simsearch.cli import options
from simsearch.cli.outputs import check_outputs
from simsearch.evaluation.accuracy import DEPTH, evaluate
from simsearch.loading import load

DEPTHS = (1, 5, DEPTH)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_pairs(parser)
    options.add_ranker(parser)
    parser.add_argument("--misses", action="store_true", help="list the pairs that the ten best miss")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    check_outputs([], [args.pairs, args.lexicon])
    report = evaluate(
        load(args.lexicon), args.pairs, args.ranker, args.layout, skip=args.skip, columns=args.columns
    )
    misses = report.misses() if args.misses else []
    if args.json:
        summary = {
            "pairs": len(report.outcomes),
            "lacking": len(report.lacking),
            "accuracy": {k: report.accuracy(k) for k in DEPTHS},
            "interval": {k: report.interval(k) for k in DEPTHS},
        }
        listed = [miss.pair._asdict() | {"suggestions": miss.suggestions} for miss in misses]
        print(json.dumps(summary | {"misses": listed} if args.misses else summary, ensure_ascii=False))
        return 0
    print(f"{len(report.outcomes):,} pairs; the lexicon lacks the correction of {len(report.lacking):,}")
    for k in DEPTHS:
        low, high = report.interval(k)
        print(f"{k:2}-best {report.accuracy(k):7.1%}   95% interval {low:.1%} to {high:.1%}")
    lacking = set(report.lacking)
    for pair, suggestions, _ in misses:
        note = " (not in the lexicon)" if pair in lacking else ""
        print(f"missed {pair.wrong} -> {', '.join(pair.right)}{note}; offered {', '.join(suggestions)}")
    return 0
