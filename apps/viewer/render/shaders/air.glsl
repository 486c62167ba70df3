// Sunlight scattered once by air that thins exponentially, and one layer of cloud. Lengths are in
// radii of the body, and directions are in the axes that turn with it.
uniform mat3 to_body;
uniform vec3 eye;
uniform vec3 body_sun;
uniform vec3 haze;  // optical depth toward the zenith
uniform float haze_height;
uniform float air_top;  // 1 with no air
uniform bool has_clouds;

#ifdef FRAGMENT
// What lies between the eye and something: it adds light, and lets a share through.
struct Veil {
  vec3 light;
  vec3 share;
};

float density_at(float radius) { return exp(min((1.0 - radius) / haze_height, 12.0)); }

// Light that is scattered twice is allowed for by thinning the air on the way in.
vec3 sunlight_at(vec3 place) {
  if (air_top == 1.0) return vec3(1.0);
  float radius = length(place);
  float rise = dot(place, body_sun) / radius;
  float at_horizon = sqrt(1.57 / haze_height);
  float column = density_at(radius) / (abs(rise) + (1.0 - abs(rise)) / at_horizon);
  if (rise < 0.0) column = 2.0 * at_horizon * density_at(radius * sqrt(1.0 - rise * rise)) - column;
  return exp(-0.3 * haze * column);
}

// Samples crowd toward the lowest point of the ray, where the air is.
Veil air_along(vec3 ray, float range, float thinning) {
  Veil veil = Veil(vec3(0.0), vec3(1.0));
  float to_lowest = -dot(eye, ray);
  vec3 lowest = eye + ray * to_lowest;
  float half_chord = sqrt(max(air_top * air_top - dot(lowest, lowest), 0.0));
  float first = max(-half_chord, -to_lowest);
  float last = min(half_chord, range - to_lowest);
  if (air_top == 1.0 || last <= first) return veil;
  const int samples = 10;
  const vec3 airglow = vec3(0.005, 0.009, 0.02);
  float pivot = clamp(0.0, first, last);
  float root = -sqrt(pivot - first);
  float stride = (sqrt(last - pivot) - root) / float(samples);
  float phase = 0.66 + 0.22 * square(dot(ray, body_sun));
  for (int i = 0; i < samples; ++i, root += stride) {
    float from = root * abs(root);
    float to = (root + stride) * abs(root + stride);
    vec3 place = lowest + ray * (pivot + (from + to) / 2.0);
    vec3 kept = exp(-haze * thinning * density_at(max(length(place), 1.0)) * (to - from) / haze_height);
    veil.light += veil.share * (1.0 - kept) * (sunlight_at(place) * phase + airglow);
    veil.share *= kept;
  }
  return veil;
}

// Returns the cover, and in y how thick it is.
vec2 cloud_at(vec3 up, float footprint) {
  Spot spot = spot_toward(up * vec3(1.0, 1.0, 1.6));
  float finest = max(log2(footprint) + float(top_level) + 1.0, 9.0);
  float sum = 0.0;
  float strength = 0.42;
  for (int level = top_level - 1; float(level) > finest; --level, strength *= 0.84) {
    vec4 octave = noise(spot, level, 100);
    sum += octave.w * strength * min(float(level) - finest, 1.0);
    if (level > 21) spot.rest += cross(octave.xyz, up) * 0.03 * exp2(float(level));
  }
  return vec2(smoothstep(0.24, 0.6, sum), smoothstep(0.3, 0.75, sum));
}

// Air that gives a bright sky would wash out the ground, so it is thinned below the horizon.
Veil veil_along(vec3 ray, float range) {
  float to_lowest = -dot(eye, ray);
  vec3 lowest = eye + ray * to_lowest;
  float steepness = to_lowest > 0.0 ? sqrt(max(1.0 - dot(lowest, lowest), 0.0)) : 0.0;
  float thinning = mix(1.0, 0.4, smoothstep(0.0, 0.25, steepness));
  Veil veil = air_along(ray, range, thinning);
  if (!has_clouds) return veil;
  float ceiling = 1.0 + 0.8 * haze_height;
  float half_chord = sqrt(max(ceiling * ceiling - dot(lowest, lowest), 0.0));
  bool is_below = length(eye) < ceiling;
  float distance = to_lowest + (is_below ? half_chord : -half_chord);
  if (half_chord == 0.0 || distance < 0.0 || distance > range) return veil;
  vec3 place = eye + ray * distance;
  vec2 cloud = cloud_at(place / ceiling, distance / focal_length / pow(half_chord, 0.6));
  // It has no thickness, so it thins out where it would be seen to be a sheet.
  float cover = 0.92 * cloud.x * smoothstep(0.0, 0.15 * haze_height, distance) *
                smoothstep(0.9, 1.9, half_chord / sqrt(haze_height));
  if (cover == 0.0) return veil;
  float daylight = smoothstep(-0.1, is_below ? 0.25 : 0.6, dot(place, body_sun));
  vec3 light = sunlight_at(place) * daylight * (is_below ? 1.25 - 0.6 * cloud.y : 0.8 + 0.4 * cloud.y) +
               vec3(0.008, 0.01, 0.016);
  Veil before = air_along(ray, distance, thinning);
  return Veil(mix(veil.light, before.light + before.share * light, cover), veil.share * (1.0 - cover));
}
#endif
