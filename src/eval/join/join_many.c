/* A plan run for many given tuples. Where each step leads to few rows, a depth-first search spends
 * its time guessing wrong whether a chain goes on; so such a plan is run one step at a time for a
 * whole group of tuples, in loops without branches. */
#include "eval/join/join_step.h"

enum { GROUP = 128, ROOM = 4096, MOST_REGISTERS = 32, MOST_VISITS = 100, UNUSED = -1 };

typedef struct {
    Join *join;
    const Argument *head;
    uint32_t arity;
    const TermId *tuples;
    Word *holds;
    /* For each register, the last step that reads it. One more holds each tuple's number. */
    int32_t last_use[MOST_REGISTERS + 1];
    /* The partial solutions: a column for each register that is set and still to be read. */
    TermId *columns[MOST_REGISTERS + 1], *spare;
    bool set[MOST_REGISTERS + 1];
    uint32_t *owners; /* For each candidate row, its partial solution. */
    int32_t *rows;
} Batch;

static void test_one_by_one(const Batch *batch, size_t first, size_t end)
{
    const Argument *head = batch->head;
    TermId *values = batch->join->values;
    for (size_t number = first; number < end; number++) {
        const TermId *tuple = batch->tuples + number * batch->arity;
        bool fits = !bitset_has(batch->holds, number);
        for (uint32_t i = 0; i < batch->arity; i++)
            if (!(head[i] & ARGUMENT_CONSTANT))
                values[head[i]] = tuple[i];
        for (uint32_t i = 0; i < batch->arity; i++)
            fits &= argument_value(head[i], values) == tuple[i];
        if (fits && join_first(batch->join))
            bitset_add(batch->holds, number);
    }
}

/* Notes where the registers are read, and returns whether the plan suits a batch. */
static bool batch_prepare(Batch *batch)
{
    const Join *join = batch->join;
    if (join->registers.count > MOST_REGISTERS)
        return false;
    bool known[MOST_REGISTERS] = {false};
    for (size_t i = 0; i < join->registers.count; i++) {
        batch->last_use[i] = UNUSED;
        known[i] = i >= join->variables;
    }
    batch->last_use[join->registers.count] = INT32_MAX;
    for (uint32_t i = 0; i < batch->arity; i++) {
        if (batch->head[i] & ARGUMENT_CONSTANT || known[batch->head[i]])
            return false;
        known[batch->head[i]] = true;
    }
    double solutions = 1, visits = 0;
    vec_each (step, &join->steps) {
        if (step->kind != STEP_DIRECT || step->negated || step->rows)
            return false;
        for (const JoinSlot *slot = step->keys; slot != step->binds; slot++) {
            if (!known[slot->variable])
                return false;
            batch->last_use[slot->variable] = (int32_t)(step - join->steps.at);
        }
        for (const JoinSlot *slot = step->binds; slot != step->end; slot++)
            known[slot->variable] = true;
        const double rows = solutions * step->relation->summary[step->keys->column].multiplicity;
        visits += rows;
        solutions = step->binds == step->end ? solutions : rows;
    }
    return visits <= MOST_VISITS;
}

/* Copies the candidates from `first` on whose bits are set to the place `to`, and returns the next
 * place. Deciding first and copying afterwards lets the processor overlap the loads. */
static inline size_t batch_keep(const Batch *batch, const int32_t *rows, size_t first, Word chosen,
                                size_t to)
{
    for (; chosen; chosen &= chosen - 1, to++) {
        const size_t k = (size_t)__builtin_ctzll(chosen);
        batch->owners[to] = batch->owners[first + k];
        batch->rows[to] = rows[k];
    }
    return to;
}

/* Lists the rows in the chain of each of `count` partial solutions; ROOM if they are too many. */
static size_t batch_find_rows(const Batch *batch, const JoinStep *step, size_t count)
{
    const RelationIndex index = *step->index;
    const TermId *keys = batch->columns[step->keys->variable];
    int32_t next[WORD_BITS];
    size_t found = 0;
    for (size_t first = 0; first < count; first += WORD_BITS) {
        Word chosen = 0;
        for (size_t k = MIN(WORD_BITS, count - first); k-- > 0;) {
            batch->owners[first + k] = first + k;
            next[k] = index_first_direct(&index, keys[first + k]);
            chosen = 2 * chosen + (next[k] != ROW_NONE);
        }
        found = batch_keep(batch, next, first, chosen, found);
    }
    for (size_t first = 0, size; first < found; first += size) {
        if (found + WORD_BITS >= ROOM)
            return ROOM;
        size = MIN(WORD_BITS, found - first);
        Word chosen = 0;
        for (size_t k = size; k-- > 0;) {
            next[k] = index.next[batch->rows[first + k]];
            chosen = 2 * chosen + (next[k] != ROW_NONE);
        }
        found = batch_keep(batch, next, first, chosen, found);
    }
    budget_spend(1 + found / 4);
    return found;
}

