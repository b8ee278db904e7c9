#include "core/scene/texture.h"

#include "core/base/elementary.h"
#include "core/base/memory.h"

Texture *texture_create(int32_t width, int32_t height, int32_t frame_count, int32_t flags) {
    Texture *texture = memory_allocate(sizeof *texture);
    if (texture)
        *texture = (Texture){.references = 1,
                             .width = width,
                             .height = height,
                             .frame_count = frame_count,
                             .flags = flags,
                             .blend = LAYER_MULTIPLY,
                             .u_scale = 1,
                             .v_scale = 1};
    return texture;
}

Texture *texture_retain(Texture *texture) {
    if (texture)
        texture->references++;
    return texture;
}

void texture_release(Texture *texture) {
    if (!texture || --texture->references > 0)
        return;
    if (texture->pixels)
        texture->free_pixels(texture->pixels);
    memory_free(texture->name);
    memory_free(texture);
}

// Growing, turning or moving the picture does the opposite to the coordinates.
TextureMatrix texture_matrix(const Texture *texture) {
    SineCosine turn = texture->degrees != 0 ? exact_sincos_degrees((double)texture->degrees) : (SineCosine){0, 1};
    float sine = (float)turn.sine, cosine = (float)turn.cosine;
    float u = texture->u_scale != 0 ? 1 / texture->u_scale : 0;
    float v = texture->v_scale != 0 ? 1 / texture->v_scale : 0;
    return (TextureMatrix){{cosine * u, sine * v, -texture->u_offset}, {-sine * u, cosine * v, -texture->v_offset}};
}
