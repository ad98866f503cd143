#include "eval/join/join_step.h"
#include "logic/number.h"

enum { ARITHMETIC_STEPS = 30 };

static const Term *value_of(Join *join, const Term *term)
{
    if (term_is_variable(term))
        return term_by_id(join->bank, join->values[variable_index(term)]);
    if (!symbol_is_operator(term->symbol))
        return term;
    const Term *left = value_of(join, term->args[0]), *right = value_of(join, term->args[1]);
    budget_spend(ARITHMETIC_STEPS);
    const Term *result =
        number_evaluate(join->bank, term_binary(join->bank, term->symbol, left, right));
    join->ill_sorted |= !number_value(join->bank, result);
    return result;
}

static bool test_holds(Join *join, const Term *test)
{
    const Term *left = value_of(join, test->args[0]);
    const Term *right = test->arity > 1 ? value_of(join, test->args[1]) : left;
    if (test->symbol == SYMBOL_EQUAL)
        return left == right;
    mpq_srcptr first = number_value(join->bank, left), second = number_value(join->bank, right);
    if (!first || !second) {
        join->ill_sorted = true;
        return false;
    }
    return test->symbol == SYMBOL_IS_NUMBER ||
           number_order_satisfies(test->symbol, mpq_cmp(first, second));
}

static bool run_test(Join *join, const JoinStep *step)
{
    if (step->kind == STEP_TEST)
        return test_holds(join, step->test) != step->negated;
    join->values[step->target] = value_of(join, step->test)->id;
    return true;
}

/* Binds before it compares, as a variable may stand twice. */
static inline bool row_fits(const JoinStep *step, const JoinSlot *compared, int32_t row,
                            TermId *values)
{
    const TermId *tuple = relation_row(step->relation, row);
    for (const JoinSlot *slot = step->binds; slot != step->end; slot++)
        values[slot->variable] = tuple[slot->column];
    for (; compared != step->binds; compared++)
        if (values[compared->variable] != tuple[compared->column])
            return false;
    return true;
}

/* Stops at the first row that fits, from `row` on along the step's chain. */
__attribute__((always_inline)) static inline bool walk_chain(JoinStep *step, int32_t row,
                                                             TermId *values)
{
    const JoinSlot *compared = step->kind == STEP_DIRECT ? step->checks : step->keys;
    for (; row != ROW_NONE; row = step->index->next[row]) {
        budget_meter.steps++;
        if (step->rows && row < step->rows->start)
            break;
        if ((!step->rows || row < step->rows->end) && row_fits(step, compared, row, values)) {
            step->row = row;
            return true;
        }
    }
    return false;
}

/* Walks the next step's chains for several rows side by side, so that the waits overlap. */
static void prefetch_chains(const JoinStep *step, int32_t row, int32_t count)
{
    enum { MOST_LINKS = 32 };
    const RelationIndex *index = step[1].index;
    int32_t links[PREFETCH_BATCH];
    for (int32_t i = 0; i < count; i++)
        links[i] = index_first_direct(
            index, relation_row(step->relation, row + i)[step->next_key->column]);
    for (int depth = 0; depth < MOST_LINKS && count > 1; depth++) {
        int32_t alive = 0;
        for (int32_t i = 0; i < count; i++) {
            const int32_t link = links[i];
            if (link == ROW_NONE)
                continue;
            __builtin_prefetch(relation_row(step[1].relation, link));
            __builtin_prefetch(&index->next[link]);
            links[alive++] = link;
        }
        for (count = 0; count < alive; count++)
            links[count] = index->next[links[count]];
        budget_meter.steps++; /* Without an effect, gcc would drop the call. */
    }
}

static bool walk_rows(JoinStep *step, int32_t row, TermId *values)
{
    for (const int32_t end = step->rows ? step->rows->end : step->relation->count; row < end;
         row++) {
        budget_spend(1);
        if (step->next_key && row % PREFETCH_BATCH == 0)
            prefetch_chains(step, row, MIN(PREFETCH_BATCH, end - row));
        if (row_fits(step, step->checks, row, values)) {
            step->row = row;
            return true;
        }
    }
    return false;
}

static inline bool walk_direct(JoinStep *step, TermId *values)
{
    const int32_t row = index_first_direct(step->index, values[step->keys->variable]);
    return walk_chain(step, row, values) != step->negated;
}

static inline bool step_start(Join *join, JoinStep *step, TermId *values)
{
    if (step->kind == STEP_DIRECT)
        return walk_direct(step, values);
    if (step->kind == STEP_SCAN)
        return walk_rows(step, step->rows ? step->rows->start : 0, values) != step->negated;
    if (step->kind != STEP_HASHED)
        return run_test(join, step);
    uint64_t hash = 0;
    for (const JoinSlot *key = step->keys; key != step->checks; key++)
        hash = key_hash(hash, values[key->variable]);
    return walk_chain(step, step->index->first[hash >> step->index->shift], values) !=
           step->negated;
}

static inline bool step_resume(JoinStep *step, TermId *values)
{
    if (step->kind <= STEP_HASHED)
        return walk_chain(step, step->index->next[step->row], values);
    return step->kind == STEP_SCAN && walk_rows(step, step->row + 1, values);
}

/* Starts or resumes step `number`, and goes on to a solution. */
static inline bool search(Join *join, int32_t number, bool starting)
{
    JoinStep *steps = join->steps.at;
    TermId *values = join->values;
    const int32_t count = (int32_t)join->steps.count;
    for (;; starting = true, number++) {
        if (starting) {
            while (number < count && step_start(join, &steps[number], values))
                number++;
            if (number == count)
                return true;
            number = steps[number].on_failure;
        }
        budget_spend(1);
        while (number != BEFORE_FIRST_STEP && !step_resume(&steps[number], values))
            number = steps[number].on_exhaustion;
        if (number == BEFORE_FIRST_STEP)
            return false;
    }
}

bool join_first(Join *join)
{
    budget_spend(1);
    /* Learners ask about one literal by the million, and the search costs more than the look-up. */
    JoinStep *only = join->steps.count == 1 ? join->steps.at : NULL;
    if (only && only->kind == STEP_DIRECT)
        return walk_direct(only, join->values);
    return search(join, 0, true);
}

bool join_next(Join *join)
{
    return search(join, join->resume, false);
}
