"""The networks, their thinc wrappers and the CPU runtime."""
