"""The context model: tokens, Kneser-Ney training, word classes, ARPA and the model file."""
