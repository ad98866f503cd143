/* Branch and bound: a rule is taken, or it is struck out. */
#include "learn/smallest/cover.h"

#include "learn/smallest/improve.h"
#include "learn/smallest/matrix.h"

/* Rounding in a bound stays far below this. */
#define BOUND_MARGIN 0.01

enum { ROOT_ROUNDS = 60, BRANCH_ROUNDS = 20, MOST_USED = 8 };

typedef struct {
    Pool *pool;
    Arena *arena;
    Matrix *root;
    PoolRules path; /* The rules taken on the way. */
} Chooser;

static double threshold(const Chooser *chooser)
{
    return (double)chooser->pool->best - 1 + BOUND_MARGIN;
}

/* Starts a local search from the choices that the bound takes. */
static void follow_bound(Chooser *chooser, const Matrix *matrix)
{
    const size_t taken = chooser->path.count;
    vec_each (choice, &matrix->choices)
        if (choice->reduced < 0)
            vec_push(chooser->arena, &chooser->path, choice->rule);
    improve_program(matrix->arena, chooser->pool, &chooser->path, taken);
    chooser->path.count = taken;
}

/* Rules that share their false positives pay only together, so single changes do not reach them.
 * Each rule that the bound took most is therefore tried with the best program fitted around it. */
static void try_most_used(Chooser *chooser, Ranking *ranking)
{
    Pool *pool = chooser->pool;
    const Matrix *root = chooser->root;
    ranking->count = 0;
    for (uint32_t i = 0; i < root->choices.count && pool->noisy; i++)
        vec_push(chooser->arena, ranking, (Ranked){root->choices.at[i].usage, i});
    ranking_sort(ranking);
    for (size_t i = 0; i < MIN(ranking->count, MOST_USED); i++) {
        vec_push(chooser->arena, &chooser->path, root->choices.at[ranking->at[i].number].rule);
        vec_each (rule, &pool->chosen)
            vec_push(chooser->arena, &chooser->path, *rule);
        improve_program(chooser->arena, pool, &chooser->path, 1);
        chooser->path.count = 0;
    }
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
            matrix_bound(matrix, (Stopping){chooser->pool->best, threshold(chooser), BRANCH_ROUNDS,
                                            STEPS_UNLIMITED});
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

bool cover_solve(Pool *pool, StepLimits limits, float *prices, double *floor)
{
    Arena *arena = arena_new(pool->arena);
    if (pool->chosen.count)
        improve_program(arena, pool, &pool->chosen, 0);
    improve_program(arena, pool, &(PoolRules){0}, 0);
    Matrix *root = matrix_of_pool(pool->arena, pool, pool->matrix);
    arena_free(pool->matrix ? pool->matrix->arena : NULL);
    pool->matrix = root;
    Chooser chooser = {pool, arena, root, {0}};
    Ranking ranking = {0};
    /* The ascent steers by the best cost, so it goes on while that falls. */
    for (size_t best = SIZE_MAX; best > pool->best + 1;) {
        best = pool->best;
        *floor =
            matrix_bound(root, (Stopping){best, (double)best - 0.5, ROOT_ROUNDS, limits.bounding});
        if (*floor > threshold(&chooser))
            break;
        follow_bound(&chooser, root);
        try_most_used(&chooser, &ranking);
    }
    for (size_t i = 0; i < pool->sample->positives.count; i++) {
        const uint32_t row = root->origin[i];
        prices[i] = (float)pool->penalty *
                    (row == ROW_GONE ? 1 : root->prices[row] / (float)root->weights[row]);
    }
    const bool best =
        *floor > threshold(&chooser) ||
        (limits.branching && budget_try(arena, limits.branching, search, &chooser) == LIMIT_NONE);
    arena_free(arena);
    return best;
}
