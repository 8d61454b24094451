"""The reasons for a no, and for a value."""
