// Walks the pieces of a shape that are near a box, and the near pairs of pieces of two shapes.
#include "core/collision/planar/piece.h"

void piece_walk_begin(PieceWalk *walk, const Shape *shape, Bounds box) {
    walk->only = 0;
    walk->uses_tree = planar_piece_count(shape) > 1;
    if (walk->uses_tree)
        tree_query_begin(&walk->query, &shape->outline->tree, box);
}

int32_t piece_walk_next(PieceWalk *walk) {
    if (walk->uses_tree)
        return tree_query_next(&walk->query);
    int32_t piece = walk->only;
    walk->only = TREE_NONE;
    return piece;
}

void piece_pairs_begin(PiecePairWalk *walk, const Shape *a, const Shape *b, Pose2 b_in_a, float margin) {
    walk->shape_a = a;
    walk->shape_b = b;
    walk->b_in_a = b_in_a;
    walk->a_in_b = pose2_relative(b_in_a, POSE2_IDENTITY);
    walk->margin = margin;
    walk->index_a = TREE_NONE;
    piece_walk_begin(&walk->walk_a, a,
                     planar_piece_count(a) > 1 ? planar_quick_bounds(b, b_in_a, margin) : BOUNDS_EMPTY);
}

bool piece_pairs_next(PiecePairWalk *walk) {
    while (walk->index_a == TREE_NONE || (walk->index_b = piece_walk_next(&walk->walk_b)) == TREE_NONE) {
        walk->index_a = piece_walk_next(&walk->walk_a);
        if (walk->index_a == TREE_NONE)
            return false;
        Bounds box = BOUNDS_EMPTY;
        if (planar_piece_count(walk->shape_b) > 1) {
            piece_of_shape(&walk->a, walk->shape_a, walk->index_a, walk->a_in_b);
            box = piece_bounds(&walk->a, vec2(0, 0), walk->margin);
        }
        piece_walk_begin(&walk->walk_b, walk->shape_b, box);
        piece_of_shape(&walk->a, walk->shape_a, walk->index_a, POSE2_IDENTITY);
    }
    piece_of_shape(&walk->b, walk->shape_b, walk->index_b, walk->b_in_a);
    return true;
}
