- id: simsearch
  name: simsearch
  description: Report the spelling errors in prose and comments that simsearch is at least 90% sure of
  language: python
  # --force-exclude skips what the settings exclude, and what is neither prose nor source code.
  entry: simsearch check --force-exclude --threshold 0.9
  types: [text]
  # One process loads the model, and builds the cached index, once. It then uses every core.
  require_serial: true
