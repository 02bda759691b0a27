## A top-down walker. It reads keys directly, so it needs nothing in the input map.
##
## W, A, S and D walk, as do the arrows. Shift runs. It draws itself, as a stand-in for your hero.
extends CharacterBody2D

## The side of one of its own pixels: 1 for tiles of 16, and 2 for tiles of 32.
@export var pixel := 1
## Its own pixels a second.
@export var walking_speed := 72.0
@export var running_speed := 144.0

const FIGURE: Array[String] = [
	"...oooo...",
	"..ohhhho..",
	".oohhhhoo.",
	"ohhhhhhhho",
	".oooooooo.",
	".offffffo.",
	".offffffo.",
	"..offffo..",
	".occcccco.",
	"ofccccccfo",
	"ofccccccfo",
	".oolllloo.",
]
const COLOURS := {
	"o": Color("2b2030"),
	"h": Color("e8c060"),
	"f": Color("f2c29b"),
	"c": Color("c8433c"),
	"l": Color("3c5090"),
}
## How far it goes between steps.
const STRIDE := 10.0

var _facing := Vector2.DOWN
var _walked := 0.0


func _physics_process(delta: float) -> void:
	var direction := Vector2(
		_held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT),
		_held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	)
	var speed := running_speed if Input.is_physical_key_pressed(KEY_SHIFT) else walking_speed
	velocity = direction.normalized() * speed * pixel
	move_and_slide()
	_walked = _walked + speed * delta if direction else 0.0
	if direction:
		_facing = direction
	queue_redraw()


func _draw() -> void:
	draw_set_transform(Vector2(-5, -14) * pixel, 0.0, Vector2.ONE * pixel)
	draw_rect(Rect2(1, 14, 8, 2), Color(0, 0, 0, 0.25))
	for leg in 2:
		var is_lifted := _walked > 0.0 and int(_walked / STRIDE) % 2 == leg
		draw_rect(Rect2(2 + leg * 4, 12, 2, 2 if is_lifted else 3), COLOURS.o)
	for y in FIGURE.size():
		for x in FIGURE[y].length():
			if FIGURE[y][x] in COLOURS:
				draw_rect(Rect2(x, y, 1, 1), COLOURS[FIGURE[y][x]])
	if _facing.y >= 0.0:
		for x: int in [3, 6]:
			draw_rect(Rect2(x + _facing.x, 6, 1, 1), COLOURS.o)


func _held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))
