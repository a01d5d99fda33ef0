"""Readers and converters for the corpora."""
