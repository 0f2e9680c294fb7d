"""The limits that every front end shares."""

LINE = 4_000  # characters
DICE = 10_000  # thrown for one line, extra dice included
SIDES = 1_000_000
NESTING = 50
MACROS = 500  # at one table
FILE = 2_000_000  # bytes
NUMBER = 1_000_000_000  # any option's value
ENTRY = 500_000  # bytes of an answer that the log keeps
PAGE = 4_000_000  # bytes of the log read at once, unless one entry is larger
QUOTA = 2_000  # megabytes that a table may store, unless its host says otherwise
