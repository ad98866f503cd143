/* The boundaries of a family: its members less those that lie beyond another. */
#include "learn/space/nodes.h"

static Family combine(Diagram *diagram, Combination how, Family one, Family other)
{
    if (other == FAMILY_EMPTY)
        return one;
    if (one == FAMILY_EMPTY || one == other)
        return how == COMBINE_UNION ? other : FAMILY_EMPTY;
    const uint64_t key = (uint64_t)one << 32 | other;
    const uint64_t *known = map_find(&diagram->combined[how], key);
    if (known)
        return *known;
    const size_t base = diagram->pending.count;
    const uint32_t depth = diagram->nodes.at[one].depth,
                   options = diagram->axes->scales.at[diagram->order[depth]].options;
    for (uint32_t i = diagram->nodes.at[one].first, j = diagram->nodes.at[other].first, end = 0;
         end < options;) {
        const Arc left = diagram->arcs.at[i], right = diagram->arcs.at[j];
        end = MIN(left.end, right.end);
        add_arc(diagram, base, end, combine(diagram, how, left.child, right.child));
        i += left.end == end;
        j += right.end == end;
    }
    const Family combined = diagram_finish_node(diagram, base, depth);
    budget_spend(5);
    return *map_at(diagram->arena, &diagram->combined[how], key) = combined;
}

/* Options of a node that are alike in what lies above and below them. */
typedef struct {
    uint32_t end, parent;
    Family child;
    Family passed; /* What members with an option nearer to the side reach or go beyond. */
} Piece;

typedef VEC(Piece) Pieces;

/* In a tree each option is a piece; on a scale of numbers, an arc's first, inner and last ones. */
static Pieces cut_pieces(Diagram *diagram, Family family)
{
    const Axis *axis = scale_axis(diagram->axes, diagram->order[diagram->nodes.at[family].depth]);
    Pieces pieces = {0};
    for (Segment at = segments(diagram, family, NULL); segment_next(diagram, &at);) {
        for (uint32_t start = at.start; start < at.end; start = vec_last(&pieces).end) {
            const bool inner = axis->numeric && start > at.start && start + 1 < at.end;
            vec_push(diagram->arena, &pieces,
                     (Piece){inner ? at.end - 1 : start + 1,
                             axis->numeric ? pieces.count - 1 : axis->taxa.at[start].parent,
                             at.child, FAMILY_EMPTY});
        }
    }
    budget_spend(pieces.count);
    return pieces;
}

static Family closure(Diagram *diagram, Family family, Side side);

static Family closure_of_piece(Diagram *diagram, const Piece *piece, Side side)
{
    return combine(diagram, COMBINE_UNION, piece->passed, closure(diagram, piece->child, side));
}

static Family extremes_of_piece(Diagram *diagram, const Piece *piece, Side side)
{
    return combine(diagram, COMBINE_DIFFERENCE, diagram_boundary(diagram, piece->child, side),
                   piece->passed);
}

/* Leads each piece to what `rebuild` makes of it. */
static Family map_pieces(Diagram *diagram, Family family, Side side, Map *memory,
                         Family (*rebuild)(Diagram *, const Piece *, Side))
{
    if (diagram->nodes.at[family].count == 0)
        return family;
    const uint64_t *known = map_find(memory, family);
    if (known)
        return *known;
    Pieces pieces = cut_pieces(diagram, family);
    for (size_t i = 1; i < pieces.count; i++) {
        Piece *lower = &pieces.at[side == SIDE_GENERAL ? i : pieces.count - i],
              *upper = &pieces.at[lower->parent], *to = side == SIDE_GENERAL ? lower : upper;
        const Family reached = closure_of_piece(diagram, to == lower ? upper : lower, side);
        to->passed = combine(diagram, COMBINE_UNION, to->passed, reached);
    }
    const size_t base = diagram->pending.count;
    vec_each (piece, &pieces)
        add_arc(diagram, base, piece->end, rebuild(diagram, piece, side));
    const Family mapped = diagram_finish_node(diagram, base, diagram->nodes.at[family].depth);
    vec_release(diagram->arena, &pieces);
    return *map_at(diagram->arena, memory, family) = mapped;
}

/* The members, and all that lies further from the side than one of them. */
static Family closure(Diagram *diagram, Family family, Side side)
{
    return map_pieces(diagram, family, side, &diagram->closures[side], closure_of_piece);
}

Family diagram_boundary(Diagram *diagram, Family family, Side side)
{
    return map_pieces(diagram, family, side, &diagram->extremes[side], extremes_of_piece);
}
