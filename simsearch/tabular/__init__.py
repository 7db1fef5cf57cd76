"""Corrects one column of a CSV, TSV or JSON Lines file. Start at correcting.py."""
