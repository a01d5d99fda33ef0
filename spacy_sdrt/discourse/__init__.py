"""SDRT relations and graphs. No torch."""
