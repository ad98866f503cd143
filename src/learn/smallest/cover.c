/* Branch and bound: a rule is taken, or it is struck out. */
#include "learn/smallest/cover.h"

#include "learn/smallest/matrix.h"

/* Rounding in a bound stays far below this. */
#define BOUND_MARGIN 0.01

enum { ROOT_ROUNDS = 60, BRANCH_ROUNDS = 20 };

typedef struct {
    Pool *pool;
    Arena *arena;
    Matrix *root;
    PoolRules path; /* The rules taken on the way. */
} Chooser;

static void try_selection(Chooser *chooser, const Matrix *matrix, Arena *arena, Indexes *taken)
{
    Pool *pool = chooser->pool;
    const size_t cost = matrix_improve(matrix, arena, taken);
    if (cost >= pool->best)
        return;
    vec_reserve(pool->arena, &pool->chosen, chooser->path.count + taken->count);
    pool->chosen.count = 0;
    vec_each (rule, &chooser->path)
        pool->chosen.at[pool->chosen.count++] = *rule;
    vec_each (number, taken)
        pool->chosen.at[pool->chosen.count++] = matrix->choices.at[*number].rule;
    pool->best = cost;
}

static double threshold(const Chooser *chooser)
{
    return (double)chooser->pool->best - 1 + BOUND_MARGIN;
}

/* Starts a local search from the choices that the bound takes. */
static void follow_bound(Chooser *chooser, const Matrix *matrix)
{
    Arena *arena = arena_new(matrix->arena);
    Indexes taken = {0};
    for (uint32_t i = 0; i < matrix->choices.count; i++)
        if (matrix->choices.at[i].reduced < 0)
            vec_push(arena, &taken, i);
    try_selection(chooser, matrix, arena, &taken);
    arena_free(arena);
}

/* Strikes out the choices that the bound rules out, and takes out the one to branch on. */
static bool pick(const Chooser *chooser, Matrix *matrix, double bound, Choice *picked)
{
    size_t kept = 0, best = 0;
    Choice *choices = matrix->choices.at;
    for (size_t i = 0; i < matrix->choices.count; i++) {
        if (bound + choices[i].reduced > threshold(chooser))
            continue;
        choices[kept] = choices[i];
        if (choices[kept].usage > choices[best].usage ||
            (choices[kept].usage == choices[best].usage &&
             choices[kept].reduced < choices[best].reduced))
            best = kept;
        kept++;
    }
    if (kept == 0)
        return false;
    *picked = choices[best];
    choices[best] = choices[kept - 1];
    matrix->choices.count = kept - 1;
    return true;
}

static void branch(Chooser *chooser, Arena *arena, Matrix *matrix)
{
    size_t reduced_at = matrix->choices.count;
    for (bool first = true; matrix->spent < chooser->pool->best; first = false) {
        const double bound =
            matrix_bound(matrix, chooser->pool->best, threshold(chooser), BRANCH_ROUNDS);
        if (first && bound <= threshold(chooser))
            follow_bound(chooser, matrix);
        Choice picked;
        if (bound > threshold(chooser) || !pick(chooser, matrix, bound, &picked))
            return;
        Arena *inner = arena_new(arena);
        vec_push(chooser->arena, &chooser->path, picked.rule);
        branch(chooser, inner, matrix_reduce(inner, matrix, &picked));
        chooser->path.count--;
        arena_free(inner);
        if (4 * matrix->choices.count < 3 * reduced_at) {
            Matrix *smaller = matrix_reduce(arena, matrix, NULL);
            arena_free(matrix->arena);
            matrix = smaller;
            reduced_at = matrix->choices.count;
        }
    }
}

static void search(Arena *scratch, void *context)
{
    Chooser *chooser = context;
    branch(chooser, scratch, matrix_reduce(scratch, chooser->root, NULL));
}

static void improve_choice(Chooser *chooser)
{
    const Matrix *root = chooser->root;
    Indexes known = {0};
    for (uint32_t i = 0; i < root->choices.count; i++)
        vec_each (rule, &chooser->pool->chosen)
            if (root->choices.at[i].rule == *rule)
                vec_push(chooser->arena, &known, i);
    if (known.count)
        try_selection(chooser, root, chooser->arena, &known);
    try_selection(chooser, root, chooser->arena, &(Indexes){0});
}

bool cover_solve(Pool *pool, uint64_t steps, float *prices, double *floor)
{
    Arena *arena = arena_new(pool->arena);
    Matrix *root = matrix_of_pool(pool->arena, pool, pool->matrix);
    arena_free(pool->matrix ? pool->matrix->arena : NULL);
    pool->matrix = root;
    Chooser chooser = {pool, arena, root, {0}};
    improve_choice(&chooser);
    /* The ascent steers by the best cost, so it goes on while that falls. */
    for (size_t best = SIZE_MAX; best > pool->best + 1;) {
        best = pool->best;
        *floor = matrix_bound(root, best, (double)best - 0.5, ROOT_ROUNDS);
        if (*floor <= threshold(&chooser))
            follow_bound(&chooser, root);
    }
    for (size_t i = 0; i < pool->sample->positives.count; i++) {
        const uint32_t row = root->origin[i];
        prices[i] = (float)pool->penalty *
                    (row == ROW_GONE ? 1 : root->prices[row] / (float)root->weights[row]);
    }
    const bool best = *floor > threshold(&chooser) ||
                      (steps && budget_try(arena, steps, search, &chooser) == LIMIT_NONE);
    arena_free(arena);
    return best;
}
