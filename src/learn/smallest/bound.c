/* The Lagrangian bound of a covering problem.
 *
 * Each positive row has a price, at most its weight. Each negative row splits its weight into
 * shares for the positive rows, and a choice that covers both must pay the share to earn the price.
 * A program pays no share twice and need earn no price twice, so it costs at least the sum of the
 * prices and of the reduced costs below 0. Any such multipliers give a bound; good ones are found
 * by subgradient ascent, on the few choices that are near to paying for themselves. */
#include "learn/smallest/matrix.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CORE_ROUNDS = 10, CORE_CHOICES = 150 };

/* How much of its last direction the ascent keeps; how fast shares move beside prices; and by how
 * much its steps shrink from the first round to the last. */
#define MOMENTUM 0.7F
#define SHARE_PACE 0.5F
#define LAST_STEP 0.05

typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));

typedef struct {
    Matrix *matrix;
    size_t stride;
    float *weights;
    float *dues;   /* For each positive row: the shares that one choice pays. */
    float *served; /* And whether that choice earns from it. */
    float *demand; /* And the direction of ascent. */
    float *pull;   /* The direction for the shares. */
    Word *pulled;  /* The negative rows that have one. */
    Ranking order;
} Ascent;

static inline void add_floats(float *sum, const float *more, size_t count)
{
    for (size_t i = 0; i < count; i += 8) {
        *(Floats *)(sum + i) += *(const Floats *)(more + i);
        *(Floats *)(sum + i + 4) += *(const Floats *)(more + i + 4);
    }
}

/* Sets `dues`, and returns the reduced cost. */
static float reduce(const Ascent *ascent, const Choice *choice)
{
    const Matrix *matrix = ascent->matrix;
    size_t work = 2;
    if (matrix->shares) {
        memset(ascent->dues, 0, ascent->stride * sizeof(float));
        bitset_each (negative, choice->cover + matrix->split, matrix->negatives) {
            add_floats(ascent->dues, matrix->shares + negative * ascent->stride, matrix->positives);
            work += matrix->split;
        }
    }
    float earned = 0;
    for (size_t word = 0; word < matrix->split; word++, work += 2) {
        for (Word rest = choice->cover[word]; rest; rest &= rest - 1) {
            const size_t row = word * WORD_BITS + (size_t)__builtin_ctzll(rest);
            earned += MAX(matrix->prices[row] - ascent->dues[row], 0);
        }
    }
    budget_spend(work);
    return (float)choice->rule->size - earned;
}

static int by_cost(const void *one, const void *other)
{
    const Ranked *a = one, *b = other;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->number > b->number) - (a->number < b->number);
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
        const Ranked ranked = {choice->reduced = reduce(ascent, choice), order[i].number};
        order[i] = ranked.key < 0 ? order[*gaining] : ranked;
        if (ranked.key < 0)
            order[(*gaining)++] = ranked;
    }
    if (count == ascent->order.count || *gaining > matrix->room)
        qsort(order, count, sizeof *order, by_cost);
    *gaining = MIN(*gaining, matrix->room);
    double bound = (double)matrix->spent;
    for (size_t row = 0; row < matrix->positives; row++)
        bound += matrix->prices[row];
    for (size_t i = 0; i < *gaining; i++)
        bound += order[i].key;
    return bound;
}

