"""The word lists behind data/en.vocabulary: cspell's, Faker's names, and wordfreq's other languages."""

import ast
import gzip
import math
import re
import unicodedata

import wordfreq

from lexicons import packages
from lexicons.manuals import MEASURED

TECHNICAL = """
    aws@4.0.17 cpp@7.2.1 csharp@4.0.8 css@4.1.2 docker@1.1.17 filetypes@3.0.18 fullstack@3.2.9 golang@6.0.30
    haskell@4.0.6 html@4.0.16 k8s@1.0.13 latex@5.1.0 node@5.0.9 npm@5.2.59 php@4.1.3 python@4.5.4 ruby@5.1.4
    rust@4.1.2 shell@1.2.0 software-terms@5.4.11 sql@2.2.1 typescript@3.2.3
"""
# Chosen word by word, where most of the others were gathered from source code.
CURATED = "fullstack@3.2.9 software-terms@5.4.11"
NAMES = "companies@3.2.14 people-names@1.1.16"
FAKER = "Faker==40.83.0"
SKIPPED_FILES = re.compile("compound|legacy|alternative")
LANGUAGES = ("fr", "de", "es", "it", "pt", "nl", "sv", "pl")
LEAST_FOREIGN = 3.0  # Zipf
WORD = re.compile(r"[a-zß-öø-ɏḀ-ỿ]+(?:'[a-z]+)?")


def keys(entries):
    """The entries that are single words in Latin letters, in lower case, less possessives."""
    lower = (unicodedata.normalize("NFC", entry).lower() for entry in entries)
    return {word for word in lower if WORD.fullmatch(word) and not word.endswith("'s")}


def cspell(folder, names):
    entries = set()
    for name in names.split():
        for file in packages.npm(folder, f"@cspell/dict-{name}").rglob("*.txt*"):
            if not SKIPPED_FILES.search(file.name):
                data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
                for line in data.decode().splitlines():
                    if not line.startswith(("#", "!", "~")) and not MEASURED.search(line):
                        entries.update(re.split(r"[\s_*+.-]+", line))
    return keys(entries)


def faker_names(folder):
    """People and places. The providers are parsed, not imported."""
    providers, entries = packages.wheel(folder, FAKER) / "faker/providers", set()
    for file in (*providers.glob("person/*/*.py"), *providers.glob("address/*/*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Assign) and re.search(
                "names|cities|countries|states|provinces|regions", ast.unparse(node.targets[0])
            ):
                texts = (part.value for part in ast.walk(node.value) if isinstance(part, ast.Constant))
                entries.update(word for text in texts for word in re.split("[ -]", str(text)))
    return keys(entry for entry in entries if entry.istitle())


def zipfs(language):
    frequencies = wordfreq.get_frequency_dict(language, wordlist="best")
    return {word: round(math.log10(frequency) + 9, 2) for word, frequency in frequencies.items()}


def foreign():
    """Each word's highest Zipf frequency in the other languages."""
    highest = {}
    for language in LANGUAGES:
        for word, zipf in zipfs(language).items():
            if zipf >= highest.get(word, LEAST_FOREIGN) and WORD.fullmatch(word):
                highest[word] = zipf
    return highest
