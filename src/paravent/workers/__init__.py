"""Work in child processes. It knows no table and no game: callers hand it something picklable to run."""
