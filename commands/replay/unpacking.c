// The commands with which a dump holds, as text, what it cannot spell out.
#include "generated/replay/unpacking.h"

#include "commands/replay/command_codec.h"
#include "commands/replay/contents.h"
#include "core/base/base64.h"
#include "core/replay/parcel.h"
#include "core/replay/state.h"

/*: topic Recording and replays */

static int32_t refuse(const char *what, Trouble trouble) {
    if (trouble.kind == TROUBLE_MEMORY)
        return command_fail_memory();
    if (trouble.kind == TROUBLE_TOO_NEW || trouble.kind == TROUBLE_NEW_COMMAND)
        return command_fail("text is from a later release; update Tumble");
    return command_fail("text is not %s, or is cut off or altered; pass it as `tumble replay --dump` wrote it", what);
}

static bool decode(StringView text, ByteWriter *file, Trouble *trouble) {
    if (!ARRAY_RESERVE(&file->bytes, (int64_t)text.length + 1))
        return trouble_memory(trouble);
    return (base64_decode(text.bytes, (size_t)text.length, &file->bytes) && file->bytes.count > 0) ||
           trouble_set(trouble, TROUBLE_FOREIGN, 0);
}

static bool unpack(StringView text, ChunkType type, ByteWriter *content, Trouble *trouble) {
    ByteWriter file = {0};
    bool is_unpacked = decode(text, &file, trouble) && parcel_take(written_bytes(&file), type, content, trouble);
    byte_writer_free(&file);
    return is_unpacked;
}

/*: UnpackPhysicsWorld(text$) -> world
    As LoadPhysicsWorld, but from text, so that a program needs no file. A dump uses it for a world that no commands in
    the log lead to.
    text: A saved world in base64.
    @fails text is not that, is too new, or is damaged
    @see LoadPhysicsWorld, UnpackPhysicsGeometry, RunPhysicsCommands
 */
int32_t do_UnpackPhysicsWorld(StringView text) {
    Trouble trouble = {0};
    ByteWriter file = {0};
    Container container;
    World *contents = NULL;
    if (decode(text, &file, &trouble) &&
        container_open_bytes(&container, file.bytes.items, (size_t)file.bytes.count, CONTAINER_WORLD, &trouble)) {
        contents = saved_world_read(&container, &trouble);
        container_free(&container);
    }
    byte_writer_free(&file);
    return contents ? contents_adopt(contents) : refuse("a packed world", trouble);
}

/*: UnpackPhysicsGeometry(text$) -> geometry
    Makes a geometry from the text that a dump holds for a large mesh or terrain.
    text: As `tumble replay --dump` wrote it.
    @fails text is not that, is too new, or is damaged
    @see CreatePhysicsGeometry, UnpackPhysicsWorld
 */
int32_t do_UnpackPhysicsGeometry(StringView text) {
    Trouble trouble = {0};
    ByteWriter content = {0};
    Geometry *geometry = unpack(text, CHUNK_GEOMETRY, &content, &trouble) ? geometry_create() : NULL;
    if (geometry && !codec_take_geometry(written_bytes(&content), geometry, &trouble)) {
        geometry_free(geometry);
        geometry = NULL;
    }
    byte_writer_free(&content);
    return geometry ? geometry->handle : refuse("a packed geometry", trouble);
}

// With no world, it only checks that they can be read.
static bool run_all(PhysicsWorld *world, ByteReader commands, Trouble *trouble) {
    for (int32_t count = 1; bytes_left(&commands) > 0; count++) {
        LoggedCommand command;
        Value result;
        if (!codec_take_command(take_block(&commands), &command, trouble))
            return false;
        if (world && !codec_run(world, &command, &result, trouble))
            return trouble->kind == TROUBLE_NONE &&
                   command_fail("command %d of text does not suit the world: %s", count, command_last_error());
    }
    return true;
}

/*: RunPhysicsCommands(world:world, text$)
    Runs the commands and steps that the dump of a long log holds as text. They name objects by the order of making, so
    the program may change their settings beforehand, but should not make or free any.
    world: The world to run them in.
    text: As `tumble replay --dump` wrote it.
    @changes
    @fails text is not that, is too new, or is damaged
    @fails one of the commands is refused; those before it have then been run
    @see UnpackPhysicsWorld
 */
void do_RunPhysicsCommands(Ref world, StringView text) {
    Trouble trouble = {0};
    ByteWriter commands = {0};
    if (!unpack(text, CHUNK_RECORDS, &commands, &trouble) || !run_all(NULL, written_bytes(&commands), &trouble) ||
        !run_all(world.world, written_bytes(&commands), &trouble))
        refuse("packed commands", trouble);
    byte_writer_free(&commands);
}
