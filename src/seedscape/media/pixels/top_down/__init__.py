"""Things as artists draw them for a tile map: from above, but with their sides showing."""
