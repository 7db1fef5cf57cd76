"""Matching names against a Suggester's entries. Start at matcher.py.

A *key* is a name's words without case, accents or punctuation, joined by spaces. A *term* is an entry's key
or one of its words, and its *holders* are the entries that have it. The terms have an index of their own.
"""
