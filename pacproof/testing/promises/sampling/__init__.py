"""Promises about independent draws of numbers."""
