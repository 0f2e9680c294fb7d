"""`sheet`."""
