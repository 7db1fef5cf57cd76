"""Lexicons that a Hunspell dictionary judges. Start at installing.py, and then judged.py."""
