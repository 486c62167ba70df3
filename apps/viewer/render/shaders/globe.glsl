// A body's air, with a traced sphere in it unless its ground is meshed; or a star in its glare. One
// triangle covers the screen.
uniform bool is_star;
uniform bool is_giant;
uniform bool is_meshed;
uniform float floor_radius;  // of the sphere that all the ground covers

#ifdef VERTEX
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }
#else
out vec4 colour;

// However far off it is, it keeps a disc of two pixels.
vec4 star(float miss, float pixel) {
  float radius = max(1.0, 2.0 * pixel);
  float disc = clamp((radius - miss) / pixel + 0.5, 0.0, 1.0);
  float beyond = max(miss / radius, 1.0);
  float glare = (0.6 / pow(beyond, 4.0) + 0.55 / pow(beyond, 1.3)) *
                square(1.0 - smoothstep(1.0, 12.0, beyond));
  float limb = sqrt(max(1.0 - square(miss / radius), 0.0));
  vec3 tint = mix(body_colour, vec3(1.0), 0.35);
  return vec4(mix(sqrt(tint) * glare, expose(tint * (1.6 + 3.0 * limb)), disc), disc);
}

// Bands of cloud. `footprint` is the size of a pixel there, in radii.
vec3 giant_albedo(vec3 up, float footprint) {
  float finest = max(finest_level(footprint), 14.0);
  float latitude = up.z;
  float strength = 0.03;
  for (int level = top_level; float(level) > finest; --level, strength *= level == 20 ? 2.4 : 0.6)
    latitude += noise(spot_toward(up), level, 0).w * strength * min(float(level) - finest, 1.0);
  float bands = sin(latitude * 21.0) + 0.6 * sin(latitude * 47.0 + 1.0) + 0.4 * sin(latitude * 9.0);
  return mix(body_colour * 0.35, body_colour * 0.7 + 0.12, 0.5 + 0.25 * bands);
}

void main() {
  vec3 seen = normalize(vec3(gl_FragCoord.xy - screen / 2.0, focal_length));
  vec3 ray = to_body * (seen * to_view);
  float to_lowest = -dot(eye, ray);
  float miss = length(eye + ray * max(to_lowest, 0.0));
  float pixel = max(to_lowest, 1e-6) / focal_length;
  float half_chord = sqrt(max(1.0 - miss * miss, 0.0));
  float range = to_lowest - half_chord;
  float cover = to_lowest > 0.0 ? clamp((1.0 - miss) / pixel + 0.5, 0.0, 1.0) : 0.0;
  gl_FragDepth = cover > 0.5 ? depth_of(range * body_radius * seen.z) : 1.0;
  if (is_star) {
    colour = star(miss, pixel);
    return;
  }
  colour = vec4(0.0);
  if (is_meshed && floor_radius - miss > 6.0 * pixel) return;
  if (is_meshed) cover = 0.0;
  if (cover < 1.0) {
    Veil veil = veil_along(ray, 1e9);
    // Not by the gamma curve alone, or the faintest air would have a hard edge.
    vec3 sky = expose(veil.light) * sqrt(length(veil.light) / (length(veil.light) + 0.04));
    colour = vec4(sky, 1.0 - veil.share.g) * (1.0 - cover);
  }
  if (cover == 0.0) return;
  vec3 up = normalize(eye + ray * range);
  float footprint = range / focal_length / pow(max(half_chord, 0.03), 0.6);
  Cover ground = Cover(is_giant ? giant_albedo(up, footprint) : 0.45 * body_colour, up, 0.0);
  Veil veil = veil_along(ray, range);
  colour += vec4(expose(veil.light + veil.share * light_on(ground, up, ray, range, 1.0)), 1.0) * cover;
}
#endif
