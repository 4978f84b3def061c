// The pixels of pictures, shapes and groups, as raster/pictures.rs has them. With LEDGE_EFFECT, a game's shader follows.
uniform sampler2D ledge_texture;
out vec4 ledge_color;

// `Kind`, in batch.rs.
#define LEDGE_IS_PICTURE (ledge_traits.x == 0.0)
#define LEDGE_IS_SHAPE (ledge_traits.x == 1.0)

vec4 ledge_texel(ivec2 at) {
    vec4 color = texelFetch(ledge_texture, ivec2(ledge_source.xy) + clamp(at, ivec2(0), ivec2(ledge_source.zw) - 1), 0);
    return LEDGE_IS_PICTURE ? color.bgra : color;
}

// How many of the target's pixels each of the source's covers.
vec2 ledge_per_pixel() {
    return 1.0 / max(vec2(length(ledge_steps.xz), length(ledge_steps.yw)), 1e-6);
}

// Premultiplied. `texel` is the pixel that `point` is in.
vec4 ledge_sample(vec2 point, ivec2 texel) {
    if (LEDGE_IS_SHAPE) return ledge_tint;
    vec4 color;
    if (ledge_traits.z > 0.0) {
        ivec2 at = ivec2(floor(point - 0.5));
        vec2 share = clamp((point - vec2(at) - 1.0) * max(ledge_per_pixel(), 1.0) + 0.5, 0.0, 1.0);
        vec4 top = mix(ledge_texel(at), ledge_texel(at + ivec2(1, 0)), share.x);
        color = mix(top, mix(ledge_texel(at + ivec2(0, 1)), ledge_texel(at + 1), share.x), share.y);
    } else {
        color = ledge_texel(texel);
    }
    color *= ledge_tint;
    return color * (1.0 - ledge_flash.a) + ledge_flash * color.a;
}

#ifdef LEDGE_EFFECT
uniform float ledge_density;

vec2 picture_size() {
    return ledge_source.zw / (LEDGE_IS_PICTURE ? 1.0 : ledge_density);
}

vec4 pixel(vec2 uv) {
    if (uv != clamp(uv, 0.0, 1.0)) return vec4(0.0);
    vec4 color = ledge_sample(uv * ledge_source.zw, ivec2(uv * ledge_source.zw));
    // What was added on a clear part of a group has no alpha, and would be lost.
    float alpha = max(max(color.r, color.g), max(color.b, color.a));
    return alpha > 0.0 ? vec4(color.rgb / alpha, alpha) : color;
}

vec4 effect(vec2 uv);
#endif

void main() {
    ivec2 gone = ivec2(LEDGE_CENTER) - ivec2(ledge_start.xy);
    vec2 point = ledge_start.zw + ledge_steps.xy * float(gone.x) + ledge_steps.zw * float(gone.y);
    // Floats may round across the edge of a pixel. The fixed point's eight whole bits put that right.
    uvec2 exact = ledge_fixed_start + ledge_fixed_steps.xy * uint(gone.x) + ledge_fixed_steps.zw * uint(gone.y);
    ivec2 texel = ivec2(floor(point));
    texel += ((ivec2(exact >> 24) - texel + 128) & 255) - 128;

    float cover = 1.0;
    if (ledge_traits.y > 0.0) {
        vec2 inside = ledge_traits.z > 0.0
            ? clamp(min(point, ledge_source.zw - point) * ledge_per_pixel() + 0.5, 0.0, 1.0)
            : vec2(equal(texel, clamp(texel, ivec2(0), ivec2(ledge_source.zw) - 1)));
        cover = inside.x * inside.y * float(LEDGE_CENTER == clamp(LEDGE_CENTER, ledge_area.xy, ledge_area.zw));
    }
#ifdef LEDGE_EFFECT
    vec4 color = clamp(effect(clamp(point / ledge_source.zw, 0.0, 1.0)), 0.0, 1.0);
    ledge_color = vec4(color.rgb, 1.0) * color.a * cover;
#else
    ledge_color = ledge_sample(point, texel) * cover;
#endif
    // By `Blend`: what hides nothing is added, and multiplying never brightens.
    if (ledge_traits.w == 1.0) ledge_color.a = 0.0;
    if (ledge_traits.w == 2.0) ledge_color.rgb = min(ledge_color.rgb, ledge_color.a);
}
