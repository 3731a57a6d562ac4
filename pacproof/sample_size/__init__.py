"""Reading a theorem as a bound on the sample size, for `bound` and for the tester alike."""
