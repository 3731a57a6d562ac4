"""Arguments about a function of one variable: its slope, its curvature and its values on a range."""
