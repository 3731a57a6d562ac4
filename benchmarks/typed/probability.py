"""`claims/probability.txt`, with its false twins: `cd benchmarks; python -m typed.probability`."""

from typed.twins import Twins

TYPES = {
    "P": "dist(W)", "Q": "dist(U)", "o": "W", "y z": "U", "X Y": "W -> real", "A B": "W -> bool",
    "V": "(int, W) -> real", "C": "(int, W) -> bool", "F": "(int, W) -> G", "Z": "(U, W) -> real",
    "T": "(int, U) -> real", "f g": "U -> real", "u": "int -> real", "H K": "set(U)", "n": "int",
    "R": "W -> U", "M": "(int, W) -> U", "N": "W -> int", "p q": "real -> real",
}  # fmt: skip
STEPS = Twins("probability.txt", "W, U, G", TYPES, as_in_a_paper=True)

if __name__ == "__main__":
    STEPS.measure()
