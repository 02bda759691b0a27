// Small changes to normals and shadows that make the painted look.

// Light comes through a petal or leaf, so its far side is lit nearly as its near side is.
// Both vectors are in view space.
vec3 seedscapeTranslucent(vec3 normal, vec3 up) {
  return normalize(normal + up * 0.9 + vec3(0.0, 0.0, 0.35));
}

// A fall is lit as if it were nearly level, or it would be as dark as the cliff behind it.
vec3 seedscapeLevelled(vec3 normal) {
  return normalize(normal + vec3(0.0, 2.0, 0.0));
}

// An impostor's crossed cards would shade each other in hard quarters. So they cast their shadow from
// this many times their radius further from the light, where it falls on the same ground.
const float SHADOW_SETBACK = 1.5;

// Where the `corner` of such a card casts its shadow from. Both vectors are in the model's space.
vec3 seedscapeSetBack(vec3 corner, vec3 toLight) {
  return corner - normalize(toLight) * max(abs(corner.x), abs(corner.z)) * SHADOW_SETBACK;
}
