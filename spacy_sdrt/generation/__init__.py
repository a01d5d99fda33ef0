"""Ranking and choosing generated answers."""
