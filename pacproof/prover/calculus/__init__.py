"""Derivatives and definite integrals."""
