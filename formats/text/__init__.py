"""Positions as text. Lines pass through `tables`, `dialects`, `blocks`, `runs` and `header_owners`.

Each stage is a generator. None passes through them all when a pipe falls silent, and each then gives up
what it can.
"""
