"""Other people's code, in the form that the engine runs."""
