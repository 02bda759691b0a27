## Shows the level in another season, by swapping the one picture that all its art comes from.
@tool
extends Node2D

## What every tile and thing is drawn from.
@export var texture: CanvasTexture
## A picture for each season.
@export var pictures := {}
@export_enum("spring", "summer", "autumn", "winter") var season := "":
	set(wanted):
		if not pictures.has(wanted):
			push_error("This level has no %s. It has %s." % [wanted, ", ".join(pictures.keys())])
			return
		season = wanted
		if texture.diffuse_texture != pictures[wanted]:
			texture.diffuse_texture = pictures[wanted]
