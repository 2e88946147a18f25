"""Reading files; Indonesian tokens, sentences, tags, names and noun phrases."""
