// What covers the ground: dust, grass, rock, snow or sea. The world gives every shape and shore,
// and noise adds only mottling, and the shading of a rough surface.
uniform bool has_sea;
uniform bool has_life;
uniform float snow_line;  // m, at the equator

#ifdef FRAGMENT
struct Site {
  Spot spot;
  vec3 up;
  vec3 normal;
  float height;       // m; of the bed, under a sea
  float height_blur;  // m, across a pixel
  vec3 colour;
  float iciness;
  float footprint;  // radii, across a pixel
};

struct Grain {
  float mottle;  // about -1 to 1
  vec3 bump;     // a horizontal gradient
  vec3 crag;     // another, with sharp creases, for bare rock
};

// Only the octaves just above a pixel are summed, so the cost is the same at any range.
Grain grain_at(Site site) {
  const int octaves = 7;
  float finest = finest_level(site.footprint);
  float metre_level = float(top_level) - log2(body_radius);
  Grain grain = Grain(0.0, vec3(0.0), vec3(0.0));
  for (int i = 1; i <= octaves; ++i) {
    int level = int(floor(finest)) + i;
    float above = float(level) - finest;
    vec4 octave = noise(site.spot, level, 0) * min(above, 1.0) * min((float(octaves) - above) / 2.0, 1.0);
    // The larger it is, the more it gives way to what the world really has there.
    float size = float(level) - metre_level;  // log2 of m
    grain.mottle += octave.w * mix(0.6, 0.3, smoothstep(7.0, 13.0, size));
    grain.bump += octave.xyz * (0.03 * (1.0 - smoothstep(0.0, 5.0, size)) + 0.006 * (1.0 - smoothstep(7.0, 12.0, size)));
    grain.crag += octave.xyz * clamp(-8.0 * octave.w, -1.0, 1.0) * 0.075 * (1.0 - smoothstep(10.0, 12.5, size));
  }
  grain.bump -= site.up * dot(grain.bump, site.up);
  grain.crag -= site.up * dot(grain.crag, site.up);
  return grain;
}

// Loose dust slides off steep ground, and leaves it brighter.
vec3 bare_land(Site site, Grain grain, float steepness) {
  vec3 dust = mix(vec3(dot(site.colour, vec3(0.33))), site.colour, air_top > 1.0 ? 0.9 : 0.7);
  return dust * (0.62 + 0.3 * smoothstep(0.15, 0.6, steepness + 0.04 * grain.mottle));
}

vec3 living_land(Site site, Grain grain, float steepness) {
  float greenness = smoothstep(0.0, 0.3, 1.0 - site.colour.r / site.colour.g);
  float damp = 0.7 * noise(site.spot, 21, 200).w + 0.5 * noise(site.spot, 19, 200).w + 0.5 * grain.mottle +
               1.5 * steepness - 0.1;
  vec3 growth = mix(vec3(1.15, 0.88, 0.9), vec3(0.42, 0.52, 0.5), smoothstep(-0.7, 0.9, damp));
  vec3 land = site.colour * mix(vec3(0.56), 0.62 * growth, greenness);
  float rock = smoothstep(0.38, 0.62, steepness + 0.08 * grain.mottle);
  land = mix(land, vec3(0.21, 0.175, 0.13), rock);
  float cold = site.height / snow_line + 0.6 * square(site.up.z) + 0.07 * grain.mottle - 0.3 * steepness;
  float snow = smoothstep(0.86, 0.94, cold) * (1.0 - smoothstep(0.55, 0.75, steepness));
  return mix(land, vec3(0.62, 0.65, 0.69), max(snow, site.iciness));
}

// The bed shows through the shallows, and surf lines the shore.
vec3 sea_over(vec3 bed, float depth, Site site, Grain grain) {
  vec3 deep = body_colour * body_colour * 0.13 + 0.004;
  vec3 sea = mix(deep, body_colour * vec3(0.16, 0.36, 0.27), 1.0 / (1.0 + depth / 45.0));
  sea = mix(sea, bed * sqrt(body_colour), exp(-depth / 3.0));
  float surf = stripe(depth, 0.35 + 0.35 * grain.mottle, site.height_blur + 0.15);
  return mix(sea, vec3(0.8), 0.7 * max(surf, 0.0));
}

Cover cover_at(Site site) {
  Grain grain = grain_at(site);
  float cragginess = smoothstep(0.15, 0.6, length(site.normal - site.up)) * (has_life ? 1.0 : 0.3);
  vec3 normal = normalize(site.normal - grain.crag * cragginess);
  float steepness = length(normal - site.up);  // about the slope in rad
  vec3 land = (has_life ? living_land(site, grain, steepness) : bare_land(site, grain, steepness)) *
              (1.0 + 0.14 * grain.mottle);
  Cover cover = Cover(land, normalize(normal - grain.bump), 0.0);
  if (!has_sea) return cover;

  float wetness = clamp(0.5 - site.height / (site.height_blur + 1e-3), 0.0, 1.0);
  float ice = smoothstep(0.4, 0.6, site.iciness + 0.2 * grain.mottle);
  vec3 sea = mix(sea_over(0.5 * site.colour, max(-site.height, 0.0), site, grain), vec3(0.62, 0.69, 0.76), ice);
  return Cover(mix(land, sea, wetness), normalize(mix(cover.normal, site.up - 0.6 * grain.bump, wetness)),
               wetness * (1.0 - ice));
}
#endif
