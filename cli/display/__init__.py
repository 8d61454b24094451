"""Boards, pictures and pages."""
