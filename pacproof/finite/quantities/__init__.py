"""Exact values of learning's quantities on small classes."""
