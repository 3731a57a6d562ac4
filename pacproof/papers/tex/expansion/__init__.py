"""As much of TeX's macro language as papers use, within limits. Nothing is executed."""
