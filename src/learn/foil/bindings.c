#include "learn/foil/bindings.h"

#include "base/kernel.h"

#include <math.h>
#include <string.h>

/* For each class: the examples in a sample, and the rows that they share. */
enum { SAMPLE_EXAMPLES = 1024, SAMPLE_ROWS = 1 << 16 };

static void add_row(Arena *arena, Sample *sample, const Row *known, const Join *join, Mask found)
{
    Row row = *known;
    mask_each (variable, found)
        row.values[variable] = join->values[variable];
    vec_push(arena, &sample->rows, row);
}

/* Gives the join the row's values. False if one is missing. */
static inline bool load(Join *join, const Row *row, Mask variables)
{
    mask_each (variable, variables) {
        if (row->values[variable] == VALUE_MISSING)
            return false;
        join->values[variable] = row->values[variable];
    }
    return true;
}

/* Adds the planned join's solutions from a row, until the sample has `most` rows. */
static void add_solutions(Arena *arena, Sample *sample, Join *join, const Row *row, Mask given,
                          Mask wanted, size_t most)
{
    for (bool found = load(join, row, given) && join_first(join);
         found && sample->rows.count < most; found = wanted && join_next(join))
        add_row(arena, sample, row, join, wanted);
}

static void end_example(Arena *arena, Sample *sample)
{
    if (sample->rows.count > (sample->ends.count ? vec_last(&sample->ends) : 0))
        vec_push(arena, &sample->ends, (uint32_t)sample->rows.count);
}

/* Takes one example from each of equal runs, at a place that no period in the data can follow. */
static void draw_sample(TrainingSet *set, int sign, const Word *covered)
{
    const Examples *examples = &set->learner->examples[sign];
    const Mask head = mask_below(examples->arity);
    Sample *sample = &set->samples[sign];
    const size_t count = bitset_count(covered, bitset_words(examples->count));
    const size_t size = MAX(MIN(count, SAMPLE_EXAMPLES), 1);
    sample->weight = (double)MAX(count, 1) / (double)size;
    size_t seen = 0, drawn = 0, next = 0;
    budget_spend(count / 4);
    bitset_each (index, covered, examples->count) {
        if (seen++ != next)
            continue;
        Row row = {{0}};
        memcpy(row.values, examples_tuple(examples, index), examples->arity * sizeof(TermId));
        add_solutions(set->arena, sample, &set->learner->coverer.join, &row, head,
                      mask_below(set->body.variables) & ~head,
                      sample->rows.count + SAMPLE_ROWS / size);
        end_example(set->arena, sample);
        next = ++drawn * count / size;
        next += hash_mix(count, drawn) % ((drawn + 1) * count / size - next);
    }
}

TrainingSet training_new(Arena *arena, Learner *learner, const Body *body,
                         Word *const covered[CLASSES])
{
    TrainingSet set = {arena, learner, .body = *body};
    const Mask head = language_head(&learner->language);
    learner_plan(learner, body, head, mask_below(body->variables) & ~head);
    for (int sign = 0; sign < CLASSES; sign++)
        draw_sample(&set, sign, covered[sign]);
    return set;
}

static Mask old_variables(const TrainingSet *set, BodyLiteral literal)
{
    return literal_variables(&set->learner->language, literal) & mask_below(set->body.variables);
}

static Mask new_variables(const TrainingSet *set, const Body *longer)
{
    return mask_below(longer->variables) & ~mask_below(set->body.variables);
}

static void plan_last(TrainingSet *set, const Body *longer, Mask wanted)
{
    const Body last = {1, longer->variables, {longer->literals[longer->count - 1]}};
    learner_plan(set->learner, &last, mask_below(set->body.variables), wanted);
}

void training_plan(TrainingSet *set, const Body *longer)
{
    const BodyLiteral literal = longer->literals[longer->count - 1];
    if (!form_tests_attribute(literal_form(&set->learner->language, literal)))
        plan_last(set, longer, 0);
}

TrainingSet training_extend(Arena *arena, TrainingSet *set, const Body *longer)
{
    TrainingSet extended = {arena, set->learner, .body = *longer};
    const Mask given = old_variables(set, longer->literals[set->body.count]);
    const Mask wanted = new_variables(set, longer);
    plan_last(set, longer, wanted);
    for (int sign = 0; sign < CLASSES; sign++) {
        const Sample *from = &set->samples[sign];
        Sample *to = &extended.samples[sign];
        to->weight = from->weight;
        const Row *row = from->rows.at;
        vec_each (end, &from->ends) {
            const size_t most = to->rows.count + SAMPLE_ROWS / from->ends.count;
            for (; row < from->rows.at + *end; row++)
                add_solutions(arena, to, &set->learner->coverer.join, row, given, wanted, most);
            end_example(arena, to);
        }
    }
    return extended;
}

/* Whether an older variable of the same type has the variable's value wherever it has one. */
static bool is_known(const TrainingSet *set, uint32_t variable, const uint32_t *types)
{
    Mask equals = 0;
    for (uint32_t older = 0; older < set->body.variables; older++)
        equals |= (Mask)(types[older] == types[variable]) << older;
    for (int sign = 0; sign < CLASSES; sign++)
        vec_each (row, &set->samples[sign].rows)
            mask_each (other, equals)
                if (row->values[variable] != VALUE_MISSING &&
                    row->values[other] != row->values[variable])
                    equals ^= 1U << other;
    return equals != 0;
}

