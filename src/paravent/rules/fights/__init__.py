"""Fights: moves, turn order, and fights that play themselves."""
