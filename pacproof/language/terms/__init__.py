"""Lark trees to typed terms."""
