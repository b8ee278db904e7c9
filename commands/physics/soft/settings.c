// What a soft is made of.
#include "generated/physics/soft/settings.h"

#include "commands/physics/colors.h"
#include "commands/physics/soft/softs.h"

// Programs often set a value in every frame, and the soft should still get to sleep.
static void set_number(Ref soft, float *setting, float value) {
    if (*setting != value)
        soft_wake(soft.world->core, soft.id);
    *setting = value;
}

/*: topic Ropes, cloth and soft bodies */

/*: PhysicsSoftStiffness(soft:soft, stretch#, bend#)
    Sets how a soft resists stretching and bending. Both are measured against its own weight and size, so they look the
    same however heavy, large or finely divided it is.
    soft: The soft to change.
    stretch: [0..1] 1, as ropes start, does not stretch. At 0.5 one that hangs by an end grows by a tenth, and a load
        can double its length. Cloth starts at 0.97, and soft bodies at 0.8.
    bend: [0..1] 0, as ropes and cloth start, is limp, and 1 is like a garden hose or card. For a soft body it is how
        firmly it keeps its shape, and starts at 0.5.
    @log 785
    @readers
 */
void do_PhysicsSoftStiffness(Ref soft, float stretch, float bend) {
    set_number(soft, &soft_of(soft)->stretch, stretch);
    set_number(soft, &soft_of(soft)->bend, bend);
}

void read_PhysicsSoftStiffness(Ref soft, float *stretch, float *bend) {
    *stretch = soft_of(soft)->stretch;
    *bend = soft_of(soft)->bend;
}

/*: PhysicsSoftPressure(soft:soft, pressure#)
    Blows a closed soft body up or lets it down. Other softs hold no air, and are not affected.
    soft: The soft to change.
    pressure: [0..10] Its volume as a multiple of what it was made with: 1 at first. 0 leaves its volume free.
    @log 786
    @readers
 */
void do_PhysicsSoftPressure(Ref soft, float pressure) {
    set_number(soft, &soft_of(soft)->pressure, pressure);
}

void read_PhysicsSoftPressure(Ref soft, float *pressure) {
    *pressure = soft_of(soft)->pressure;
}

/*: PhysicsSoftTear(soft:soft, stretch#)
    Lets a soft tear. It then gives under a heavy load, as it must in order to tear.
    soft: The soft to change.
    stretch: [0..100] A link breaks when it has grown by this share of its length: 0.5 is half as long again. 0, as at
        first, never tears.
    @log 787
    @readers
    @see CutPhysicsSofts
 */
void do_PhysicsSoftTear(Ref soft, float stretch) {
    set_number(soft, &soft_of(soft)->tear, stretch);
}

void read_PhysicsSoftTear(Ref soft, float *stretch) {
    *stretch = soft_of(soft)->tear;
}

/*: PhysicsSoftFriction(soft:soft, friction#)
    Sets how a soft grips. As between shapes, a pair uses the geometric mean.
    soft: The soft to change.
    friction: [0..1000] 0.6 at first.
    @log 788
    @readers
 */
void do_PhysicsSoftFriction(Ref soft, float friction) {
    set_number(soft, &soft_of(soft)->friction, friction);
}

void read_PhysicsSoftFriction(Ref soft, float *friction) {
    *friction = soft_of(soft)->friction;
}

/*: PhysicsSoftSelfCollide(soft:soft, enable)
    Keeps a soft from passing through itself, which costs time. Different softs always collide.
    soft: The soft to change.
    enable: True, or False as at first.
    @log 789
    @readers
 */
void do_PhysicsSoftSelfCollide(Ref soft, int32_t enable) {
    if (soft_of(soft)->self_collide != (enable != 0))
        soft_wake(soft.world->core, soft.id);
    soft_of(soft)->self_collide = enable != 0;
}

void read_PhysicsSoftSelfCollide(Ref soft, int32_t *enable) {
    *enable = soft_of(soft)->self_collide;
}

/*: PhysicsSoftFilter(soft:soft, category, mask=-1)
    Chooses what a soft collides with, and which casts and blasts find it.
    soft: The soft to change.
    category, mask: As for PhysicsShapeFilter.
    @log 790
    @readers
    @see PhysicsShapeFilter
 */
void do_PhysicsSoftFilter(Ref soft, int32_t category, int32_t mask) {
    soft_of(soft)->filter = (Filter){(uint32_t)category, (uint32_t)mask, 0};
    soft_disturb(soft.world->core, soft.id);
}

void read_PhysicsSoftFilter(Ref soft, int32_t *category, int32_t *mask) {
    *category = (int32_t)soft_of(soft)->filter.category;
    *mask = (int32_t)soft_of(soft)->filter.mask;
}

/*: PhysicsSoftColor(soft:soft, red, green, blue)
    Chooses the colour in which DrawPhysicsWorld and the replay viewer show a soft. Its readers give 0 until it is set.
    soft: The soft to change.
    red, green, blue: [0..255] As for Color.
    @log 791
    @readers
    @see PhysicsSoftEntity
 */
void do_PhysicsSoftColor(Ref soft, int32_t red, int32_t green, int32_t blue) {
    soft_of(soft)->color = chosen_color(red, green, blue);
    soft_of(soft)->entity_color = 0;
}

void read_PhysicsSoftColor(Ref soft, int32_t *red, int32_t *green, int32_t *blue) {
    split_color(soft_of(soft)->color, red, green, blue);
}
