"""Towns: streets, plots, a waterfront and walls, laid out to fit the land."""
