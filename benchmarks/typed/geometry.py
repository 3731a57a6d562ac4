"""The steps of `claims/geometry.txt` and their false twins: `cd benchmarks; python -m typed.geometry`."""

from typed.twins import Twins

TYPES = {
    "u v y z g": "vector", "A B": "matrix", "P": "dist(W)", "S": "set(I)", "n t": "int",
    "f": "vector -> real", "grad proj": "vector -> vector", "K": "set(vector)", "x d": "int -> vector",
    "U": "I -> vector", "V": "W -> vector", "X": "W -> real", "H": "int -> matrix", "h k": "real -> real",
    "s": "int -> real", "Z": "int -> W -> vector",
}  # fmt: skip
GIVENS = {
    "SMOOTH": "f(q) <= f(p) + inner(grad(p), q - p) + L/2*norm(q - p)^2 for all p, q : vector",
    "CONVEX": "f(q) >= f(p) + inner(grad(p), q - p) + mu/2*norm(q - p)^2 for all p, q : vector",
    "CHORD": "(0 <= l <= 1 implies f(l*p + (1 - l)*q) <= l*f(p) + (1 - l)*f(q) for all p, q : vector)"
    " for all l : real",
    "LIPSCHITZ": "norm(grad(p) - grad(q)) <= L*norm(p - q) for all p, q : vector",
    "PROJECTS": "proj(p) in K for all p : vector",
    "NEAREST": "(inner(p - proj(p), q - proj(p)) <= 0 for all q in K) for all p : vector",
    "TANGENT": "f(q) >= f(p) + inner(grad(p), q - p) for all p, q : vector",
    "SEMIDEFINITE": "transpose(A) == A and (inner(p, A*p) >= 0 for all p : vector)",
    "DESCENT": "x(i + 1) == x(i) - a*d(i) for all i in 0..oo",
    "NOISE": "mutually_independent(P, 1..n, Z) and (integrable(w ~ P, norm(Z(i, w))^2) for all i in 1..n)",
    "SQUARES": "integrable(w ~ P, norm(V(w))^2)",
}
STEPS = Twins("geometry.txt", "W, I", TYPES, shorthands=GIVENS, as_in_a_paper=True)

if __name__ == "__main__":
    STEPS.measure()
