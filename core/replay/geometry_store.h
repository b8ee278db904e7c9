// Hulls, meshes and outlines in files. Each has a chunk of its own, and states name it by the digest of its content, so
// a level is stored once however many keyframes a log has.
#pragma once

#include "core/base/key_map.h"
#include "core/collision/shapes/shape.h"
#include "core/replay/container.h"

typedef struct {
    Shape shape; // retained, so that its address is not reused
    uint64_t digest;
    bool is_in_use; // it was put since the last pruning
} StoredGeometry;

// Zeroed at first.
typedef struct {
    ByteWriter *chunks; // where geometry that is met for the first time goes; NULL when only hashing
    ARRAY(StoredGeometry) stored;
    KeyMap by_address, by_digest; // to places in `stored`, from 1
    IntArray words;
    ByteWriter content;
} GeometryWriter;

// Writes a sized shape in full, and any other as its digest.
bool geometry_put(GeometryWriter *writer, ByteWriter *out, const Shape *shape, Trouble *trouble);
// Lets go of geometry that has not been put since the last time.
void geometry_writer_prune(GeometryWriter *writer);
void geometry_writer_free(GeometryWriter *writer);

typedef struct {
    const Container *container;
    KeyMap chunks;       // from digests to places in the container's list, from 1
    KeyMap by_digest;    // to places in `loaded`, from 1
    ARRAY(Shape) loaded; // retained
    IntArray words;
    ByteWriter content;
} GeometryReader;

// The container must stay where it is. The reader is to be freed even if this fails.
bool geometry_reader_open(GeometryReader *reader, const Container *container, Trouble *trouble);
// On success the shape holds a reference.
bool geometry_take(GeometryReader *reader, ByteReader *in, Shape *shape, Trouble *trouble);
void geometry_reader_free(GeometryReader *reader);
