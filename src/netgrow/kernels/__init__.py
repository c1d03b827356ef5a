"""Compiled loops over plain arrays. Callers validate, allocate and explain."""
