"""VC dimensions and growth functions."""
