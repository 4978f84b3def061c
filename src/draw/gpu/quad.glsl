// The corners of every quad.
layout(location = 0) in vec4 area;
layout(location = 1) in vec4 start;
layout(location = 2) in vec4 steps;
layout(location = 3) in vec4 source;
layout(location = 4) in vec4 tint;
layout(location = 5) in vec4 flash;
layout(location = 6) in vec4 traits;
uniform vec2 ledge_target;

uvec4 to_fixed(vec4 value) {
    uvec4 bits = uvec4(mod(min(abs(value), 1e6), 256.0) * 16777216.0);
    return bits * uvec4(ivec4(sign(value)));
}

void main() {
    ledge_area = area;
    ledge_start = start;
    ledge_steps = steps;
    ledge_source = source;
    ledge_tint = tint.bgra;
    ledge_flash = flash.bgra;
    ledge_traits = traits;
    ledge_fixed_start = to_fixed(start).zw;
    ledge_fixed_steps = to_fixed(steps);

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 position = mix(area.xy, area.zw, corner);
    if (traits.y > 0.0) {
        // The picture's own outline, a pixel wider, if that has fewer pixels than the box round it.
        mat2 to_source = mat2(steps.xy, steps.zw);
        vec2 fringe = abs(steps.xy) + abs(steps.zw), outline = source.zw + 2.0 * fringe, box = area.zw - area.xy;
        if (outline.x * outline.y < box.x * box.y * abs(determinant(to_source))) {
            position = start.xy + 0.5 + inverse(to_source) * (corner * outline - fringe - start.zw);
        }
    }
    ledge_position = position;
    gl_Position = vec4(position / ledge_target * 2.0 - 1.0, 0.0, 1.0);
}
