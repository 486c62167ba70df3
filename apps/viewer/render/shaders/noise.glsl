// Noise that is as precise at a pebble as at a continent. It lies on a skewed lattice whose unit is
// 2^-24 of the body's radius, and a place is a whole lattice point plus a float that is small nearby.
#ifdef FRAGMENT
uniform int seed;

struct Spot {
  ivec3 whole;
  vec3 rest;
};

const int top_level = 24;  // a cell of level n is 2^n units across

vec3 skew(vec3 v) { return v + (v.x + v.y + v.z) / 3.0; }
vec3 unskew(vec3 v) { return v - (v.x + v.y + v.z) / 6.0; }

// Of the noise that can be seen where a pixel spans `footprint` radii.
float finest_level(float footprint) { return max(log2(footprint) + float(top_level) + 1.3, -1.0); }

// For coarse levels only.
Spot spot_toward(vec3 up) { return Spot(ivec3(0), skew(up) * exp2(float(top_level))); }

// Returns the place within its cell.
vec3 locate(Spot spot, int level, out ivec3 cell) {
  ivec3 coarse = spot.whole >> level;
  vec3 place = (vec3(spot.whole - (coarse << level)) + spot.rest) * exp2(-float(level)) +
               float(level) * vec3(0.37, 0.61, 0.83);
  cell = coarse + ivec3(floor(place));
  return fract(place);
}

// Three numbers from -1 to 1.
vec3 scatter(ivec3 cell, int salt) {
  uvec3 mixed = uvec3(cell) * uvec3(0x9e3779b1u, 0x7a3c85d3u, 0xd1b54a33u);
  uint bits = mixed.x + mixed.y + mixed.z + uint(salt + 64 * seed) * 0x632be5abu;
  bits = (bits ^ (bits >> 15)) * 0xa54ff53bu;
  bits = (bits ^ (bits >> 14)) * 0x510e527fu;
  return vec3(ivec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u)) / 511.5 - 1.0;
}

vec4 corner_share(ivec3 cell, vec3 inside, vec3 corner, int salt) {
  vec3 away = unskew(inside - corner);
  vec3 lean = scatter(cell + ivec3(corner), salt);
  float room = max(0.5 - dot(away, away), 0.0);
  float rise = dot(lean, away);
  return room * room * vec4(room * lean - 6.0 * rise * away, room * rise);
}

// Simplex noise from about -1 to 1 in w, with its gradient in xyz.
vec4 noise(Spot spot, int level, int salt) {
  ivec3 cell;
  vec3 inside = locate(spot, level, cell);
  vec3 rank = vec3(greaterThan(inside, inside.yzx)) + vec3(greaterThanEqual(inside, inside.zxy));
  salt += level;
  return 40.0 * (corner_share(cell, inside, vec3(0.0), salt) +
                 corner_share(cell, inside, step(1.5, rank), salt) +
                 corner_share(cell, inside, step(0.5, rank), salt) +
                 corner_share(cell, inside, vec3(1.0), salt));
}
#endif
