"""The stated limits on input, listed in docs/limits.md."""

from pacproof.runtime.errors import InputError

# Files, formulas and runs
MAX_FILE_BYTES = 32 * 2**20
MAX_NESTING = 100
MAX_USE_DEPTH = 50
MAX_BLOCK_DEPTH = 60
MAX_INFERENCES = 200
MAX_TERM_SIZE = 20_000
MAX_TOKENS = 100_000
MAX_DIGITS = 1000
MAX_EXPONENT = 10**15
MAX_FACTORIAL = 10**9
MAX_SUM_TERMS = 10**9
MAX_RANGE = 100_000
MAX_SECONDS = 1_000_000
MAX_CACHE_BYTES = 256 * 2**20
MAX_WORKER_BYTES = 4096 * 2**20  # beyond what a worker starts with; PACPROOF_MEMORY_MIB sets another
MAX_BOUND_ROWS = 10_000

# Papers
MAX_TEX_DEPTH = 60  # of brackets, of macros within macros, and of \input within \input
MAX_FORMULA_TOKENS = 50_000  # after macros are expanded
MAX_INPUTS = 1000
MAX_UNCLOSED = 20  # arguments in a file, each of which is searched far for its end
MAX_ARGUMENTS = 250
MAX_RELATIONS = 1000  # in one display
MAX_READINGS = 24
MAX_SIDE_CONDITIONS = 100
MAX_MACRO_DEPTH = 400  # of macros within macros outside formulas, where loops define whole alphabets
MAX_EXPANSION = 1_000_000  # tokens that a paper's macros make, beyond 20 for each character of its files
MAX_SENTENCE = 400  # words and formulas; a longer sentence is cut
MAX_SCOPE = 150  # facts offered to one step
MAX_GUARDS = 12  # "if"s and "for all"s in one sentence; further ones are unread

# Finite classes
MAX_CONCEPTS = 100_000
MAX_CSV_POINTS = 2000
MAX_GRID_POINTS = 64
MAX_SHATTERED = 40
MAX_DEGREE = 12
MAX_FORMULA_NAMES = 32
MAX_GROWTH_POINTS = 64
MAX_INSTANCES = 100_000
MAX_PROBABILITY_POINTS = 22
MAX_SURVIVOR_POINTS = 12
MAX_SAMPLES = 5000
MAX_SAUER_POINTS = 5
MAX_OVERRUN_POINTS = 2000
MAX_OVERRUN_Z3_POINTS = 7
MAX_SYMBOLIC_SAMPLE = 12
MAX_BOOLEAN_SAMPLES = 2_000_000

# Certificates
MAX_CERTIFICATE_TERMS = 500_000
MAX_CERTIFICATE_DEPTH = 400
MAX_CERTIFICATE_DIGITS = 70_000
MAX_UNSHARED_SIZE = 10**7

# The universal learner
MAX_STRING_LENGTH = 100_000
MAX_SIMULATIONS = 2**22  # labelings times sequences
MAX_SYMMETRIC_WORK = 10**8  # d times m squared
MAX_ADVERSARY_POINTS = 100_000

# Testing code
MAX_IMPORT_SECONDS = 120
MAX_RUN_SIZE = 1_000_000


def require_at_most(limit: int, amount: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"{what} is {amount:,}, past the limit of {limit:,}")
