"""Dice as data, where their faces come from, and their exact distributions."""
