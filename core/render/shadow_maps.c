#include "core/render/shadow_maps.h"

#include "core/desktop/driver.h"
#include "core/render/draw_list.h"

// Software OpenGL pays for every texel.
static int32_t affordable_side(void) {
    return driver_is_software() || driver_texture_limit() < 2 * SHADOW_MAP_GRID ? SHADOW_MAP_GRID : 2 * SHADOW_MAP_GRID;
}

bool shadow_maps_bind(ShadowMaps *maps, int32_t count) {
    if (!maps->texture) {
        glGenTextures(1, &maps->texture);
        glGenFramebuffers(1, &maps->framebuffer);
        maps->side = affordable_side();
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps->texture);
    if (count <= maps->count)
        return true;
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, maps->side, maps->side, count, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    maps->count = driver_has_run_out_of_memory() ? 0 : count;
    return maps->count > 0;
}

void shadow_maps_begin(const ShadowMaps *maps, int32_t index) {
    glBindFramebuffer(GL_FRAMEBUFFER, maps->framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps->texture, 0, index);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, maps->side, maps->side);
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void shadow_maps_free(ShadowMaps *maps) {
    if (maps->texture) {
        glDeleteTextures(1, &maps->texture);
        glDeleteFramebuffers(1, &maps->framebuffer);
    }
    *maps = (ShadowMaps){0};
}
