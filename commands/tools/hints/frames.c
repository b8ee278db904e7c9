// Hints about the main loop: something that every frame needs is missing from it, or in the wrong place.
#include "commands/graphics/state.h"
#include "commands/tools/hints/watching.h"
#include "core/base/encoding.h"

enum { PATIENCE = 20 }; // frames

#define DRAWS_PHYSICS "DrawPhysicsWorld DrawPhysicsImages"
#define READS_SCREEN "SaveBuffer CopyRect GrabImage ReadPixel ReadPixelFast GetColor CopyPixel CopyPixelFast"
#define COVERS_SCREEN                                                                                                  \
    "Cls RenderWorld Rect CopyRect DrawImage DrawImageRect DrawBlock DrawBlockRect TileImage TileBlock "               \
    "DrawPhysicsImage DrawPhysicsPolygon DrawTileMap"

// The first few are enough: a program with more worlds is no beginner's.
static const PhysicsWorld *world_with_moving_body(const Hints *hints, BasicSite *site) {
    for (int32_t i = 0; i < WATCHED_WORLD_LIMIT; i++) {
        const PhysicsWorld *world = find_of_kind(hints->worlds[i].handle, KIND_WORLD).world;
        *site = hints->worlds[i].site;
        for (int32_t id = 0; world && id < world->core->bodies.count; id++)
            if (world_body(world->core, id)->alive && world_body(world->core, id)->type == BODY_DYNAMIC)
                return world;
    }
    return NULL;
}

// Then it may well be showing the world in a way of its own.
static bool program_keeps_reading_world(const Hints *hints) {
    for (int32_t i = 0; i < all_command_count; i++) {
        const CommandInfo *command = all_commands[i];
        if ((command->library == LIBRARY_PHYSICS || command->library == LIBRARY_SCENE) &&
            command->result_type != VALUE_NONE && !command->result_kind && !command->changes_world &&
            basic_command_use(hints->program, i) == BASIC_MAY_REPEAT)
            return true;
    }
    return false;
}

static bool program_repeats_query(const Hints *hints) {
    for (int32_t i = 0; i < all_command_count; i++)
        if (ascii_contains_ignoring_case(all_commands[i]->topic, "queries") &&
            basic_command_use(hints->program, i) == BASIC_MAY_REPEAT)
            return true;
    return false;
}

static void check_drawing(Hints *hints, const PhysicsWorld *world, BasicSite flip) {
    bool is_2d = world->core->planar, renders = program_repeats(hints, "RenderWorld");
    bool draws = program_repeats(hints, DRAWS_PHYSICS);
    if (program_keeps_reading_world(hints))
        return;
    if (!renders && !(is_2d && draws))
        hint_say(hints, HINT_NOTHING_SHOWN, flip, "nothing draws the world; call %s in the loop, before Flip",
                 is_2d && world->entity_count == 0 ? "DrawPhysicsWorld" : "RenderWorld");
    else if (!draws && world->entity_count == 0 && !program_calls(hints, "AttachPhysicsEntity") &&
             graphics.mode.triangle_count == 0)
        hint_say(hints, HINT_NOTHING_SHOWN, hints->frames.drawing_site,
                 "RenderWorld draws entities, and no body has one; pass one to CreatePhysicsBody, or call "
                 "DrawPhysicsWorld in the loop");
}

static void check_loop(Hints *hints, BasicSite flip) {
    BasicSite world_site;
    const PhysicsWorld *world = world_with_moving_body(hints, &world_site);
    if (!world)
        return;
    // A program may also use a world only to ask it questions.
    if (!program_repeats(hints, "StepPhysics UpdatePhysics") && world->core->step_count <= 1 &&
        !program_repeats(hints, "PhysicsBodyPosition") && !program_repeats_query(hints))
        hint_say(hints, HINT_NEVER_STEPPED, world_site,
                 "nothing in this world moves, because no loop steps it; call StepPhysics once in each frame");
    check_drawing(hints, world, flip);
    if (world->core->planar && program_repeats(hints, DRAWS_PHYSICS) && !program_repeats(hints, COVERS_SCREEN))
        hint_say(hints, HINT_NEVER_CLEARED, flip,
                 "each frame is drawn over the last, so bodies leave trails; call Cls in the loop, before drawing");
}

static void after_flip(Hints *hints, const WatchedCall *call) {
    FrameWatch *frames = &hints->frames;
    frames->wiped_count = frames->wiping_site ? frames->wiped_count + 1 : 0;
    if (frames->wiped_count == PATIENCE && !program_calls(hints, "Viewport"))
        hint_say(hints, HINT_NOTHING_SHOWN, frames->wiping_site,
                 "this Cls wipes out the world before Flip can show it; move it above the drawing");
    frames->wiping_site = 0;
    frames->is_freshly_drawn = false;
    // It stops just past the one look, and so cannot overflow.
    if (frames->flip_count <= PATIENCE && ++frames->flip_count == PATIENCE &&
        program_calls(hints, "Graphics Graphics3D"))
        check_loop(hints, call->site);
    frames->new_world_count = frames->has_new_world ? frames->new_world_count + 1 : 0;
    frames->has_new_world = false;
    if (frames->new_world_count == PATIENCE && !program_calls(hints, "FreePhysicsWorld"))
        hint_say(hints, HINT_WORLD_EACH_FRAME, frames->new_world_site,
                 "this makes a new world in every frame, so nothing gets anywhere; move it above the loop");
}

