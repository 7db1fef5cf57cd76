"""From a text to its tokens: the markup of each syntax, and the one tokenizer."""
