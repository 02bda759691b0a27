"""Animals, boats, bridges and stones: each a list of coloured primitives."""