static void after_new_world(Hints *hints, const WatchedCall *call) {
    hints->frames.has_new_world = true;
    hints->frames.new_world_site = call->site;
}

static bool program_makes_camera(const Hints *hints) {
    for (int32_t i = 0; i < all_command_count; i++)
        if (all_commands[i]->result_kind == &kinds[KIND_CAMERA] &&
            basic_command_use(hints->program, i) != BASIC_NEVER_CALLED)
            return true;
    return false;
}

static void after_drawing(Hints *hints, const WatchedCall *call) {
    hints->frames.drawing_site = call->site;
    hints->frames.is_freshly_drawn = true;
    hints->frames.wiping_site = 0;
}

static void after_render(Hints *hints, const WatchedCall *call) {
    after_drawing(hints, call);
    if (hints->frames.render_count > PATIENCE || ++hints->frames.render_count != PATIENCE)
        return;
    if (!program_makes_camera(hints))
        hint_say(hints, HINT_NOTHING_SHOWN, call->site,
                 "RenderWorld draws nothing without a camera; make one with CreateCamera or CreatePhysicsStage");
    else if (!program_repeats(hints, "Flip") && !program_calls(hints, READS_SCREEN " TrisRendered"))
        hint_say(hints, HINT_NOTHING_SHOWN, call->site,
                 "RenderWorld draws on the back buffer, which is not shown; call Flip after it, in the loop");
}

static bool has_lost_image(const PhysicsWorld *world) {
    for (int32_t i = 0; world && i < world->display.bodies.count; i++)
        if (world->display.bodies.items[i].image && !handle_find(world->display.bodies.items[i].image).object)
            return true;
    return false;
}

static void after_physics_drawing(Hints *hints, const WatchedCall *call) {
    after_drawing(hints, call);
    if (hints->frames.drawing_count > PATIENCE || ++hints->frames.drawing_count != PATIENCE)
        return;
    if (program_calls(hints, "BackBuffer") && !program_repeats(hints, "Flip") &&
        !program_calls(hints, READS_SCREEN " FrontBuffer ImageBuffer TextureBuffer RenderWorld"))
        hint_say(hints, HINT_NOTHING_SHOWN, call->site,
                 "this draws on the back buffer, which is not shown; call Flip after it, in the loop");
}

static void after_images(Hints *hints, const WatchedCall *call) {
    if (!hints->frames.has_drawn_images && !program_calls(hints, "FreeImage") &&
        has_lost_image(find_of_kind(call->arguments[0].i, KIND_WORLD).world))
        hint_say(hints, HINT_NOTHING_SHOWN, call->site,
                 "these bodies' images were loaded before Graphics, which frees all images; move Graphics above the "
                 "Include, LoadPhysicsScene or LoadImage");
    hints->frames.has_drawn_images = true;
    if (!hints->frames.drawing_site &&
        !program_calls(hints, "PhysicsBodyImage PhysicsShapeImage LoadPhysicsScene DrawPhysicsWorld"))
        hint_say(hints, HINT_NOTHING_SHOWN, call->site,
                 "DrawPhysicsImages draws nothing, because no body has an image; give them one with PhysicsBodyImage, "
                 "or use DrawPhysicsWorld");
    after_physics_drawing(hints, call);
}

static void after_cls(Hints *hints, const WatchedCall *call) {
    if (hints->frames.is_freshly_drawn)
        hints->frames.wiping_site = call->site;
}

// It may have copied the picture, or turned to another buffer.
static void after_other_graphics(Hints *hints, const WatchedCall *call) {
    (void)call;
    hints->frames.is_freshly_drawn = false;
    hints->frames.wiping_site = 0;
}

Watcher *frames_watcher(const CommandInfo *command) {
    return is_among(command, "Flip")                                      ? after_flip
           : is_among(command, "RenderWorld")                             ? after_render
           : is_among(command, "DrawPhysicsWorld")                        ? after_physics_drawing
           : is_among(command, "DrawPhysicsImages")                       ? after_images
           : is_among(command, "Cls")                                     ? after_cls
           : is_among(command, "CreatePhysicsWorld CreatePhysicsWorld2D") ? after_new_world
           : is_among(command, "SetBuffer " READS_SCREEN)                 ? after_other_graphics
                                                                          : NULL;
}
