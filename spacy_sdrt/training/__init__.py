"""Training of the shared trunk and the layers above it."""