/* Keeps those of `count` rows that have their partial solution's value in the slot's column. */
static size_t batch_check(const Batch *batch, const JoinStep *step, JoinSlot slot, size_t count)
{
    const TermId *cells = step->relation->tuples + slot.column,
                 *wanted = batch->columns[slot.variable];
    const size_t arity = step->relation->arity;
    size_t kept = 0;
    for (size_t first = 0; first < count; first += WORD_BITS) {
        Word chosen = 0;
        for (size_t i = MIN(first + WORD_BITS, count); i-- > first;)
            chosen = 2 * chosen + (cells[batch->rows[i] * arity] == wanted[batch->owners[i]]);
        kept = batch_keep(batch, batch->rows + first, first, chosen, kept);
    }
    return kept;
}

/* Makes a partial solution of each of the `count` rows. */
static void batch_extend(Batch *batch, const JoinStep *step, size_t count)
{
    const int32_t number = (int32_t)(step - batch->join->steps.at);
    for (size_t i = 0; i <= batch->join->registers.count; i++) {
        if (!batch->set[i] || batch->last_use[i] <= number)
            continue;
        TermId *old = batch->columns[i], *column = batch->spare;
        for (size_t k = 0; k < count; k++)
            column[k] = old[batch->owners[k]];
        batch->columns[i] = column;
        batch->spare = old;
    }
    const size_t arity = step->relation->arity;
    for (const JoinSlot *slot = step->binds; slot != step->end; slot++) {
        const TermId *cells = step->relation->tuples + slot->column;
        TermId *column = batch->columns[slot->variable];
        for (size_t k = 0; k < count; k++)
            column[k] = cells[batch->rows[k] * arity];
        batch->set[slot->variable] = true;
    }
}

/* False, with nothing recorded, if the group has too many partial solutions. */
static bool batch_run(Batch *batch, size_t first, size_t count)
{
    const Join *join = batch->join;
    const size_t numbers = join->registers.count;
    for (size_t i = 0; i <= numbers; i++) {
        batch->set[i] = i >= join->variables;
        for (size_t k = 0; k < count && batch->set[i]; k++)
            batch->columns[i][k] = i == numbers ? (TermId)k : join->values[i];
    }
    for (uint32_t i = 0; i < batch->arity; i++) {
        batch->set[batch->head[i]] = true;
        for (size_t k = 0; k < count; k++)
            batch->columns[batch->head[i]][k] = batch->tuples[(first + k) * batch->arity + i];
    }
    vec_each (step, &join->steps) {
        count = batch_find_rows(batch, step, count);
        if (count == ROOM)
            return false;
        for (const JoinSlot *slot = step->checks; slot != step->binds; slot++)
            count = batch_check(batch, step, *slot, count);
        batch_extend(batch, step, count);
    }
    for (size_t k = 0; k < count; k++)
        bitset_add(batch->holds, first + batch->columns[numbers][k]);
    return true;
}

void join_test(Join *join, const Argument *head, uint32_t arity, const TermId *tuples, size_t count,
               Word *holds)
{
    Batch batch = {join, head, arity, tuples, .holds = holds};
    budget_spend(count / 8);
    if (count < GROUP / 2 || !batch_prepare(&batch)) {
        test_one_by_one(&batch, 0, count);
        return;
    }
    const size_t columns = join->registers.count + 1, size = (columns + 3) * ROOM * sizeof(TermId);
    TermId *memory = arena_alloc(join->arena, size);
    for (size_t i = 0; i < columns; i++)
        batch.columns[i] = memory + i * ROOM;
    batch.spare = memory + columns * ROOM;
    batch.owners = batch.spare + ROOM;
    batch.rows = (int32_t *)batch.owners + ROOM;
    for (size_t first = 0; first < count; first += GROUP)
        if (!batch_run(&batch, first, MIN(GROUP, count - first)))
            test_one_by_one(&batch, first, MIN(first + GROUP, count));
    arena_release(join->arena, memory, size);
}
