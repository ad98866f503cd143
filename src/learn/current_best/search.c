#include "learn/current_best/search.h"

#include <string.h>

/* After backtracking has been in vain this often, dead ends are split at once. */
enum { MOST_FAILURES = 4 };

/* Each choice holds a definition, so only the latest are kept: this many more than the patience. */
enum { SPARE_CHOICES = 200 };

/* A definition that fails an example, and the repair to try next. */
typedef struct {
    Definition definition;
    size_t row, next;
} Choice;

typedef struct {
    Arena *arena;
    const CurrentBest *task;
    Tallies tallies;
    size_t row;          /* The tallied definition fits those before it. */
    VEC(Choice) choices; /* Those with a repair left. */
    Choice furthest;     /* The dead end that is to be got past. */
    size_t backtracks;   /* Since it was met. */
    size_t failures;
} Search;

/* Moves on to the first example whose class the definition does not entail. */
static bool find_failure(Search *search)
{
    const Features *features = search->task->features;
    const uint32_t *const counts[] = {search->tallies.possible, search->tallies.sure};
    const size_t from = search->row;
    for (; search->row < features->count; search->row++) {
        const bool positive = bitset_has(features->positive, search->row);
        if ((counts[positive][search->row] > 0) != positive)
            break;
    }
    budget_spend(1 + (search->row - from) / 8);
    return search->row < features->count;
}

static Outcome outcome_here(const Search *search)
{
    const bool sure = search->tallies.sure[search->row],
               possible = search->tallies.possible[search->row];
    return sure == possible
               ? outcome_of(bitset_has(search->task->features->positive, search->row), sure)
               : OUTCOME_UNDETERMINED;
}

static void forget_choices(Search *search, size_t count)
{
    for (size_t i = 0; i < count; i++)
        vec_release(search->arena, &search->choices.at[i].definition);
    search->choices.count -= count;
    if (search->choices.count)
        memmove(search->choices.at, search->choices.at + count,
                search->choices.count * sizeof(Choice));
}

static void keep_choice(Search *search, size_t next)
{
    const size_t count = search->choices.count;
    if (count > SPARE_CHOICES && count - SPARE_CHOICES > search->task->patience)
        forget_choices(search, 1);
    Choice choice = {.row = search->row, .next = next};
    definition_copy(search->arena, &choice.definition, &search->tallies.definition);
    vec_push(search->arena, &search->choices, choice);
}

/* Takes the repair with this place among the open ones. False at a dead end. */
static bool advance(Search *search, Move move, size_t place)
{
    const CurrentBest *task = search->task;
    Arena *scratch = arena_new(search->arena);
    const Definition *before = &search->tallies.definition;
    const Repairs open = repairs_open(scratch, &search->tallies, search->row, move == MOVE_SPLIT);
    Definition after = {0};
    if (open.count > 0)
        after = repair_apply(search->arena, task->features, before, &open.at[place]);
    if (place + 1 < open.count && move != MOVE_SPLIT && search->failures < MOST_FAILURES)
        keep_choice(search, place + 1);
    const SearchStep step = {open.count ? move : MOVE_DEAD_END,
                             search->row,
                             outcome_here(search),
                             before,
                             open.count ? &after : before,
                             &open,
                             place};
    task->observe(&step, task->context);
    if (open.count > 0) {
        tallies_set(&search->tallies, &after);
        search->row++;
    }
    vec_release(search->arena, &after);
    arena_free(scratch);
    return open.count > 0;
}

static bool resume(Search *search, Move move, const Choice *choice)
{
    tallies_set(&search->tallies, &choice->definition);
    search->row = choice->row;
    return advance(search, move, choice->next);
}

static void escape(Search *search)
{
    if (search->row > search->furthest.row) {
        definition_copy(search->arena, &search->furthest.definition, &search->tallies.definition);
        search->furthest.row = search->row;
        search->backtracks = 0;
    }
    if (search->choices.count && search->backtracks < search->task->patience) {
        search->backtracks++;
        Choice latest = vec_pop(&search->choices);
        resume(search, MOVE_BACK, &latest);
        vec_release(search->arena, &latest.definition);
        return;
    }
    search->failures += search->backtracks > 0;
    forget_choices(search, search->choices.count);
    if (!resume(search, MOVE_SPLIT, &search->furthest))
        budget_fault("current-best search found no repair for examples that can be told apart");
}

Definition current_best_search(Arena *arena, const CurrentBest *task)
{
    Search search = {arena, task, .tallies = tallies_new(arena, task->features)};
    tallies_set(&search.tallies, &task->start);
    while (find_failure(&search))
        if (!advance(&search, MOVE_FORWARD, 0))
            escape(&search);
    return search.tallies.definition;
}
