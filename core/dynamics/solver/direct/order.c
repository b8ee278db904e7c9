// The order in which a system's bodies are eliminated: fewest neighbours first. Eliminating a body links all that it was
// linked to, which adds nothing in a tree, little in a loop or a ladder, and too much in a net.
#include "core/dynamics/solver/direct/system.h"

static int32_t next_edge(const DirectSystem *system, int32_t edge, int32_t body) {
    return system->edges.items[edge].next[system->edges.items[edge].bodies[1] == body];
}

int32_t direct_find_edge(const DirectSystem *system, int32_t a, int32_t b) {
    // An edge is added at the head of both lists, so walking them in step ends with the shorter: a hub costs nothing.
    int32_t of_a = system->bodies.items[a].first_edge, of_b = system->bodies.items[b].first_edge;
    for (; of_a != NO_ID && of_b != NO_ID; of_a = next_edge(system, of_a, a), of_b = next_edge(system, of_b, b)) {
        if (direct_other_end(&system->edges.items[of_a], a) == b)
            return of_a;
        if (direct_other_end(&system->edges.items[of_b], b) == a)
            return of_b;
    }
    return NO_ID;
}

// Returns the edge, old or new. NO_ID without memory.
static int32_t connect(DirectSystem *system, int32_t a, int32_t b) {
    int32_t edge = direct_find_edge(system, a, b);
    DirectBody *first = &system->bodies.items[a], *second = &system->bodies.items[b];
    if (edge != NO_ID || !ARRAY_PUSH(&system->edges, (DirectEdge){{a, b}, {first->first_edge, second->first_edge}}))
        return edge;
    first->degree++;
    second->degree++;
    first->first_edge = second->first_edge = system->edges.count - 1;
    return first->first_edge;
}

static bool connect_mounts(DirectSystem *system, const DirectMounts *mounts) {
    for (int32_t end = 2; end < MOUNTED_ENDS; end++) {
        for (int32_t other = 0; other < end; other++) {
            int32_t a = direct_mounted_body(system, mounts, end), b = direct_mounted_body(system, mounts, other);
            if (a != NO_ID && b != NO_ID && connect(system, a, b) == NO_ID)
                return false;
        }
    }
    return true;
}

static bool connect_links(DirectSystem *system) {
    system->edges.count = system->order.count = system->later_edges.count = 0;
    for (int32_t i = 0; i < system->bodies.count; i++) {
        DirectBody *body = &system->bodies.items[i];
        body->first_edge = body->place = NO_ID;
        body->degree = 0;
    }
    for (int32_t i = 0; i < system->links.count; i++) {
        DirectLink *link = &system->links.items[i];
        bool joins_two = link->bodies[0] != NO_ID && link->bodies[1] != NO_ID;
        link->edge = joins_two ? connect(system, link->bodies[0], link->bodies[1]) : NO_ID;
        if (joins_two && link->edge == NO_ID)
            return false;
    }
    for (int32_t i = 0; i < system->mounts.count; i++)
        if (!connect_mounts(system, &system->mounts.items[i]))
            return false;
    return true;
}

// Its neighbours go into `pending`, since they may now be ready themselves.
static bool eliminate(DirectSystem *system, int32_t index) {
    DirectBody *body = &system->bodies.items[index];
    if (!ARRAY_RESERVE(&system->later_edges, system->later_edges.count + body->degree) ||
        !ARRAY_RESERVE(&system->pending, system->pending.count + body->degree))
        return false;
    body->place = system->order.count;
    ARRAY_PUSH_RESERVED(&system->order, index);
    body->first_later = system->later_edges.count;
    body->later_count = body->degree;
    int32_t first = system->pending.count;
    for (int32_t edge = body->first_edge; edge != NO_ID; edge = next_edge(system, edge, index)) {
        int32_t other = direct_other_end(&system->edges.items[edge], index);
        if (system->bodies.items[other].place != NO_ID)
            continue;
        system->bodies.items[other].degree--;
        ARRAY_PUSH_RESERVED(&system->later_edges, edge);
        ARRAY_PUSH_RESERVED(&system->pending, other);
    }
    for (int32_t i = first + 1; i < system->pending.count; i++)
        for (int32_t k = first; k < i; k++)
            if (connect(system, system->pending.items[i], system->pending.items[k]) == NO_ID)
                return false;
    return true;
}

static bool eliminate_up_to(DirectSystem *system, int32_t degree) {
    for (int32_t start = 0; start < system->bodies.count; start++) {
        system->pending.count = 0;
        for (int32_t index = start;; index = system->pending.items[--system->pending.count]) {
            const DirectBody *body = &system->bodies.items[index];
            if (body->place == NO_ID && body->degree <= degree && !eliminate(system, index))
                return false;
            if (system->pending.count == 0)
                break;
        }
    }
    return true;
}

DirectResult direct_order(DirectSystem *system) {
    if (!connect_links(system) || !ARRAY_RESERVE(&system->order, system->bodies.count))
        return DIRECT_NO_MEMORY;
    if (direct_is_plainly_dense(system->bodies.count, system->edges.count))
        return DIRECT_TOO_DENSE;
    for (int32_t degree = 1; degree <= DIRECT_MOST_NEIGHBOURS && system->order.count < system->bodies.count; degree++)
        if (!eliminate_up_to(system, degree))
            return DIRECT_NO_MEMORY;
    return system->order.count == system->bodies.count ? DIRECT_DONE : DIRECT_TOO_DENSE;
}
