"""`ruleset`."""
