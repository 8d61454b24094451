"""An analysis engine for many-player Sudoku games."""
