"""The rules in plain Python: the judge of every engine."""
