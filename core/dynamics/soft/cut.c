// Cutting links, and the faces that go with them.
#include "core/dynamics/internal.h"
#include "core/dynamics/soft/nearest.h"
#include "core/dynamics/soft/soft.h"

void soft_cut_link(World *world, Soft *soft, int32_t link) {
    SoftLink *cut = &soft_links(world, soft)[link];
    soft->cut_count += !cut->cut;
    cut->cut = true;
}

void soft_finish_cuts(World *world, int32_t id) {
    Soft *soft = world_soft(world, id);
    soft->layout_key = soft->pin_key = 0;
    soft_wake(world, id);
    SoftLink *links = soft_links(world, soft);
    SoftFace *faces = soft_faces(world, soft);
    if (!faces)
        return;
    for (SoftFace *face = faces; face < faces + soft->faces.count; face++)
        face->cut |= links[face->links[0]].cut || links[face->links[1]].cut || links[face->links[2]].cut;
    // A link with no face would be a thread that nobody sees.
    for (int32_t i = 0; i < soft->links.count; i++)
        links[i].cut = true;
    soft->cut_count = soft->links.count;
    for (int32_t i = 0; i < 3 * soft->faces.count; i++) {
        SoftLink *link = &links[faces[i / 3].links[i % 3]];
        if (!faces[i / 3].cut && link->cut) {
            link->cut = false;
            soft->cut_count--;
        }
    }
}

static void cut_pierced_faces(World *world, Soft *soft, Vec3 from, Vec3 along) {
    const Particle *particles = soft_particles(world, soft);
    const SoftLink *links = soft_links(world, soft);
    for (int32_t i = 0; i < soft->faces.count; i++) {
        const SoftFace *face = &soft_faces(world, soft)[i];
        Vec3 corners[3];
        bool is_whole = !face->cut;
        for (int32_t k = 0; k < 3; k++) {
            corners[k] = particles[face->corners[k]].position;
            is_whole &= !links[face->links[k]].cut;
        }
        float fraction;
        if (!is_whole || !segment_pierces(from, along, corners, &fraction))
            continue;
        int32_t farthest =
            vec3_greatest_axis(vec3_negate(shadow_weights(vec3_add_scaled(from, along, fraction), corners)));
        soft_cut_link(world, soft, face->links[(farthest + 1) % 3]);
    }
}

int32_t soft_cut(World *world, int32_t id, Vec3 from, Vec3 to, float reach) {
    Soft *soft = world_soft(world, id);
    if (!bounds_overlap(soft->bounds, bounds_inflate(bounds_include((Bounds){from, from}, to), reach + soft->radius)))
        return 0;
    Vec3 along = vec3_sub(to, from);
    const Particle *particles = soft_particles(world, soft);
    int32_t before = soft->cut_count;
    // A blade that passes through a rope is within its radius of several links, and should take out only one of them.
    int32_t nearest = NO_ID;
    float least = FLT_MAX;
    for (int32_t i = 0; i <= soft->links.count; i++) {
        const SoftLink *link = &soft_links(world, soft)[min_int(i, soft->links.count - 1)];
        Vec3 start = particles[link->ends[0]].position, on_blade, on_link;
        segments_closest(from, along, start, vec3_sub(particles[link->ends[1]].position, start), &on_blade, &on_link);
        float distance = vec3_distance(on_blade, on_link);
        bool is_near = i < soft->links.count && distance <= reach + soft->radius;
        if (is_near && (soft->faces.count > 0 || (reach > 0 && distance <= reach)))
            soft_cut_link(world, soft, i);
        if (is_near && distance < least) {
            least = distance;
            nearest = i;
        } else if (!is_near && nearest != NO_ID) {
            soft_cut_link(world, soft, nearest);
            nearest = NO_ID;
            least = FLT_MAX;
        }
    }
    cut_pierced_faces(world, soft, from, along);
    int32_t count = soft->cut_count - before;
    if (count > 0)
        soft_finish_cuts(world, id);
    return count;
}
