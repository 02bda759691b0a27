"""Assets made of solids: animals, boats, stones, buildings and bridges."""
