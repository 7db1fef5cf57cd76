"""Measure the share of our expansion of a Hunspell dictionary that Hunspell itself accepts.

python -m bench.hunspell_forms [en_US de_DE fr]
"""

import argparse

from bench.peers import HUNSPELL_FOLDER, hunspell_accepts
from simsearch.lexicon.wordlists import read_words

TARGET = 0.999


def main() -> None:
    parser = argparse.ArgumentParser(description="Check expanded Hunspell dictionaries against Hunspell.")
    parser.add_argument("dictionaries", nargs="*", default=["en_US", "de_DE", "fr"])
    worst = 1.0
    for name in parser.parse_args().dictionaries:
        accepts = hunspell_accepts(name)
        forms = read_words(HUNSPELL_FOLDER / f"{name}.dic").words
        refused = [form for form in forms if not accepts(form)]
        share = 1 - len(refused) / len(forms)
        worst = min(worst, share)
        print(f"{name}: {len(forms):,} forms, {len(refused):,} refused, {share:.4%} accepted")
        if refused:
            print("  refused:", ", ".join(refused[:: len(refused) // 20 + 1]))
    if worst < TARGET:
        raise SystemExit(f"below the target of {TARGET:.1%}")


if __name__ == "__main__":
    main()
