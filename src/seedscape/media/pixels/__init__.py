"""The pixel painter."""
