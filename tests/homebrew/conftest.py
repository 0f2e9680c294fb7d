from tests.table.fixtures import *  # noqa: F403
