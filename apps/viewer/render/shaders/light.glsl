// The light near the focus.
uniform vec3 sun;
uniform vec3 sunlight;
uniform vec3 zenith;
uniform vec3 skylight;
uniform vec3 groundlight;
uniform vec3 flame_position;
uniform float flame_power;
uniform vec3 shadow_centre;
uniform mat3 to_shadow;       // into a cube from -1 to 1, with z away from the sun
uniform float shadow_radius;  // m; 0 for no shadows

#ifdef FRAGMENT
uniform sampler2DShadow shadows;

// What lies beyond the cube is still shaded by what is in it, as the ground is under a lander.
float sun_share(vec3 position, vec3 normal) {
  vec3 place = to_shadow * (position + normal * shadow_radius * 0.003 - shadow_centre);
  if (shadow_radius == 0.0 || max(abs(place.x), abs(place.y)) > 0.99) return 1.0;
  vec3 lookup = vec3(place.xy, min(place.z - 0.002, 0.999)) * 0.5 + 0.5;
  float spread = 0.0005 * clamp(place.z, 1.0, 12.0);
  float share = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec2 corner = vec2(i & 1, i >> 1) * 2.0 - 1.0;
    share += texture(shadows, lookup + vec3(corner * spread, 0.0)) / 4.0;
  }
  return mix(share, 1.0, smoothstep(30.0, 120.0, place.z));
}

vec3 flamelight(vec3 position, vec3 normal) {
  vec3 way = flame_position - position;
  float facing = max(dot(normal, normalize(way)), 0.0);
  return vec3(1.0, 0.5, 0.2) * flame_power * facing / (dot(way, way) + flame_power + 0.1);
}
#endif
