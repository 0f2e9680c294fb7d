"""Games in a file: dice, pools, formulas and outcomes as data. Nothing here is imported until a table has one."""
