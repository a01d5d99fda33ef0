"""From raw text to word pieces and windows."""
