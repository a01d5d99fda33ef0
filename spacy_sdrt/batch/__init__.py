"""Whole files, analysed or ranked in bounded memory, on one process or a cluster."""
