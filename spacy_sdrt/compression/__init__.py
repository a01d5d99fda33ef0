"""Prune or quantise an encoder, and measure what each group loses by it."""
