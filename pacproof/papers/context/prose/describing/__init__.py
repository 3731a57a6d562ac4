"""What one clause says: its formulas, the properties that its words give them, and what is left unread."""
