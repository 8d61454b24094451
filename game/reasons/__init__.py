"""The kinds of the reasons, by subject. Each is its English template, which game/message.py explains."""
