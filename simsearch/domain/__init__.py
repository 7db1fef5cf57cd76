"""Checkers for short lines of one domain, trained on clean lines alone. Start at training.py."""
