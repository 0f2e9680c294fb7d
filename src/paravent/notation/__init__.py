"""Dice expressions in DiceParser's language: text, then a tree, then a value or a distribution. It knows no game."""
