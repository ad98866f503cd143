#include "learn/current_best/search.h"

/* After backtracking has been in vain this often, dead ends are split at once. */
enum { MOST_DISAPPOINTMENTS = 4 };

/* A definition that fails an example, and the repair to try next. */
typedef struct {
    Definition definition;
    size_t row, next;
} Choice;

typedef struct {
    Arena *arena;
    const CurrentBest *task;
    VEC(Choice) choices; /* Those with a repair left. */
    Choice furthest;     /* The dead end that is to be got past. */
    size_t backtracks;   /* Since it was met. */
    size_t disappointments;
} Search;

/* Moves on to the first example from `at->row` on whose class the definition does not entail. */
static bool find_failure(const Features *features, Choice *at)
{
    for (; at->row < features->count; at->row = (at->row / WORD_BITS + 1) * WORD_BITS) {
        const size_t word = at->row / WORD_BITS;
        Word sure = 0, possible = 0;
        budget_spend(1 + at->definition.count / 4);
        vec_each (disjunct, &at->definition) {
            sure |= (*disjunct)->sure[word];
            possible |= (*disjunct)->possible[word];
        }
        const Word positive = features->positive[word];
        const Word failed = ((positive & ~sure) | (~positive & possible)) >> at->row % WORD_BITS;
        if (failed) {
            at->row += __builtin_ctzll(failed);
            return true;
        }
    }
    return false;
}

static Outcome outcome_at(const Features *features, const Choice *at)
{
    bool sure = false, possible = false;
    vec_each (disjunct, &at->definition) {
        sure |= bitset_has((*disjunct)->sure, at->row);
        possible |= bitset_has((*disjunct)->possible, at->row);
    }
    return sure == possible ? outcome_of(bitset_has(features->positive, at->row), sure)
                            : OUTCOME_UNDETERMINED;
}

/* Takes the choice's next repair, and leaves `at` just after its example. False at a dead end. */
static bool advance(Search *search, Move move, Choice *at)
{
    const CurrentBest *task = search->task;
    Arena *scratch = arena_new(search->arena);
    const Choice from = *at;
    const Repairs open =
        repairs_open(scratch, task->features, &from.definition, from.row, move == MOVE_SPLIT);
    if (open.count > 0)
        *at = (Choice){
            repair_apply(search->arena, task->features, &from.definition, &open.at[from.next]),
            from.row + 1, 0};
    if (from.next + 1 < open.count && move != MOVE_SPLIT)
        vec_push(search->arena, &search->choices,
                 (Choice){from.definition, from.row, from.next + 1});
    const SearchStep step = {open.count ? move : MOVE_DEAD_END,
                             from.row,
                             outcome_at(task->features, &from),
                             &from.definition,
                             &at->definition,
                             &open,
                             from.next};
    task->observe(&step, task->context);
    arena_free(scratch);
    return open.count > 0;
}

static void escape(Search *search, Choice *at)
{
    if (at->row > search->furthest.row) {
        search->furthest = *at;
        search->backtracks = 0;
    }
    if (search->choices.count && search->backtracks < search->task->patience &&
        search->disappointments < MOST_DISAPPOINTMENTS) {
        search->backtracks++;
        *at = vec_pop(&search->choices);
        advance(search, MOVE_BACK, at);
        return;
    }
    search->disappointments += search->backtracks > 0;
    search->choices.count = 0;
    *at = search->furthest;
    if (!advance(search, MOVE_SPLIT, at))
        budget_fault("current-best search found no repair for examples that can be told apart");
}

Definition current_best_search(Arena *arena, const CurrentBest *task)
{
    Search search = {.arena = arena, .task = task};
    Choice at = {.definition = task->start};
    while (find_failure(task->features, &at))
        if (!advance(&search, MOVE_FORWARD, &at))
            escape(&search, &at);
    return at.definition;
}
