"""Vectors and matrices. Everything is expanded into inner products of atoms, which are then numbers."""
