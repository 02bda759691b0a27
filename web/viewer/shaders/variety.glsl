// A site repeats a few siblings of each plant. This tells wild ones apart by the place of their `foot`.
// With an `amount` of 0 it changes nothing.

// The most by which one differs in height, leans, and is higher on one side, each as a fraction.
// It is seldom taller than its mesh, since views are chosen to see over that.
const vec3 OWN_SHAPE = vec3(0.13, 0.055, 0.2);
const vec3 OWN_BIAS = vec3(-0.65, 0.0, 0.0);
// Its shape changes over these metres of height, so that its foot stays on the ground.
const vec2 OWN_SHAPE_FROM = vec2(0.6, 3.0);
// The most by which it is brighter, and warmer.
const vec2 OWN_TINT = vec2(0.14, 0.09);

// Four random numbers from -1 to 1. They vary smoothly, so a foot that is rounded keeps them.
vec4 seedscapeOwn(vec3 foot) {
  return sin(foot.x * vec4(1.3, 2.9, 0.7, 2.3) + foot.z * vec4(2.1, -0.9, 3.1, -1.7));
}

// What to add to a `local` position.
vec3 seedscapeOwnShape(vec3 local, vec3 foot, float amount) {
  vec3 own = (seedscapeOwn(foot).xyz + OWN_BIAS) * OWN_SHAPE * amount * smoothstep(OWN_SHAPE_FROM.x, OWN_SHAPE_FROM.y, local.y);
  return vec3(own.y * local.y, own.x * local.y + own.z * clamp(local.x + local.z, -3.0, 3.0), 0.0);
}

// What to multiply its linear colour by.
vec3 seedscapeOwnTint(vec3 foot, float amount) {
  vec2 own = seedscapeOwn(foot).wy * OWN_TINT * amount;
  return 1.0 + own.x + own.y * vec3(1.0, 0.0, -1.0);
}
