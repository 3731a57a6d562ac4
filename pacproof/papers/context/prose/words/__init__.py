"""The nouns and adjectives of mathematical English, and what each says of its subject."""
