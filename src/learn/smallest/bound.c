/* The Lagrangian bound of a covering problem.
 *
 * Each positive row has a price, at most its weight. Each negative row splits its weight into
 * shares for the positive rows, and a choice that covers both must pay the share to earn the price.
 * A program pays no share twice and need earn no price twice, so it costs at least the sum of the
 * prices and of the reduced costs below 0. Any such multipliers give a bound; good ones are found
 * by subgradient ascent, on the few choices that are near to paying for themselves. */
#include "learn/smallest/matrix.h"

#include <math.h>
#include <string.h>

enum { CORE_ROUNDS = 10, CORE_CHOICES = 100 };

/* How much of its last direction the ascent keeps; how fast shares move beside prices; and its
 * first and last steps, as parts of the step that would reach the target. */
#define MOMENTUM 0.7F
#define SHARE_PACE 0.25F
#define FIRST_STEP 0.5
#define LAST_STEP 0.04

/* Four floats, in whatever registers the machine has for them. Comparisons give Flags. */
typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t Flags __attribute__((vector_size(16)));

enum { LANES = 4, BLOCK = 8 * LANES };

typedef struct {
    Matrix *matrix;
    Arena *arena;
    size_t stride;
    float *weights;
    float *paid;       /* For each positive row: the shares that one choice pays. */
    float *demand;     /* And the direction of ascent. */
    VEC(float) served; /* For each choice that gains: the weights of the rows that it earns from. */
    VEC(const float *) summands;
    Ranking order;
} Ascent;

static inline Floats *floats_at(const float *numbers)
{
    return (Floats *)numbers;
}

static inline Floats keep_where(Flags flags, Floats floats)
{
    return (Floats)(flags & (Flags)floats);
}

static inline float total_of(Floats floats)
{
    return floats[0] + floats[1] + (floats[2] + floats[3]);
}

/* Sets `paid` to the sum of the summands, at least in the blocks where `wanted` has members. */
static void sum_rows(const Ascent *ascent, const Word *wanted)
{
    for (size_t first = 0; first < ascent->matrix->positives; first += BLOCK) {
        if (wanted && (uint32_t)(wanted[first / WORD_BITS] >> first % WORD_BITS) == 0)
            continue;
        Floats sums[BLOCK / LANES] = {0};
        for (size_t row = 0; row < ascent->summands.count; row++) {
#pragma GCC unroll 8
            for (size_t i = 0; i < COUNT(sums); i++)
                sums[i] += floats_at(ascent->summands.at[row] + first)[i];
        }
        memcpy(ascent->paid + first, sums, sizeof sums);
        budget_spend(ascent->summands.count / 4);
    }
}

/* Sets `paid`, and returns the reduced cost. */
static float reduce(Ascent *ascent, const Choice *choice)
{
    const Matrix *matrix = ascent->matrix;
    if (matrix->shares) {
        ascent->summands.count = 0;
        for (size_t word = 0; word < matrix->words - matrix->split; word++)
            for (Word rest = choice->cover[matrix->split + word]; rest; rest &= rest - 1)
                ascent->summands.at[ascent->summands.count++] =
                    matrix->shares +
                    (word * WORD_BITS + (size_t)__builtin_ctzll(rest)) * ascent->stride;
        sum_rows(ascent, choice->cover);
    }
    Floats earned = {0};
    for (size_t word = 0; word < matrix->split; word++) {
        size_t row = word * WORD_BITS;
        for (Word rest = choice->cover[word]; rest; rest >>= LANES, row += LANES) {
            const Floats margin = *floats_at(matrix->prices + row) - *floats_at(ascent->paid + row);
            earned += keep_where((margin > 0) & (((int32_t)(rest & 15) & (Flags){1, 2, 4, 8}) != 0),
                                 margin);
        }
    }
    budget_spend(1 + 2 * matrix->split);
    return (float)choice->rule->size - total_of(earned);
}

/* The bound that the first `count` choices of `order` give. Those that gain are put first, as many
 * as there is room for, and counted in `gaining`. */
static double evaluate(Ascent *ascent, size_t count, size_t *gaining)
{
    Matrix *matrix = ascent->matrix;
    Ranked *order = ascent->order.at;
    *gaining = 0;
    for (size_t i = 0; i < count; i++) {
        Choice *choice = &matrix->choices.at[order[i].number];
        choice->reduced = reduce(ascent, choice);
        const Ranked ranked = {-choice->reduced, order[i].number};
        order[i] = ranked.key > 0 ? order[*gaining] : ranked;
        if (ranked.key > 0)
            order[(*gaining)++] = ranked;
    }
    if (count == ascent->order.count || *gaining > matrix->room)
        ranking_sort(&(Ranking){order, count, count});
    *gaining = MIN(*gaining, matrix->room);
    double bound = (double)matrix->spent;
    for (size_t row = 0; row < matrix->positives; row++)
        bound += matrix->prices[row];
    for (size_t i = 0; i < *gaining; i++)
        bound -= order[i].key;
    return bound;
}

