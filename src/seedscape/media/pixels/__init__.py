"""The pixel painter: assets as sprites, sites as backdrops, and worlds as tiles.

A `Camera` projects an asset, whose parts are rasterised into `Fragments` and resolved into a
`Framebuffer`. A pixel holds a shade: a material, and a step on its ramp. Colour is applied last.
"""
