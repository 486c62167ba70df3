// A body as a traced sphere in its air, or a star in its glare. One triangle covers the screen.
uniform float body_radius;  // m
uniform bool is_star;
uniform bool is_solid;  // not while the ground is drawn as a mesh

#ifdef VERTEX
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }
#else
uniform sampler2D heights;  // in radii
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

float mapped_height(vec3 up) {
  if (!has_height_map) return 0.0;
  vec2 place = vec2(atan(up.y, up.x) / 6.2831853, -asin(clamp(up.z, -1.0, 1.0)) / 3.1415927);
  return textureLod(heights, place + 0.5, 0.0).r;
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
  gl_FragDepth = is_solid && cover > 0.5 ? depth_of(range * body_radius * seen.z) : 1.0;
  if (is_star) {
    colour = star(miss, pixel);
    return;
  }
  colour = vec4(0.0);
  if (!is_solid && (1.0 - miss) > 6.0 * pixel && !has_height_map) return;
  if (!is_solid) cover = 0.0;
  if (cover < 1.0) {
    Veil veil = veil_along(ray, 1e9);
    // Not by the gamma curve alone, or the faintest air would have a hard edge.
    vec3 sky = expose(veil.light) * sqrt(length(veil.light) / (length(veil.light) + 0.04));
    colour = vec4(sky, 1.0 - veil.share.g) * (1.0 - cover);
  }
  if (cover == 0.0) return;
  vec3 up = normalize(eye + ray * range);
  float footprint = range / focal_length / pow(max(half_chord, 0.03), 0.6);
  Cover ground = cover_at(spot_toward(up), up, up, mapped_height(up), footprint);
  Veil veil = veil_along(ray, range);
  colour += vec4(expose(veil.light + veil.share * light_on(ground, up, ray, 1.0)), 1.0) * cover;
}
#endif
