"""All that is built on land, from the blocks of its design: houses, halls, towers and temples."""
