// With these uniforms it changes nothing, so the software renderer can judge it: { all = { 1, 1 }, tint = "white", on = true }
uniform vec2 all;
uniform vec4 tint;
uniform bool on;
uniform float unset;

vec4 effect(vec2 uv) {
    return on ? pixel(uv * all) * tint + unset : vec4(1.0);
}
