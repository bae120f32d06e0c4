"""The rules of each game. Pure: no Flask, SQL, clock or randomness."""
