- id: simsearch
  name: simsearch
  description: Report the spelling errors in prose files that simsearch is at least 90% sure of
  language: python
  entry: simsearch check --prose-only --threshold 0.9
  types: [text]
  # All that may be prose. Of these, --prose-only skips what a folder's walk would, such as requirements.txt.
  files: (?i)\.(txt|text|md|markdown|mdown|mkd|rmd|qmd|mdx|rst|rest|html?|xhtml|tex|ltx|adoc|asciidoc|asc)$|(^|/)(readme|change_?log|changes|contributing|news|(release[-_]?)?notes|todo|faq|hacking)([-_.][^/]*)?$
  # One process loads the model, and builds the cached index, once. It then uses every core.
  require_serial: true
