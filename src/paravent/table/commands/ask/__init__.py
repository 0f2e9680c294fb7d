"""`ask` and `answer`."""
