"""Work in other processes. This package knows no table and no game: callers hand it something picklable to run.

`process` is the one kind of worker. `pool` lends workers to a server's jobs, and `spread` shares one job among cores.
"""
