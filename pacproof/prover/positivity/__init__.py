"""Algebraic inequalities beyond Z3. The kernel checks only identities, and the signs of products."""
