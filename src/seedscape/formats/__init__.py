"""Arrays and records to and from bytes. Knows no plant or river."""
