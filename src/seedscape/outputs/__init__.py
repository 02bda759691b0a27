"""The result types and the files they save."""
