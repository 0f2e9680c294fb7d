"""Calls: the GM asks for a test, and each one asked answers it with an ordinary roll."""
