"""Reasons and proofs."""
