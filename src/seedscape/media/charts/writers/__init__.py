"""A sheet as pixels, SVG or PDF."""
