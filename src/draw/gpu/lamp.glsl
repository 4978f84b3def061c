// One light's share of the light map, as raster/lights.rs and light/shadow.rs have it.
uniform sampler2D shadows;
out vec4 color;

// How much light gets `distance` along one direction of the shadow in `row`.
float past(int direction, int row, float distance, float soak) {
    float wall = texelFetch(shadows, ivec2(direction % textureSize(shadows, 0).x, row), 0).r;
    return clamp(1.0 - (distance - wall) / soak, 0.0, 1.0);
}

void main() {
    float radius = ledge_steps.x, soak = ledge_steps.y;
    int row = int(ledge_steps.z);
    vec2 offset = LEDGE_CENTER - ledge_start.zw;
    float left = max(1.0 - dot(offset, offset) / (radius * radius), 0.0), strength = left * left;
    if (row >= 0) {
        bool is_across = abs(offset.x) >= abs(offset.y);
        vec2 point = is_across ? offset : vec2(offset.y, -offset.x);
        float side = (point.x < 0.0 ? 2.0 : 0.0) + (is_across ? 0.0 : 1.0);
        point = point.x < 0.0 ? -point : point;
        float per_side = float(textureSize(shadows, 0).x) / 4.0;
        float direction = ((point.y / max(point.x, 1e-6) + 1.0) / 2.0 + side + 4.0) * per_side - 0.5;
        int first = int(direction);
        strength *= mix(past(first, row, point.x, soak), past(first + 1, row, point.x, soak), fract(direction));
    }
    color = vec4(ledge_tint.rgb * strength, 0.0);
}