/* Finds the direction of ascent from the choices that gain, and returns its squared length. */
static double find_direction(Ascent *ascent, size_t gaining)
{
    Matrix *matrix = ascent->matrix;
    for (size_t row = 0; row < matrix->positives; row++)
        ascent->demand[row] = MOMENTUM * ascent->demand[row] + 1;
    vec_reserve(ascent->arena, &ascent->served, (matrix->shares ? gaining : 1) * ascent->stride);
    for (size_t i = 0; i < gaining; i++) {
        Choice *choice = &matrix->choices.at[ascent->order.at[i].number];
        float *served = ascent->served.at + (matrix->shares ? i * ascent->stride : 0);
        choice->usage += 1;
        if (matrix->shares) {
            reduce(ascent, choice);
            memset(served, 0, ascent->stride * sizeof(float));
        }
        bitset_each (row, choice->cover, matrix->positives) {
            const float earns = matrix->prices[row] > ascent->paid[row];
            ascent->demand[row] -= earns;
            served[row] = earns * ascent->weights[row];
        }
        budget_spend(8 * matrix->split);
    }
    double length = 0;
    for (size_t row = 0; row < matrix->positives; row++) {
        float *demand = &ascent->demand[row];
        if (*demand > 0 ? matrix->prices[row] >= ascent->weights[row] : matrix->prices[row] <= 0)
            *demand = 0;
        length += (double)ascent->weights[row] * *demand * *demand;
    }
    budget_spend(matrix->split * 16);
    return length;
}

/* Raises a negative row's shares by `paid`, and lowers all alike to fit its weight. */
static void move_shares(const Ascent *ascent, size_t negative, float step)
{
    const Matrix *matrix = ascent->matrix;
    const size_t count = (matrix->positives + LANES - 1) / LANES;
    Floats *shares = floats_at(matrix->shares + negative * ascent->stride), sums = {0};
    const Floats *weights = floats_at(ascent->weights);
    const float weight = ascent->weights[ascent->stride + negative];
    float level = 0;
    for (size_t i = 0; i < count; i++)
        shares[i] += step * weight * floats_at(ascent->paid)[i];
    for (unsigned round = 0; round < 3; round++) {
        Floats widths = sums = (Floats){0};
        for (size_t i = 0; i < count; i++) {
            const Floats lowered = shares[i] - level * weights[i];
            sums += shares[i] = keep_where(lowered > 0, lowered);
            widths += keep_where(lowered > 0, weights[i]);
        }
        budget_spend(count / 6);
        if (total_of(sums) <= weight)
            return;
        level = (total_of(sums) - weight) / total_of(widths);
    }
    const float scale = weight / total_of(sums);
    for (size_t i = 0; i < count; i++)
        shares[i] *= scale;
}

static void ascend(Ascent *ascent, size_t gaining, float step)
{
    Matrix *matrix = ascent->matrix;
    for (size_t row = 0; row < matrix->positives; row++) {
        const float price = matrix->prices[row] + step * ascent->weights[row] * ascent->demand[row];
        matrix->prices[row] = MIN(MAX(price, 0), ascent->weights[row]);
    }
    for (size_t negative = 0; negative < matrix->negatives && matrix->shares; negative++) {
        ascent->summands.count = 0;
        for (size_t i = 0; i < gaining; i++)
            if (bitset_has(matrix->choices.at[ascent->order.at[i].number].cover + matrix->split,
                           negative))
                ascent->summands.at[ascent->summands.count++] =
                    ascent->served.at + i * ascent->stride;
        budget_spend(gaining / 8);
        if (ascent->summands.count == 0)
            continue;
        sum_rows(ascent, NULL);
        move_shares(ascent, negative, SHARE_PACE * step);
    }
}

static Ascent ascent_new(Arena *arena, Matrix *matrix)
{
    const size_t stride = matrix->split * WORD_BITS;
    Ascent ascent = {matrix,
                     arena,
                     stride,
                     .weights = NEW_ARRAY(arena, float, (matrix->words * WORD_BITS)),
                     .paid = NEW_ARRAY(arena, float, stride),
                     .demand = NEW_ARRAY(arena, float, stride)};
    vec_reserve(arena, &ascent.summands, MAX(matrix->negatives, matrix->choices.count));
    for (size_t row = 0; row < matrix->words * WORD_BITS; row++)
        ascent.weights[row] = (float)matrix->weights[row];
    for (uint32_t i = 0; i < matrix->choices.count; i++) {
        vec_push(arena, &ascent.order, (Ranked){0, i});
        matrix->choices.at[i].usage = 0;
    }
    return ascent;
}

double matrix_bound(Matrix *matrix, Stopping stop)
{
    Arena *arena = arena_new(matrix->arena);
    Ascent ascent = ascent_new(arena, matrix);
    const size_t all = matrix->choices.count, core = MIN(all, CORE_CHOICES);
    const uint64_t start = budget_meter.steps;
    double bound, progress = 0;
    for (unsigned round = 0;; round++) {
        size_t gaining;
        const size_t count = progress >= 1 || round % CORE_ROUNDS == 0 ? all : core;
        bound = evaluate(&ascent, count, &gaining);
        if (count == all && (progress >= 1 || bound > stop.enough))
            break;
        const double length = find_direction(&ascent, gaining);
        const double step_size = FIRST_STEP * pow(LAST_STEP / FIRST_STEP, progress);
        ascend(&ascent, gaining,
               (float)(step_size * MAX((double)stop.target - bound, 0.1) / MAX(length, 1)));
        progress = MAX((round + 1.0) / stop.rounds,
                       (double)(budget_meter.steps - start) / (double)stop.steps);
        progress = length == 0 && !matrix->shares ? 1 : progress;
    }
    arena_free(arena);
    return bound;
}
