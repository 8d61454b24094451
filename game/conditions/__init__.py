"""Conditions: statements about one position, such as won(7) and gone() == 0."""
