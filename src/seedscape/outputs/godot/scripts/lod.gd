## Gives each instance of its children a level of detail (LOD), greedily, within two budgets.
##
## All that can be seen is shown at its coarsest first. Then, in a round for each finer LOD, what is
## largest on the screen is made finer. Which way the camera looks plays no part, so nothing changes
## as it turns. The work is done on another thread, each time that the camera has moved.
@tool
extends Node3D

const Instances := preload("instances.gd")
## The least radius on the screen, as a fraction of half its height, for an instance to be shown at
## all, and to reach each finer LOD.
const LEAST_SIZES: Array[float] = [0.0022, 0.014, 0.05, 0.12]
## Of the budgets that are left, what each round may spend.
const TRIANGLE_FRACTIONS: Array[float] = [0.45, 0.55, 0.55, 1.0]
const DRAW_CALL_FRACTIONS: Array[float] = [0.7, 0.6, 0.65, 1.0]
## Bank growth and animals vanish at this multiple of the size at which trees do.
const OPTIONAL_SIZE := 2.2
## How far the camera moves, in metres, before LODs are assigned again.
const CAMERA_STEP := 2.0
## After a jump as long as this, no frame is drawn until they have been.
const CAMERA_JUMP := 20.0

@export var triangle_budget := 1_000_000
@export var draw_call_budget := 200

var _groups: Array[Instances] = []
var _eye := Vector3.INF
var _settings := []
var _task := -1
## For each group and each of its LODs, the ranges of instances to show.
var _ranges := []


func _ready() -> void:
	# After any script that moves the camera.
	process_priority = 1000
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	if _task >= 0 and WorkerThreadPool.is_task_completed(_task):
		_finish()
	var camera := _camera()
	if not camera:
		return
	var eye := to_local(camera.global_position)
	var groups := get_children().filter(func(child: Node) -> bool: return child is Instances and child.visible)
	var settings := [groups, roundf(camera.fov), triangle_budget, draw_call_budget]
	var is_urgent := settings != _settings or eye.distance_to(_eye) > CAMERA_JUMP
	if is_urgent or (_task < 0 and eye.distance_to(_eye) > CAMERA_STEP):
		_finish()
		_eye = eye
		_settings = settings
		_groups.assign(groups)
		var costs := _groups.map(func(group: Instances) -> Array: return [group.data, group.triangles, group.draw_calls])
		_task = WorkerThreadPool.add_task(_assign.bind(costs, 1.0 / tan(deg_to_rad(camera.fov / 2.0))))
	if is_urgent:
		_finish()


func _exit_tree() -> void:
	_finish()


func _camera() -> Camera3D:
	if Engine.is_editor_hint():
		return Engine.get_singleton("EditorInterface").get_editor_viewport_3d(0).get_camera_3d()
	return get_viewport().get_camera_3d()


func _finish() -> void:
	if _task < 0:
		return
	WorkerThreadPool.wait_for_task_completion(_task)
	_task = -1
	for group in _groups.size():
		if is_instance_valid(_groups[group]):
			for lod: int in _ranges[group].size():
				_groups[group].show_ranges(lod, _ranges[group][lod])


## `groups` holds the data of each, and the triangles and draw calls of its LODs.
func _assign(groups: Array, zoom: float) -> void:
	var chunks := _largest_first(groups, zoom)
	# How many rounds each chunk has come through, and how many instances each LOD has.
	var rounds := PackedInt32Array()
	rounds.resize(chunks.size())
	var members := groups.map(func(group: Array) -> Array: return Array(group[1]).map(func(_cost: int) -> int: return 0))
	var triangles_left := triangle_budget
	var calls_left := draw_call_budget
	for stage in LEAST_SIZES.size():
		var triangles_held := triangles_left * (1.0 - TRIANGLE_FRACTIONS[stage])
		var calls_held := calls_left * (1.0 - DRAW_CALL_FRACTIONS[stage])
		for index in chunks.size():
			if -chunks[index].x < LEAST_SIZES[stage]:
				break
			var group := int(chunks[index].y)
			var count := int(chunks[index].w)
			var triangles: PackedInt32Array = groups[group][1]
			var calls: PackedInt32Array = groups[group][2]
			var lod := triangles.size() - 1 - stage
			if lod < 0 or rounds[index] != stage:
				continue
			var more_triangles := triangles[lod] * count
			var more_calls := 0 if members[group][lod] else calls[lod]
			if stage > 0:
				more_triangles -= triangles[lod + 1] * count
				more_calls -= calls[lod + 1] if members[group][lod + 1] == count else 0
			if triangles_left - more_triangles < triangles_held or calls_left - more_calls < calls_held:
				continue
			triangles_left -= more_triangles
			calls_left -= more_calls
			rounds[index] += 1
			members[group][lod] += count
			if stage > 0:
				members[group][lod + 1] -= count
	_ranges = members.map(func(lods: Array) -> Array: return lods.map(func(_count: int) -> Array: return []))
	for index in chunks.size():
		if rounds[index]:
			var chunk := chunks[index]
			_ranges[int(chunk.y)][-rounds[index]].append(Vector2i(int(chunk.z), int(chunk.w)))


## Each chunk as its size on the screen (negated, to sort by), its group, first index and count.
func _largest_first(groups: Array, zoom: float) -> PackedVector4Array:
	var chunks := PackedVector4Array()
	for group in groups.size():
		var data: Resource = groups[group][0]
		var smallest := LEAST_SIZES[0] / zoom * (OPTIONAL_SIZE if data.get_meta("optional") else 1.0)
		for chunk in Instances.chunks_seen(data, _eye, smallest):
			chunks.append(Vector4(-chunk.z * zoom, group, chunk.x, chunk.y))
	chunks.sort()
	return chunks
