"""Diagrams that meet a condition: any one, how many, or a best one."""