/* Finds the direction of ascent from the choices that gain, and returns its squared length. */
static double find_direction(Ascent *ascent, size_t gaining)
{
    Matrix *matrix = ascent->matrix;
    for (size_t row = 0; row < matrix->positives; row++)
        ascent->demand[row] = MOMENTUM * ascent->demand[row] + 1;
    for (size_t i = 0; i < gaining; i++) {
        Choice *choice = &matrix->choices.at[ascent->order.at[i].number];
        choice->usage += 1;
        if (matrix->shares) {
            reduce(ascent, choice);
            memset(ascent->served, 0, ascent->stride * sizeof(float));
        }
        bitset_each (row, choice->cover, matrix->positives)
            ascent->demand[row] -= ascent->served[row] = matrix->prices[row] > ascent->dues[row];
        bitset_each (negative, choice->cover + matrix->split,
                     matrix->shares ? matrix->negatives : 0) {
            add_floats(ascent->pull + negative * ascent->stride, ascent->served, matrix->positives);
            bitset_add(ascent->pulled, negative);
        }
        budget_spend(8 * matrix->words);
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

/* Raises a negative row's shares along their pull, and lowers all alike to fit its weight. */
static void move_shares(const Ascent *ascent, size_t negative, float step)
{
    const Matrix *matrix = ascent->matrix;
    float *shares = matrix->shares + negative * ascent->stride,
          *pull = ascent->pull + negative * ascent->stride;
    const float weight = ascent->weights[ascent->stride + negative];
    const float *weights = ascent->weights;
    for (size_t row = 0; row < matrix->positives; row++) {
        shares[row] += step * weight * weights[row] * pull[row];
        pull[row] = 0;
    }
    float level = 0, sum = 0;
    for (unsigned round = 0; round < 4; round++) {
        float width = 0;
        sum = 0;
        for (size_t row = 0; row < matrix->positives; row++) {
            const float lowered = shares[row] - level * weights[row];
            shares[row] = MAX(lowered, 0);
            sum += shares[row];
            width += lowered > 0 ? weights[row] : 0;
        }
        budget_spend(8 * matrix->split);
        if (sum <= weight * 1.001F)
            break;
        level = (sum - weight) / width;
    }
    for (size_t row = 0; row < matrix->positives && sum > weight; row++)
        shares[row] *= weight / sum;
}

static void ascend(Ascent *ascent, float step)
{
    Matrix *matrix = ascent->matrix;
    for (size_t row = 0; row < matrix->positives; row++) {
        const float price = matrix->prices[row] + step * ascent->weights[row] * ascent->demand[row];
        matrix->prices[row] = MIN(MAX(price, 0), ascent->weights[row]);
    }
    bitset_each (negative, ascent->pulled, matrix->negatives) {
        move_shares(ascent, negative, SHARE_PACE * step);
        bitset_remove(ascent->pulled, negative);
    }
}

/* Each row starts at its part of the cost of the choice that covers it most cheaply. */
void matrix_guess_prices(Matrix *matrix)
{
    for (size_t row = 0; row < matrix->positives; row++)
        matrix->prices[row] = (float)matrix->weights[row];
    vec_each (choice, &matrix->choices) {
        float weight = 0;
        bitset_each (row, choice->cover, matrix->positives)
            weight += (float)matrix->weights[row];
        const float rate = (float)(choice->rule->size + choice->rule->negatives) / weight;
        bitset_each (row, choice->cover, matrix->positives)
            matrix->prices[row] = MIN(matrix->prices[row], rate * (float)matrix->weights[row]);
        budget_spend(16 * matrix->split);
    }
}

static Ascent ascent_new(Arena *arena, Matrix *matrix)
{
    const size_t stride = matrix->split * WORD_BITS;
    Ascent ascent = {matrix,
                     stride,
                     NEW_ARRAY(arena, float, matrix->words *WORD_BITS),
                     NEW_ARRAY(arena, float, stride),
                     NEW_ARRAY(arena, float, stride),
                     NEW_ARRAY(arena, float, stride),
                     NEW_ARRAY(arena, float, matrix->shares ? matrix->negatives *stride : 0),
                     bitset_new(arena, matrix->negatives),
                     {0}};
    for (size_t row = 0; row < matrix->words * WORD_BITS; row++)
        ascent.weights[row] = (float)matrix->weights[row];
    for (uint32_t i = 0; i < matrix->choices.count; i++) {
        vec_push(arena, &ascent.order, (Ranked){0, i});
        matrix->choices.at[i].usage = 0;
    }
    return ascent;
}

double matrix_bound(Matrix *matrix, size_t target, double enough, unsigned rounds)
{
    Arena *arena = arena_new(matrix->arena);
    Ascent ascent = ascent_new(arena, matrix);
    const size_t all = matrix->choices.count, core = MIN(all, CORE_CHOICES);
    const double decay = pow(LAST_STEP, 1.0 / rounds);
    double bound, boldness = 1;
    bool settled = false;
    for (unsigned round = 0;; round++, boldness *= decay) {
        size_t gaining;
        settled |= round >= rounds;
        const size_t count = settled || round % CORE_ROUNDS == 0 ? all : core;
        bound = evaluate(&ascent, count, &gaining);
        if (count == all && (settled || bound > enough))
            break;
        const double length = find_direction(&ascent, gaining);
        settled = length == 0 && !matrix->shares;
        ascend(&ascent, (float)(boldness * MAX((double)target - bound, 0.1) / MAX(length, 1)));
    }
    arena_free(arena);
    return bound;
}
