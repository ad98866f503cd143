#include "learn/smallest/matrix.h"

enum { SHARE_LIMIT = 1 << 21 };

/* Each row starts at its part of the cost of the choice that covers it most cheaply. */
static void guess_prices(Matrix *matrix)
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

/* A row of a matrix, as a part of a row of an earlier one. */
typedef struct {
    uint32_t row;
    float part;
} Ancestor;

static void inherit_multipliers(Arena *scratch, const Sample *sample, Matrix *matrix,
                                const Matrix *earlier)
{
    const size_t stride = matrix->split * WORD_BITS, old_stride = earlier->split * WORD_BITS;
    Ancestor *ancestors = NEW_ARRAY(scratch, Ancestor, matrix->words * (size_t)WORD_BITS);
    for (size_t i = 0; i < sample->words * WORD_BITS; i++) {
        const bool negative = i >= sample->split * WORD_BITS;
        const size_t row = matrix->origin[i] + negative * stride, old = earlier->origin[i];
        if (matrix->origin[i] != ROW_GONE && old != ROW_GONE)
            ancestors[row] =
                (Ancestor){(uint32_t)old, (float)matrix->weights[row] /
                                              (float)earlier->weights[old + negative * old_stride]};
    }
    for (size_t row = 0; row < matrix->positives; row++)
        if (ancestors[row].part > 0)
            matrix->prices[row] = MIN(earlier->prices[ancestors[row].row] * ancestors[row].part,
                                      (float)matrix->weights[row]);
    for (size_t negative = 0; negative < matrix->negatives && matrix->shares && earlier->shares;
         negative++) {
        const Ancestor ancestor = ancestors[stride + negative];
        float *shares = matrix->shares + negative * stride, sum = 0;
        for (size_t row = 0; row < matrix->positives; row++)
            sum += shares[row] = earlier->shares[ancestor.row * old_stride + ancestors[row].row] *
                                 ancestors[row].part * ancestor.part;
        const float excess = sum / (float)matrix->weights[stride + negative];
        for (size_t row = 0; row < matrix->positives && excess > 1; row++)
            shares[row] /= excess;
        budget_spend(8 * matrix->split);
    }
}

Matrix *matrix_of_pool(Arena *parent, const Pool *pool, const Matrix *earlier)
{
    const Sample *sample = pool->sample;
    Arena *arena = arena_new(parent);
    Matrix whole = {arena,
                    sample->positives.count,
                    sample->negatives.count,
                    sample->split,
                    sample->words,
                    NEW_ARRAY(arena, size_t, sample->words * WORD_BITS),
                    .room = pool->room};
    for (size_t i = 0; i < sample->words * WORD_BITS; i++)
        whole.weights[i] = i < sample->split * WORD_BITS ? pool->penalty : 1;
    vec_each (rule, &pool->rules)
        vec_push(arena, &whole.choices, (Choice){*rule, .cover = (*rule)->cover});
    Matrix *matrix = matrix_reduce(parent, &whole, NULL);
    guess_prices(matrix);
    if (earlier && matrix->negatives > 0) /* Without shares, a fresh start is soon as good. */
        inherit_multipliers(arena, sample, matrix, earlier);
    arena_free(arena);
    return matrix;
}

static size_t weigh(const Matrix *matrix, const Word *set, const Word *among, size_t first,
                    size_t end)
{
    size_t sum = 0;
    for (size_t word = first; word < end; word++)
        for (Word rest = set[word] & among[word]; rest; rest &= rest - 1)
            sum += matrix->weights[word * WORD_BITS + (size_t)__builtin_ctzll(rest)];
    budget_spend(2 * (end - first));
    return sum;
}

/* Splits the open rows into classes that no choice tells apart. Class 0 is covered by none. */
static uint32_t *classify(Arena *arena, const Matrix *matrix, const Matrix *reduced,
                          const Word *open)
{
    typedef struct {
        uint32_t size, moved, new_class;
    } Class;
    const size_t bits = matrix->words * WORD_BITS;
    uint32_t *class_of = NEW_ARRAY(arena, uint32_t, bits), count = 1;
    Class *classes = NEW_ARRAY(arena, Class, bits + 1);
    Word *members = NEW_ARRAY(arena, Word, matrix->words);
    classes[0].size = UINT32_MAX;
    vec_each (choice, &reduced->choices) {
        bitset_and(members, choice->cover, open, matrix->words);
        bitset_each (row, members, bits)
            classes[class_of[row]].moved++;
        bitset_each (row, members, bits) {
            Class *class = &classes[class_of[row]];
            if (class->moved) {
                class->new_class = class->moved == class->size ? class_of[row] : count++;
                class->size -= class->moved;
                classes[class->new_class].size = class->moved;
                class->moved = 0;
            }
            class_of[row] = class->new_class;
            budget_spend(1);
        }
    }
    return class_of;
}