Determinacy training_determine(TrainingSet *set, const Body *longer)
{
    Join *join = &set->learner->coverer.join;
    const Mask given = old_variables(set, longer->literals[set->body.count]);
    const Mask wanted = new_variables(set, longer);
    plan_last(set, longer, wanted);
    for (int sign = POSITIVE; sign >= NEGATIVE; sign--) {
        vec_each (row, &set->samples[sign].rows) {
            const bool found = load(join, row, given) && join_first(join);
            mask_each (variable, wanted)
                row->values[variable] = found ? join->values[variable] : VALUE_MISSING;
            if (found ? join_next(join) : sign == POSITIVE)
                return NOT_DETERMINATE;
        }
    }
    uint32_t types[RULE_VARIABLES];
    body_types(&set->learner->language, longer, types);
    mask_each (variable, wanted) {
        if (!is_known(set, variable, types)) {
            set->body = *longer;
            return DETERMINATE;
        }
    }
    return DETERMINATE_AND_KNOWN;
}

static inline bool agree(const Row *one, const Row *other, Mask variables)
{
    mask_each (variable, variables)
        if (one->values[variable] != other->values[variable])
            return false;
    return true;
}

/* An attribute's tests come one after another, so one pass over the examples serves them all. */
static size_t count_with_value(Arena *arena, Sample *sample, const Form *form)
{
    Relation *relation = form->relation;
    if (sample->tallied != relation) {
        sample->tallied = relation;
        hash_release(arena, &sample->tally.table);
        sample->tally.entries.count = 0;
        vec_each (end, &sample->ends) {
            const TermId *object = sample->rows.at[*end - 1].values;
            for (int32_t row = ROW_NONE;
                 (row = relation_match(relation, columns_one(0), object, row)) != ROW_NONE;) {
                ++*map_at(arena, &sample->tally, relation_row(relation, row)[1]);
                budget_spend(2);
            }
        }
    }
    const uint64_t *count = map_find(&sample->tally, argument_value(form->args[1], NULL));
    return count ? *count : 0;
}

size_t training_count(TrainingSet *set, BodyLiteral literal, int sign, size_t enough)
{
    Sample *sample = &set->samples[sign];
    const Form *form = literal_form(&set->learner->language, literal);
    if (form_tests_attribute(form)) {
        const size_t having = count_with_value(set->arena, sample, form);
        return MIN(literal & LITERAL_NEGATED ? sample->ends.count - having : having, enough);
    }
    const Mask given = old_variables(set, literal);
    Join *join = &set->learner->coverer.join;
    const Row *first = sample->rows.at;
    size_t count = 0;
    for (size_t i = 0; i < sample->ends.count && count < enough; i++) {
        const Row *row = first, *end = sample->rows.at + sample->ends.at[i];
        while (row < end && ((row > first && agree(row, row - 1, given)) ||
                             !load(join, row, given) || !join_first(join)))
            row++;
        count += row < end;
        first = end;
    }
    return count;
}

size_t training_count_calls(TrainingSet *set, BodyLiteral call, int sign)
{
    Learner *learner = set->learner;
    const Sample *sample = &set->samples[sign];
    const uint32_t arity = learner->language.head.arity;
    Arena *arena = arena_new(set->arena);
    Relation *calls = relation_new(arena, arity);
    int32_t *call_of = NEW_ARRAY(arena, int32_t, sample->rows.count);
    for (size_t i = 0; i < sample->rows.count; i++) {
        TermId tuple[FORM_SLOTS];
        bool proper = true;
        for (uint32_t slot = 0; slot < arity; slot++) {
            tuple[slot] = sample->rows.at[i].values[literal_variable(call, slot)];
            proper &= tuple[slot] != VALUE_MISSING;
        }
        proper = proper && memcmp(tuple, sample->rows.at[i].values, arity * sizeof *tuple) != 0;
        call_of[i] = proper ? relation_add(calls, tuple) : ROW_NONE;
        budget_spend(3);
    }
    Word *holds = bitset_new(arena, (size_t)calls->count);
    least_test(learner->model, learner->language.head.predicate, calls->tuples,
               (size_t)calls->count, holds);
    for (int32_t row = 0; row < calls->count; row++)
        if (relation_find(learner->positives, relation_row(calls, row)) != ROW_NONE)
            bitset_add(holds, (size_t)row);
    size_t count = 0, row = 0;
    vec_each (end, &sample->ends) {
        bool covered = false;
        for (; row < *end; row++)
            covered |= call_of[row] != ROW_NONE && bitset_has(holds, (size_t)call_of[row]);
        count += covered;
    }
    arena_free(arena);
    return count;
}

bool training_is_numeric(const TrainingSet *set, uint32_t variable)
{
    for (int sign = 0; sign < CLASSES; sign++)
        vec_each (row, &set->samples[sign].rows)
            if (row->values[variable] != VALUE_MISSING &&
                !map_find(&set->learner->places, row->values[variable]))
                return false;
    return true;
}

static double information(Estimate estimate)
{
    return log2(1 + estimate.negatives / estimate.positives);
}

double foil_gain(Estimate before, Estimate after)
{
    return after.positives * (information(before) - information(after));
}
