"""Typed goals, reduced to goals about numbers: normal forms under binders, and instances of what is known."""
