"""Text to documents of terms, with source spans. Nothing here runs what it reads."""
