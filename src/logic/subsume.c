#include "logic/subsume.h"

/* Where one literal of the general clause goes. Each target is tried in two ways, straight and
 * mirrored: choice c is literal c / 2. */
typedef struct {
    uint32_t choice, mark;
} Placement;

enum { FEW_LITERALS = 32 };

static bool match_atoms(Matcher *matcher, const Term *pattern, const Term *target, bool mirrored)
{
    if (!mirrored)
        return match(matcher, pattern, target);
    const size_t mark = matcher_mark(matcher);
    if (match(matcher, pattern->args[0], target->args[1]) &&
        match(matcher, pattern->args[1], target->args[0]))
        return true;
    matcher_undo(matcher, mark);
    return false;
}

/* Moves `placement` on to the first choice from its present one that fits. */
static bool place(Matcher *matcher, Subsumption *question, Literal literal, Placement *placement,
                  const uint32_t *uses)
{
    const uint32_t stride = literal.atom->symbol == SYMBOL_EQUAL ? 1 : 2;
    budget_spend(1 + question->specific_count / 4);
    for (uint32_t choice = (placement->choice + stride - 1) & -stride;
         choice < 2 * question->specific_count; choice += stride) {
        const uint32_t at = choice / 2;
        const Literal target = question->specific[at];
        if (target.atom->symbol != literal.atom->symbol)
            continue;
        const bool cuts = target.positive != literal.positive;
        if (cuts && (!question->may_cut || question->cut != SUBSUMPTION_NO_CUT))
            continue;
        if (uses[at] && (question->one_to_one || cuts || at == question->cut))
            continue;
        if (question->tries == 1)
            return false;
        question->tries -= question->tries > 0;
        if (match_atoms(matcher, literal.atom, target.atom, choice % 2)) {
            placement->choice = choice;
            question->cut = cuts ? at : question->cut;
            return true;
        }
    }
    return false;
}

/* A literal that fits nowhere by itself would otherwise fail under every placement before it. */
static bool fits_alone(Matcher *matcher, const Subsumption *question, uint32_t index, size_t mark,
                       const uint32_t *uses)
{
    Subsumption alone = *question;
    Placement placement = {0};
    const bool fits = place(matcher, &alone, question->general[index], &placement, uses);
    matcher_undo(matcher, mark);
    return fits;
}

static bool place_all(Matcher *matcher, Subsumption *question, Placement *placements,
                      uint32_t *uses)
{
    const size_t mark = matcher_mark(matcher);
    uint32_t level = 0, deepest = 0, examined = 0;
    placements[0] = (Placement){0, mark};
    while (level < question->general_count) {
        if (place(matcher, question, question->general[level], &placements[level], uses)) {
            uses[placements[level].choice / 2]++;
            placements[++level] = (Placement){0, matcher_mark(matcher)};
            deepest = MAX(deepest, level);
            continue;
        }
        if (level == 0)
            return false;
        Placement *last = &placements[--level];
        matcher_undo(matcher, last->mark);
        uses[last->choice / 2]--;
        if (question->cut == last->choice / 2)
            question->cut = SUBSUMPTION_NO_CUT;
        last->choice++;
        if (level == 0 && deepest > MAX(examined, 1)) {
            if (!fits_alone(matcher, question, deepest, mark, uses))
                return false;
            examined = deepest;
        }
    }
    return true;
}

bool subsumption_holds(Matcher *matcher, Subsumption *question)
{
    question->cut = SUBSUMPTION_NO_CUT;
    if (question->one_to_one && question->general_count > question->specific_count)
        return false;
    if (question->general_count < FEW_LITERALS && question->specific_count <= FEW_LITERALS) {
        Placement placements[FEW_LITERALS];
        uint32_t uses[FEW_LITERALS] = {0};
        return place_all(matcher, question, placements, uses);
    }
    Arena *scratch = arena_new(matcher->arena);
    const bool holds =
        place_all(matcher, question, NEW_ARRAY(scratch, Placement, question->general_count + 1),
                  NEW_ARRAY(scratch, uint32_t, question->specific_count));
    arena_free(scratch);
    return holds;
}

bool clause_subsumes(Matcher *matcher, const Clause *general, const Clause *specific)
{
    Subsumption question = {.general = general->literals,
                            .general_count = general->count,
                            .specific = specific->literals,
                            .specific_count = specific->count};
    return subsumption_holds(matcher, &question);
}
