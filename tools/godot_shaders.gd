# Run by godot_check.py. For each model in shaded/, saves three pictures in a row: as imported,
# with our shaders, and with them a moment later.
extends SceneTree

const TILE := 384
const TOWARD_CAMERA := Vector3(0.3, 0.45, 0.84)
# Of a model with water, this many metres round the water's middle are shown.
const WATER_RADIUS := 45.0

var view := SubViewport.new()
var camera := Camera3D.new()


func _initialize() -> void:
	var renderer := OS.get_cmdline_user_args()[0]
	root.disable_3d = true
	view.size = Vector2i(TILE, TILE)
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(camera)
	root.add_child(view)
	light()
	await process_frame
	for file in DirAccess.get_files_at("res://shaded"):
		if file.get_extension() != "glb":
			continue
		var model: Node3D = load("res://shaded/" + file).instantiate()
		view.add_child(model)
		aim(model)
		var page := Image.create_empty(TILE * 3, TILE, false, Image.FORMAT_RGBA8)
		for column in 3:
			if column == 1:
				model.set_script(load("res://godot.gd"))
				model._ready()
			await RenderingServer.frame_post_draw
			var shot := view.get_texture().get_image()
			shot.convert(Image.FORMAT_RGBA8)
			page.blit_rect(shot, Rect2i(0, 0, TILE, TILE), Vector2i(column * TILE, 0))
		page.save_png("res://shots/%s %s.png" % [file.get_basename(), renderer])
		model.free()
	quit()


func light() -> void:
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-50, -30, 0)
	view.add_child(sun)
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.5, 0.55, 0.62)


func aim(model: Node3D) -> void:
	var water: MeshInstance3D = model.get_node_or_null("water")
	var bounds: AABB = (water if water else model.get_child(0)).get_aabb()
	var radius := WATER_RADIUS if water else bounds.get_longest_axis_size() * 0.6
	var centre := bounds.get_center()
	camera.set_perspective(37, radius * 0.1, radius * 20)
	camera.look_at_from_position(centre + TOWARD_CAMERA.normalized() * radius * 3, centre)
