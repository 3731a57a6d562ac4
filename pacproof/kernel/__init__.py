"""The only place that can show a statement true or false. Start at `evidence.py`, and then `replay.py`.

Inside the kernel every operation is total: where the formula language gives a term no value, it is
taken to be 0. Laws carry their side conditions, so each is true at every point, and `definedness.py`
adds the obligation that a problem never relies on such a 0.
"""
