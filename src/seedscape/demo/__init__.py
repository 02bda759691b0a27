"""The demo: a little of everything, in one folder."""
