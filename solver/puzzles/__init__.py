"""Verifying and composing puzzles."""
