"""Saved tables, in SQLite or PostgreSQL. Only this package imports SQLAlchemy."""
