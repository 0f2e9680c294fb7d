"""`fight`."""
