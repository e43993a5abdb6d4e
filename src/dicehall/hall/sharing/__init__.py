"""A finished game for people who were not at it: a link to its replay, and a picture of the result."""
