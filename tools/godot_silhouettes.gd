# Run by godot_check.py. For each model in models/, saves a picture of two rows: as imported, and
# with automatic LOD off. There is a column for each distance in the arguments.
extends SceneTree

const TILE := 192
# Godot picks a level by its error in pixels. These are a new project's window and camera.
const WINDOW_HEIGHT := 648.0
const FIELD_OF_VIEW := 75.0
const TOWARD_CAMERA := Vector3(0.5, 0.2, 0.84)

var views: Array[SubViewport] = []


func _initialize() -> void:
	root.disable_3d = true
	var distances := Array(OS.get_cmdline_user_args()).map(func(word): return float(word))
	for index in 2 * distances.size():
		var view := SubViewport.new()
		view.size = Vector2i(TILE, TILE)
		view.transparent_bg = true
		view.debug_draw = Viewport.DEBUG_DRAW_UNSHADED
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		view.add_child(Camera3D.new())
		root.add_child(view)
		views.append(view)
	await process_frame
	for file in DirAccess.get_files_at("res://models"):
		if file.get_extension() == "glb":
			var model: Node3D = load("res://models/" + file).instantiate()
			root.add_child(model)
			aim(bounds_of(model), distances)
			await RenderingServer.frame_post_draw
			sheet(distances.size()).save_png("res://shots/%s.png" % file.get_basename())
			model.free()
	quit()


func bounds_of(model: Node3D) -> AABB:
	var bounds := AABB()
	for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D"):
		bounds = bounds.merge(mesh.global_transform * mesh.get_aabb())
	return bounds


# Zooms in until the model fills the tile, and scales the LOD threshold by that zoom. So the level
# is the one that the default window shows, and its area is measured in many more pixels.
func aim(bounds: AABB, distances: Array) -> void:
	var radius := bounds.get_longest_axis_size() * 0.6
	for index in views.size():
		var distance: float = maxf(distances[index % distances.size()], radius * 1.7)
		var slope := radius / distance
		var camera: Camera3D = views[index].get_child(0)
		camera.set_perspective(rad_to_deg(2 * atan(slope)), distance * 0.1, distance * 2)
		var centre := bounds.get_center()
		camera.look_at_from_position(centre + TOWARD_CAMERA.normalized() * distance, centre)
		var zoom := (TILE / slope) / (WINDOW_HEIGHT / tan(deg_to_rad(FIELD_OF_VIEW / 2)))
		views[index].mesh_lod_threshold = zoom if index < distances.size() else 0.0


func sheet(columns: int) -> Image:
	var page := Image.create_empty(TILE * columns, TILE * 2, false, Image.FORMAT_RGBA8)
	for index in views.size():
		var shot := views[index].get_texture().get_image()
		shot.convert(Image.FORMAT_RGBA8)
		var corner := Vector2i(index % columns, index / columns) * TILE
		page.blit_rect(shot, Rect2i(0, 0, TILE, TILE), corner)
	return page
