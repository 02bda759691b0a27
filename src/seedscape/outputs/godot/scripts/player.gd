## A first-person walker. It reads keys directly, so it needs nothing in the input map.
##
## W, A, S and D walk, as do the arrows. Shift runs, and Space jumps. A click gives the mouse to the
## camera, and Escape takes it back.
extends CharacterBody3D

## Metres a second.
@export var walking_speed := 4.5
@export var running_speed := 9.0
@export var swimming_speed := 2.5
@export var jumping_speed := 5.5
@export var gravity := 14.0
## The tallest step that it walks up, in metres.
@export var step_height := 0.5
## It swims in water that is deeper than this.
@export var wading_depth := 1.3
## Radians for each pixel, and for each second that an arrow is held.
@export var mouse_speed := 0.0025
@export var turning_speed := 2.2

## How far onto a step it is put, so that it stands on the top and not on the edge.
const STEP_DEPTH := 0.3
const STEEPEST_GAZE := 1.5
const BUOYANCY := 4.0

@onready var _camera: Camera3D = $Camera
@onready var _water_probe: RayCast3D = $WaterProbe


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event is InputEventKey and (event as InputEventKey).keycode == KEY_ESCAPE:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var turn := (event as InputEventMouseMotion).screen_relative * mouse_speed
		rotate_y(-turn.x)
		_camera.rotation.x = clampf(_camera.rotation.x - turn.y, -STEEPEST_GAZE, STEEPEST_GAZE)


func _physics_process(delta: float) -> void:
	rotate_y(_axis(KEY_RIGHT, KEY_LEFT) * turning_speed * delta)
	var back := clampf(_axis(KEY_W, KEY_S) + _axis(KEY_UP, KEY_DOWN), -1.0, 1.0)
	var direction := (global_basis * Vector3(_axis(KEY_A, KEY_D), 0.0, back)).normalized()
	var speed := running_speed if Input.is_physical_key_pressed(KEY_SHIFT) else walking_speed
	var depth := _water_depth()
	var is_swimming := depth > wading_depth and not is_on_floor() or depth > wading_depth + 0.05
	var rise := velocity.y - gravity * delta
	if is_swimming:
		speed = swimming_speed
		rise = (depth - wading_depth) * BUOYANCY
	if (is_on_floor() or is_swimming) and Input.is_physical_key_pressed(KEY_SPACE):
		rise = jumping_speed
	velocity = direction * speed + Vector3.UP * rise
	move_and_slide()
	if is_on_wall() and is_on_floor() and direction:
		_step_up(direction * STEP_DEPTH)


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))


func _water_depth() -> float:
	if not _water_probe.is_colliding():
		return 0.0
	return _water_probe.get_collision_point().y - global_position.y


func _step_up(ahead: Vector3) -> void:
	var up := Vector3.UP * step_height
	if test_move(global_transform, up) or test_move(global_transform.translated(up), ahead):
		return
	var landing := KinematicCollision3D.new()
	var lands := test_move(global_transform.translated(up + ahead), -up, landing)
	if lands and landing.get_angle() < floor_max_angle:
		global_position += up + ahead + landing.get_travel()
