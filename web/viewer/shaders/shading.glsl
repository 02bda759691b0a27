// Small changes to normals and colours that make the painted look.

// Light comes through a petal or leaf, so its far side is lit nearly as its near side is.
// Both vectors are in view space.
vec3 seedscapeTranslucent(vec3 normal, vec3 up) {
  return normalize(normal + up * 0.9 + vec3(0.0, 0.0, 0.35));
}

// Rock shows its facets. `facet` is the triangle's own normal, and `rock` the fraction of rock.
vec3 seedscapeFaceted(vec3 normal, vec3 facet, float rock) {
  return normalize(mix(normal, facet, smoothstep(0.4, 0.9, rock) * 0.75));
}

// A fall is lit as if it were nearly level, or it would be as dark as the cliff behind it.
vec3 seedscapeLevelled(vec3 normal) {
  return normalize(normal + vec3(0.0, 2.0, 0.0));
}

// Grey blades take the colour of the ground that they stand on.
vec3 seedscapeGrass(vec3 blade, vec3 ground) {
  return blade * ground * 1.45;
}
