// Small changes to normals that make the painted look.

// Light comes through a petal or leaf, so its far side is lit nearly as its near side is.
// Both vectors are in view space.
vec3 seedscapeTranslucent(vec3 normal, vec3 up) {
  return normalize(normal + up * 0.9 + vec3(0.0, 0.0, 0.35));
}

// A fall is lit as if it were nearly level, or it would be as dark as the cliff behind it.
vec3 seedscapeLevelled(vec3 normal) {
  return normalize(normal + vec3(0.0, 2.0, 0.0));
}
