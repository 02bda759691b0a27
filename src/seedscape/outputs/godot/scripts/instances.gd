## One plant, animal or stone in many places. It makes a MultiMesh for each level of detail (LOD),
## which its parent fills, and a static body for each run of neighbouring instances.
@tool
extends Node3D

const FLOATS_EACH := 12
const SHAPES_PER_BODY := 64
## A chunk is split while its radius is more than this fraction of its distance.
const OPENING_RATIO := 0.2

## Its metadata holds the meshes, finest first; the transforms; any collision shape; and the chunks.
## Chunks form a binary tree: 1 holds every instance, and n is split into 2n and 2n + 1.
@export var data: Resource
## One for each surface of each mesh, in order.
@export var materials: Array[Material] = []
@export_flags_3d_physics var collision_layer := 1

## What each LOD costs.
var triangles := PackedInt32Array()
var draw_calls := PackedInt32Array()

var _transforms: PackedFloat32Array
var _lods: Array[MultiMeshInstance3D] = []


func _ready() -> void:
	_transforms = data.get_meta("transforms")
	var unused := materials.duplicate()
	for mesh: ArrayMesh in data.get_meta("meshes"):
		for surface in mesh.get_surface_count():
			mesh.surface_set_material(surface, unused.pop_front())
		_add_lod(mesh)
	if data.has_meta("shape") and collision_layer:
		_add_bodies(data.get_meta("shape"))


func get_instance_count() -> int:
	@warning_ignore("integer_division")
	return _transforms.size() / FLOATS_EACH


func get_instance_transform(index: int) -> Transform3D:
	var row := _transforms.slice(index * FLOATS_EACH, (index + 1) * FLOATS_EACH)
	return Transform3D(
		Vector3(row[0], row[4], row[8]),
		Vector3(row[1], row[5], row[9]),
		Vector3(row[2], row[6], row[10]),
		Vector3(row[3], row[7], row[11]),
	)


## Shows just these instances at one LOD. Each range is a first index and a count.
func show_ranges(lod: int, ranges: Array) -> void:
	var buffer := PackedFloat32Array()
	for each: Vector2i in ranges:
		buffer.append_array(_transforms.slice(each.x * FLOATS_EACH, (each.x + each.y) * FLOATS_EACH))
	@warning_ignore("integer_division")
	_lods[lod].multimesh.instance_count = buffer.size() / FLOATS_EACH
	# An empty MultiMesh would still cost a draw call.
	_lods[lod].visible = not buffer.is_empty()
	if buffer:
		_lods[lod].multimesh.buffer = buffer


## Chunks whose instances are all about as far from the eye, as in the Barnes-Hut method. Each is
## a first index, a count, and the largest instance's radius over its distance.
static func chunks_seen(from: Resource, eye: Vector3, smallest: float) -> PackedVector3Array:
	var centres: PackedVector3Array = from.get_meta("chunk_centres")
	var spreads: PackedFloat32Array = from.get_meta("chunk_spreads")
	var radii: PackedFloat32Array = from.get_meta("chunk_instance_radii")
	var total: int = from.get_meta("count")
	var leaves := nearest_po2(total)
	var seen := PackedVector3Array()
	var waiting: Array[Vector2i] = [Vector2i(1, leaves)]
	while waiting:
		var next: Vector2i = waiting.pop_back()
		var chunk := next.x
		var first := chunk * next.y - leaves
		var distance := maxf(centres[chunk].distance_to(eye), 0.01)
		if first >= total or radii[chunk] < (distance - spreads[chunk]) * smallest:
			continue
		if next.y > 1 and spreads[chunk] > distance * OPENING_RATIO:
			waiting.append(Vector2i(chunk * 2, next.y >> 1))
			waiting.append(Vector2i(chunk * 2 + 1, next.y >> 1))
		else:
			seen.append(Vector3(first, mini(next.y, total - first), radii[chunk] / distance))
	return seen


func _add_lod(mesh: ArrayMesh) -> void:
	var indices := 0
	for surface in mesh.get_surface_count():
		indices += mesh.surface_get_array_index_len(surface)
	@warning_ignore("integer_division")
	triangles.append(indices / 3)
	draw_calls.append(mesh.get_surface_count())
	var node := MultiMeshInstance3D.new()
	node.name = "LOD%d" % _lods.size()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.mesh = mesh
	# Instances change places within a MultiMesh, which must not be taken for motion.
	node.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_lods.append(node)
	add_child(node)


func _add_bodies(shape: Shape3D) -> void:
	for first in range(0, get_instance_count(), SHAPES_PER_BODY):
		var body := StaticBody3D.new()
		body.collision_layer = collision_layer
		for index in range(first, mini(first + SHAPES_PER_BODY, get_instance_count())):
			var slot := body.create_shape_owner(body)
			body.shape_owner_set_transform(slot, get_instance_transform(index))
			body.shape_owner_add_shape(slot, shape)
		add_child(body)