/* Turns the classes of the rows from `first` to `end` into rows, and returns how many. */
static size_t number_rows(Arena *arena, uint32_t *row_of, size_t first, size_t end, size_t classes)
{
    uint32_t *numbers = NEW_ARRAY(arena, uint32_t, classes), count = 0;
    for (size_t row = first; row < end; row++) {
        uint32_t *number = &numbers[row_of[row]];
        if (row_of[row] && !*number)
            *number = ++count;
        row_of[row] = row_of[row] ? *number - 1 : ROW_GONE;
    }
    return count;
}

static void carry_multipliers(const Matrix *matrix, Matrix *reduced, const uint32_t *row_of)
{
    const size_t old_stride = matrix->split * WORD_BITS, stride = reduced->split * WORD_BITS;
    reduced->prices = NEW_ARRAY(reduced->arena, float, stride);
    for (size_t row = 0; row < matrix->positives && matrix->prices; row++)
        if (row_of[row] != ROW_GONE)
            reduced->prices[row_of[row]] += matrix->prices[row];
    if (reduced->negatives == 0 || reduced->negatives * stride > SHARE_LIMIT)
        return;
    reduced->shares = NEW_ARRAY(reduced->arena, float, reduced->negatives *stride);
    for (size_t negative = 0; negative < matrix->negatives && matrix->shares; negative++) {
        const uint32_t new_class = row_of[old_stride + negative];
        for (size_t row = 0; row < matrix->positives && new_class != ROW_GONE; row++)
            if (row_of[row] != ROW_GONE)
                reduced->shares[new_class * stride + row_of[row]] +=
                    matrix->shares[negative * old_stride + row];
        budget_spend(matrix->split * 8);
    }
}

static void renumber(const Matrix *matrix, Matrix *reduced, const uint32_t *row_of)
{
    const size_t bits = matrix->words * WORD_BITS, boundary = matrix->split * WORD_BITS;
    const size_t offset = reduced->split * WORD_BITS;
    reduced->weights = NEW_ARRAY(reduced->arena, size_t, reduced->words * WORD_BITS);
    for (size_t row = 0; row < bits; row++)
        if (row_of[row] != ROW_GONE)
            reduced->weights[row_of[row] + (row < boundary ? 0 : offset)] += matrix->weights[row];
    Word *covers = NEW_ARRAY(reduced->arena, Word, reduced->choices.count * reduced->words);
    vec_each (choice, &reduced->choices) {
        bitset_each (row, choice->cover, bits)
            if (row_of[row] != ROW_GONE)
                bitset_add(covers, row_of[row] + (row < boundary ? 0 : offset));
        budget_spend(4 * matrix->words);
        choice->cover = covers;
        covers += reduced->words;
    }
}

Matrix *matrix_reduce(Arena *parent, const Matrix *matrix, const Choice *taken)
{
    assert(!taken || matrix->room > 0);
    Arena *arena = arena_new(parent);
    Matrix *reduced = NEW(arena, Matrix);
    *reduced = (Matrix){arena, .spent = matrix->spent, .room = matrix->room - (taken != NULL)};
    Word *open = NEW_ARRAY(arena, Word, matrix->words);
    bitset_fill(open, matrix->positives);
    bitset_fill(open + matrix->split, matrix->negatives);
    if (taken) {
        reduced->spent +=
            taken->rule->size + weigh(matrix, taken->cover, open, matrix->split, matrix->words);
        bitset_and_not(open, open, taken->cover, matrix->words);
    }
    vec_each (choice, &matrix->choices)
        if (reduced->room &&
            weigh(matrix, choice->cover, open, 0, matrix->split) > choice->rule->size)
            vec_push(arena, &reduced->choices, *choice);

    const size_t bits = matrix->words * WORD_BITS, boundary = matrix->split * WORD_BITS;
    uint32_t *row_of = reduced->origin = classify(arena, matrix, reduced, open);
    reduced->positives = number_rows(arena, row_of, 0, boundary, bits + 1);
    reduced->negatives = number_rows(arena, row_of, boundary, bits, bits + 1);
    reduced->split = bitset_words(reduced->positives);
    reduced->words = reduced->split + bitset_words(reduced->negatives);
    bitset_each (row, open, matrix->positives)
        reduced->spent += row_of[row] == ROW_GONE ? matrix->weights[row] : 0;
    renumber(matrix, reduced, row_of);
    carry_multipliers(matrix, reduced, row_of);
    return reduced;
}
