"""The compiled rules, which every kernel shares."""
