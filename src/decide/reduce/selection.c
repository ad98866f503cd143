#include "decide/reduce/selection.h"

#include "decide/reduce/relevance.h"

enum { FIRST_ROOM = 32, ROOM_GROWTH = 4, CHEAP_ROOM = 512, STEPS_PER_ITEM = 2000 };
enum { LONGEST_PAUSE = 7 };

typedef struct {
    Arena *arena;
    const Theory *theory;
    const Question *questions;
    size_t count, horizon;
    Shortcut found;
} Search;

/* While question after question has no shortcut, the larger parts are tried for only a few. */
typedef struct {
    size_t failures, pause;
} Record;

static void *record_new(Arena *arena, const Theory *theory)
{
    (void)theory;
    return NEW(arena, Record);
}

bool shortcut_is_likely(const Theory *theory)
{
    const TheorySize size = premises_size(theory);
    return size.told + size.facts >= (size_t)FIRST_ROOM * ROOM_GROWTH;
}

/* The parts that fail should cost little beside the whole. */
static bool is_worth_trying(size_t room, size_t size)
{
    return room <= size / (room <= CHEAP_ROOM ? 4 : 32);
}

static bool refute_part(Search *search, Arena *scratch, size_t index, size_t room, size_t *tried)
{
    Arena *arena = arena_new(scratch);
    Question question = search->questions[index];
    const Selection part = related_select(arena, search->theory, &question, room, search->horizon);
    const size_t size = part.sentences.count + part.facts.count + part.examples.count;
    question.selection = &part;
    const Effort effort = {STEPS_PER_MS + STEPS_PER_ITEM * room, true};
    if (size != *tried && size <= 2 * room)
        search->found = (Shortcut){satisfy(arena, search->theory, &question, effort).proof, index};
    *tried = size;
    if (search->found.proof)
        arena_move(arena, search->arena);
    else
        arena_free(arena);
    return search->found.proof;
}

static void search_parts(Arena *scratch, void *context)
{
    Search *search = context;
    const Theory *theory = search->theory;
    if (theory->closed.entries.count || theory->tables.count ||
        search->horizon < related_least_horizon(theory))
        return;
    const TheorySize whole = premises_size(theory);
    size_t *tried = NEW_ARRAY(scratch, size_t, search->count);
    for (size_t i = 0; i < search->count; i++)
        tried[i] = SIZE_MAX;
    Record *record = theory_derived(theory, record_new);
    for (size_t room = FIRST_ROOM; is_worth_trying(room, whole.told + whole.stored);
         room *= ROOM_GROWTH) {
        if (room > FIRST_ROOM && record->pause > 0) {
            record->pause--;
            return;
        }
        for (size_t i = 0; i < search->count; i++) {
            if (refute_part(search, scratch, i, room, &tried[i])) {
                record->failures = room > FIRST_ROOM ? 0 : record->failures;
                return;
            }
        }
    }
    record->failures++;
    record->pause = MIN(record->failures / 4, LONGEST_PAUSE);
}

Shortcut shortcut_find(Arena *arena, const Theory *theory, const Question *questions, size_t count,
                       size_t horizon)
{
    Search search = {arena, theory, questions, count, horizon, {0}};
    budget_try(arena, STEPS_UNLIMITED, search_parts, &search);
    return search.found;
}
