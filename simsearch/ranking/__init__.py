"""The rankers: their settings, and fitting them."""
