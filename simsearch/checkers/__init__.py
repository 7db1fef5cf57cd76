"""Checking running text: tokens, one module a method, and their combination."""
