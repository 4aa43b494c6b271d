"""One module to a workload, with its name.

A peer is a function from a Task to the scores, and the first line of its docstring
names it in the table. Each module has `usual`, and one or more functions whose names
start with `best`, of which the fastest counts.
"""
