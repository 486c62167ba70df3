// Every program starts with this. Positions are from the eye, in non-rotating axes.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
#endif

uniform mat3 to_view;        // to right, up and ahead
uniform vec2 screen;         // px
uniform float focal_length;  // px
uniform float near;          // m

// Depth has no far plane. Its first half is the usual hyperbola, which the hardware interpolates
// exactly for each sample. Where that would blur more than a pixel's width, a logarithm takes over,
// and tells apart a few parts in a million out to 1e17 m.
float far_depth(float ahead) { return log2(max(ahead / (2e4 * near), 1.0)) / 100.0; }
float depth_of(float ahead) { return clamp(0.5 - 0.5 * near / ahead + far_depth(ahead), 0.0, 1.0); }

vec4 project(vec3 position) {
  vec3 seen = to_view * position;
  return vec4(seen.xy * 2.0 * focal_length / screen, 2.0 * far_depth(seen.z) * seen.z - near, seen.z);
}

// From light, of which 1 is a white surface in full sun, to the screen's values.
vec3 expose(vec3 light) {
  vec3 shown = pow(1.0 - exp(-light * (1.3 + 1.3 * light)), vec3(1.0 / 2.2));
  return mix(vec3(dot(shown, vec3(0.3, 0.55, 0.15))), shown, 1.15);
}

float square(float x) { return x * x; }

// 1 within half of `width` from zero, with an edge that is `blur` wide; it fades as it gets thin.
float stripe(float x, float width, float blur) {
  return clamp((width / 2.0 - abs(x)) / blur + 0.5, 0.0, min(1.0, width / blur));
}

// The same, at every multiple of `period`.
float stripes(float x, float period, float width, float blur) {
  float sharp = stripe(x - period * round(x / period), width, blur);
  return mix(sharp, width / period, smoothstep(0.2, 0.6, blur / period));
}
