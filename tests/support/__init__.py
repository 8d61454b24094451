"""What the tests share: the oracle, random games and the cases."""
