"""Comparisons with outside judges. Each module's `compare()` prints a summary and returns the differences."""
