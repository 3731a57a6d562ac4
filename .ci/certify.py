"""Write the certificates that ship with the package: `python .ci/certify.py [--search]`.

Those that still replay are kept, unless --search is given. Those of no bundled statement are removed.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pacproof
from pacproof.evidence.store import shipped_folder
from pacproof.runtime.files import bundled

if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        fresh = Path(scratch, "certificates")
        results = pacproof.check(
            bundled("proofs"), timeout=600, certificates=fresh, search="--search" in sys.argv
        )
        shutil.rmtree(shipped_folder(), ignore_errors=True)
        shutil.copytree(fresh, shipped_folder())
    for result in results:
        if not result.ok:
            print(f"{result.span}: {result.label}: {result.id}")
    print(f"wrote {len(list(shipped_folder().iterdir()))} certificates to {shipped_folder()}")
    sys.exit(not all(results))
