"""Docs to and from the files of the discourse benchmarks."""
