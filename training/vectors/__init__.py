"""Makes the word vectors."""
