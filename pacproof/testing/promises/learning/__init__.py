"""Soloveichik's Definition 1: on every target and distribution, error below eps except with chance delta."""
