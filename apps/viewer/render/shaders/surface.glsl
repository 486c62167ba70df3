// The look of a body, made up from its colour and from whether it has air and seas.
uniform vec3 body_colour;  // linear
uniform bool is_giant;
uniform bool has_ocean;
uniform bool has_life;
uniform bool has_height_map;
uniform vec3 pad_up;  // with no pad, where a craft starts

#ifdef FRAGMENT
struct Terrain {
  float coarse;  // these two add up to an elevation, with the shore at 0
  float fine;
  float mottle;
  vec3 slope;
};

struct Cover {
  vec3 albedo;
  vec3 normal;
  float wetness;
};

// `footprint` is the size of a pixel there, in radii.
Terrain terrain_at(Spot spot, vec3 up, float footprint) {
  Terrain terrain = Terrain(0.0, 0.0, 0.0, vec3(0.0));
  float finest = max(log2(footprint) + float(top_level) + 1.3, -1.0);
  float strength = 1.0;
  for (int level = top_level; float(level) > finest; --level, strength *= 0.6) {
    float weight = min(float(level) - finest, 1.0);
    // The ground is not really shaped so, and a slope much wider than the view would only dim it.
    float relief = weight * clamp((finest + 10.0 - float(level)) / 3.0, 0.0, 1.0);
    vec4 octave = noise(spot, level, 0);
    if (level > 20) terrain.coarse += octave.w * strength * weight;
    if (level <= 20) terrain.fine += octave.w * strength * weight;
    if (level > 22) continue;
    terrain.mottle += octave.w * mix(0.4 * weight, 1.0, relief) * weight;
    terrain.slope += octave.xyz * relief * 0.02;
    if (air_top > 1.0) continue;
    vec4 pit = crater(spot, level + 1, up);
    terrain.slope += pit.xyz * relief * 0.42;
    terrain.mottle += pit.w * relief * 0.8;
  }
  return terrain;
}

// Land is raised round the pad, with a coast to its east.
float elevation_of(Terrain terrain, vec3 up) {
  float range = length(up - pad_up);
  float eastward = dot(up, cross(vec3(0.0, 0.0, 1.0), pad_up));
  float coast = clamp(0.08 - 5.0 * eastward, -0.3, 0.22);
  return mix(terrain.coarse - 0.04, coast, exp(-square(range / 0.2))) +
         terrain.fine * mix(0.25, 1.0, smoothstep(0.005, 0.05, range));
}

vec3 living_land(Terrain terrain, vec3 up, float elevation) {
  float damp = noise(spot_toward(up), 23, 200).w + 0.22 * terrain.mottle +
               exp(-square(length(up - pad_up) / 0.25)) * 0.5 + 0.8 * abs(up.z) - 0.1;
  vec3 land = mix(vec3(0.4, 0.3, 0.15), vec3(0.14, 0.2, 0.05), smoothstep(-0.45, 0.0, damp));
  land = mix(land, vec3(0.05, 0.11, 0.028), smoothstep(0.3, 1.3, damp));
  land = mix(land, vec3(0.2, 0.17, 0.13), smoothstep(0.45, 0.7, elevation + 0.05 * terrain.mottle));
  land = mix(land, vec3(0.8), smoothstep(0.85, 0.95, elevation + 0.09 * terrain.mottle));
  return mix(vec3(0.48, 0.41, 0.26), land, smoothstep(0.001, 0.008, elevation));
}

vec3 bare_land(Terrain terrain) {
  vec3 tint = mix(vec3(dot(body_colour, vec3(0.33))), body_colour, air_top > 1.0 ? 0.85 : 0.55);
  return tint * mix(0.36, 0.66, smoothstep(-0.3, -0.02, terrain.coarse + 2.0 * terrain.fine));
}

Cover giant_cover(Terrain terrain, vec3 up) {
  float latitude = up.z + 0.03 * terrain.coarse + 0.12 * terrain.fine;
  float bands = sin(latitude * 21.0) + 0.6 * sin(latitude * 47.0 + 1.0) + 0.4 * sin(latitude * 9.0);
  return Cover(mix(body_colour * 0.35, body_colour * 0.7 + 0.12, 0.5 + 0.25 * bands), up, 0.0);
}

// `height` is that of the real ground, in radii.
Cover cover_at(Spot spot, vec3 up, vec3 normal, float height, float footprint) {
  Terrain terrain = terrain_at(spot, up, footprint);
  if (is_giant) return giant_cover(terrain, up);
  float elevation = has_height_map ? height * 100.0 : elevation_of(terrain, up);
  if (!has_height_map && height > 1e-6) elevation = max(elevation, min(height * 200.0, 0.03));
  vec3 land = (has_life ? living_land(terrain, up, elevation) : bare_land(terrain)) *
              max(1.0 + 0.13 * terrain.mottle, 0.3);
  float cold = abs(up.z) + 0.04 * terrain.coarse + 0.3 * terrain.fine;
  float ice = air_top > 1.0 ? smoothstep(0.92, 0.93, cold) : 0.0;
  float wetness = has_ocean ? (1.0 - ice) * clamp(0.5 - elevation / (6.0 * footprint + 2e-5), 0.0, 1.0) : 0.0;
  vec3 deep = body_colour * body_colour * 0.13 + 0.004;
  vec3 sea = mix(deep, body_colour * vec3(0.2, 0.42, 0.27), exp(min(elevation, 0.0) * 22.0));
  float roughness = has_life ? mix(0.45, 1.8, smoothstep(0.1, 0.5, elevation)) : 1.0;
  // Waves show only from nearby.
  float swell = mix(0.9, 0.1, smoothstep(1e-6, 1e-4, footprint));
  vec3 slope = (terrain.slope - up * dot(terrain.slope, up)) * mix(roughness, swell, wetness);
  return Cover(mix(mix(land, vec3(0.78, 0.82, 0.86), ice), sea, wetness), normalize(normal - slope), wetness);
}

vec3 light_on(Cover cover, vec3 up, vec3 ray, float shadow) {
  float rise = dot(up, body_sun);
  vec3 direct = sunlight_at(up) * shadow * smoothstep(-0.02, 0.04, rise);
  // Dust throws light back the way it came, so a moon is bright to its edge.
  float facing = pow(max(dot(cover.normal, body_sun), 0.0), air_top > 1.0 ? 1.0 : 0.8);
  // Enough to land by, and little from orbit.
  vec3 night = vec3(0.02, 0.024, 0.036) * (0.6 + 2.0 * exp((1.0 - length(eye)) * 50.0));
  vec3 ambient = night + (0.4 * haze + 0.2 * length(haze)) * smoothstep(-0.12, 0.3, rise);
  float glint = pow(max(dot(cover.normal, normalize(body_sun - ray)), 0.0), 160.0);
  float mirror = pow(1.0 - abs(dot(cover.normal, ray)), 5.0);
  return cover.albedo * (direct * facing + ambient) +
         cover.wetness * (direct * glint * 0.5 + ambient * mirror * 0.5);
}
#endif
