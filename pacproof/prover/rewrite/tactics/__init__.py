"""Rules and tactics that belong to no one theory."""
