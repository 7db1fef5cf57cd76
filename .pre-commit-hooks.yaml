- id: simsearch
  name: simsearch
  description: Report the spelling errors in prose files that simsearch is at least 90% sure of
  language: python
  entry: simsearch check --threshold 0.9
  types: [text]
  # The same files as `simsearch check FOLDER` reads.
  files: (?i)\.(txt|text|md|markdown|mdx|rst|adoc)$|(^|/)(readme|changelog|changes|contributing|news|notes|todo)$
  exclude: (?i)(^|/)(cmakelists|requirements|constraints|robots)[^/]*$
  # One process loads the model, and builds the cached index, once.
  require_serial: true
