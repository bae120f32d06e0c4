"""The people who play, their ages, and the two who are seated."""
