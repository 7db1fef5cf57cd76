"""What the "domain" and "seq2seq" methods know of short lines. simsearch.domain trains it."""
