"""A finished fight, split into luck and each side's choices."""
