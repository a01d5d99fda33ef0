"""What SDRT attention buys: the same model trained with and without it, and with controls."""
