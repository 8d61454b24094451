"""Compiling, caching and linking kernels. Nothing here knows a game."""
