"""Finding the sentences that may bear on a claim, by words and by meaning, for both engines."""
