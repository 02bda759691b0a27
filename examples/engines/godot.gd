# Gives an imported plant or site its wind and flowing water. Attach it to the model's node, and
# keep it in one folder with the two shaders.
#
# seedscape model valley --detail low -o valley.glb
# seedscape shaders -o .
extends Node3D

const WIND := preload("wind.gdshader")
const WATER := preload("water.gdshader")


func _ready() -> void:
	# Copies of a plant share one mesh, so each mesh is changed once.
	for node: MeshInstance3D in find_children("*", "MeshInstance3D"):
		var sway: float = node.mesh.get_meta("extras", {}).get("sway", 0.0)
		for surface in node.mesh.get_surface_count():
			var imported := node.mesh.surface_get_material(surface) as BaseMaterial3D
			if imported and imported.resource_name == "water":
				node.mesh.surface_set_material(surface, water())
			elif imported and imported.resource_name != "collider":
				# What is still takes it too: it also mends vertex colours in Compatibility.
				node.mesh.surface_set_material(surface, swaying(imported, sway))


func water() -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = WATER
	return material


func swaying(imported: BaseMaterial3D, sway: float) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = WIND
	material.set_shader_parameter("strokes", imported.albedo_texture)
	material.set_shader_parameter("sway", sway)
	material.set_shader_parameter("both_sides", imported.cull_mode == imported.CULL_DISABLED)
	material.set_shader_parameter("inked", imported.shading_mode == imported.SHADING_MODE_UNSHADED)
	return material
