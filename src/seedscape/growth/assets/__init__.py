"""What every placed thing grows into, and the table of where each one stands."""
