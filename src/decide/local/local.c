#include "decide/local/local.h"

#include "base/parallel.h"
#include "decide/local/recheck.h"

/* Below this many examples times hypotheses, starting a thread costs more than it saves. */
enum { WORK_PER_WORKER = 4000 };

/* A condition, and the examples of which it is asked. */
typedef struct {
    Wire condition;
    Word *examples;
} Claim;

typedef VEC(Claim) Claims;

/* What the classifications that count say. */
typedef struct {
    Arena *arena;
    const Trial *trial;
    Shape *shape;
    size_t size, words;
    Word *positive, *negative;
    Claims goals;  /* Each goal, with its examples. */
    Claims joint;  /* An example's classification with the earlier ones of its object. */
    Word *ignored; /* The examples of other goals, or NULL. */
} Classifications;

static Word *examples_for(const Classifications *all, Claims *claims, Map *places, Wire condition)
{
    if (map_add(all->arena, places, condition)) {
        *map_find(places, condition) = claims->count;
        vec_push(all->arena, claims, (Claim){condition, bitset_new(all->arena, all->size)});
    }
    return claims->at[*map_find(places, condition)].examples;
}

/* Adds `count` bits to `set` from place `first` on; all ones if `bits` is NULL. */
static void add_bits(Word *set, size_t first, const Word *bits, size_t count)
{
    set += first / WORD_BITS;
    for (size_t i = 0; i < bitset_words(count); i++) {
        const size_t left = count - i * WORD_BITS;
        const Word word = bits ? bits[i] : left < WORD_BITS ? ((Word)1 << left) - 1 : ~(Word)0;
        const Word carried = word >> 1 >> (WORD_BITS - 1 - first % WORD_BITS);
        set[i] |= word << first % WORD_BITS;
        if (carried)
            set[i + 1] |= carried;
    }
}

static bool goal_condition(const Classifications *all, Symbol goal, Wire *condition)
{
    return (all->trial->goal == SYMBOL_NONE || all->trial->goal == goal) &&
           monadic_predicate(all->shape->lexicon, goal, condition);
}

static void gather_goals(Classifications *all)
{
    Map places = {0};
    Wire goal;
    vec_each (run, &all->trial->theory->runs) {
        if (run->table && goal_condition(all, run->table->goal, &goal)) {
            add_bits(examples_for(all, &all->goals, &places, goal), run->first, NULL, run->count);
            add_bits(all->positive, run->first, run->table->positive, run->count);
        }
        for (size_t i = 0; !run->table && i < run->count; i++) {
            const Literal said = run->statements[i]->classification;
            if (!goal_condition(all, said.atom->symbol, &goal))
                continue;
            bitset_add(examples_for(all, &all->goals, &places, goal), run->first + i);
            if (said.positive)
                bitset_add(all->positive, run->first + i);
        }
    }
    vec_each (claim, &all->goals)
        bitset_or(all->negative, all->negative, claim->examples, all->words);
    if (bitset_count(all->negative, all->words) < all->size) {
        all->ignored = bitset_new(all->arena, all->size);
        bitset_and_not(all->ignored, all->shape->of_examples->everyone, all->negative, all->words);
    }
    bitset_and_not(all->negative, all->negative, all->positive, all->words);
}

static void gather_joint(Classifications *all)
{
    const Population *examples = &all->shape->examples;
    Word *shared = bitset_new(all->arena, all->size);
    vec_each (twin, &examples->twins.entries) {
        bitset_add(shared, twin->key);
        bitset_add(shared, twin->value);
    }
    Map so_far = {0}, places = {0};
    bitset_each (example, shared, all->size) {
        const Literal said = theory_classification(all->trial->theory, example);
        Wire own;
        if (!goal_condition(all, said.atom->symbol, &own))
            continue;
        own = wire_signed(own, said.positive);
        uint64_t *together = map_at(all->arena, &so_far, population_original(examples, example));
        *together = circuit_and(&all->shape->lexicon->circuit, *together, own);
        if (*together != own)
            bitset_add(examples_for(all, &all->joint, &places, *together), example);
    }
}

/* What is asked about one hypothesis. */
typedef struct {
    Judgement *judgement;
    Wire alone;
    Wire *with_goals; /* For each goal: with it false, and with it true. */
    Wire *with_joint;
} Questions;

static Wire put_in_literal(Wire input, uint32_t test, void *context)
{
    (void)test;
    const Wire literal = *(const Wire *)context;
    return wire_gate(input) == wire_gate(literal) ? wire_signed(WIRE_TRUE, input == literal)
                                                  : input;
}

/* With the goal put in, a definition goal ⇔ φ is just φ or ¬φ, which evaluation settles. */
static Wire conjoin(Arena *scratch, const Classifications *all, Wire hypothesis, Wire claim)
{
    Circuit *circuit = &all->shape->lexicon->circuit;
    const Wire both = circuit_and(
        circuit, circuit_replace(scratch, circuit, hypothesis, put_in_literal, &claim), claim);
    coverage_prepare(scratch, all->shape->of_examples, both);
    return both;
}

static Questions prepare_questions(Arena *scratch, const Classifications *all, Wire hypothesis)
{
    const Questions questions = {NULL, hypothesis,
                                 NEW_ARRAY(all->arena, Wire, 2 * all->goals.count),
                                 NEW_ARRAY(all->arena, Wire, all->joint.count)};
    for (size_t i = 0; i < 2 * all->goals.count; i++)
        questions.with_goals[i] =
            conjoin(scratch, all, hypothesis, wire_signed(all->goals.at[i / 2].condition, i % 2));
    for (size_t i = 0; i < all->joint.count; i++)
        questions.with_joint[i] = conjoin(scratch, all, hypothesis, all->joint.at[i].condition);
    if (all->ignored)
        coverage_prepare(scratch, all->shape->of_examples, hypothesis);
    if (all->shape->others.size > 0)
        coverage_prepare(scratch, all->shape->of_others, hypothesis);
    return questions;
}

/* The first of `members` that cannot meet the condition, or the size of the population. */
static size_t first_unable(Arena *scratch, const Coverage *coverage, Wire condition,
                           const Word *members)
{
    if (!members || coverage->size == 0)
        return coverage->size;
    Word *able = bitset_new(scratch, coverage->size);
    coverage_possible(scratch, coverage, condition, members, able);
    bitset_and_not(able, members, able, coverage->words);
    const size_t first = bitset_next(able, coverage->size, 0);
    arena_release(scratch, able, coverage->words * sizeof *able);
    return first;
}

/* For each example that counts: whether its goal can be false, and whether it can be true. */
typedef struct {
    Word *can_be[2];
} Answers;

static Answers answer(Arena *scratch, const Classifications *all, const Questions *questions)
{
    const Answers answers = {{bitset_new(scratch, all->size), bitset_new(scratch, all->size)}};
    for (size_t i = 0; i < 2 * all->goals.count; i++)
        coverage_possible(scratch, all->shape->of_examples, questions->with_goals[i],
                          all->goals.at[i / 2].examples, answers.can_be[i % 2]);
    return answers;
}

/* The examples in one word whose goal can have the truth that they give it, or the other. */
static Word can_agree(const Classifications *all, const Answers *answers, size_t word, bool agree)
{
    return (all->positive[word] & answers->can_be[agree][word]) |
           (all->negative[word] & answers->can_be[!agree][word]);
}

/* The first example that, with those before it, cannot be as it is classified; or their number. */
static size_t first_ruled_out(Arena *scratch, const Classifications *all,
                              const Questions *questions, const Answers *answers)
{
    size_t first = all->size;
    for (size_t word = 0; word < all->words && first == all->size; word++) {
        const Word ruled_out =
            (all->positive[word] | all->negative[word]) & ~can_agree(all, answers, word, true);
        if (ruled_out)
            first = word * WORD_BITS + __builtin_ctzll(ruled_out);
    }
    for (size_t i = 0; i < all->joint.count; i++) {
        const size_t unable = first_unable(scratch, all->shape->of_examples,
                                           questions->with_joint[i], all->joint.at[i].examples);
        first = MIN(first, unable);
    }
    return first;
}

static bool is_contradictory(Arena *scratch, const Classifications *all, const Questions *questions,
                             const Answers *answers)
{
    const Coverage *examples = all->shape->of_examples, *others = all->shape->of_others;
    const size_t neither =
        kernels_best()->count(complement(operand(answers->can_be[false])),
                              complement(operand(answers->can_be[true])), all->words);
    const size_t unasked = all->words * WORD_BITS - all->size +
                           (all->ignored ? bitset_count(all->ignored, all->words) : 0);
    return neither > unasked ||
           first_unable(scratch, examples, questions->alone, all->ignored) < examples->size ||
           first_unable(scratch, others, questions->alone, others->everyone) < others->size;
}

static void count_outcomes(const Classifications *all, const Answers *answers, size_t *counts)
{
    for (int positive = 0; positive < 2; positive++)
        for (int predicted = 0; predicted < 2; predicted++)
            counts[outcome_of(positive, predicted)] =
                kernels_best()->count(operand(positive ? all->positive : all->negative),
                                      complement(operand(answers->can_be[!predicted])), all->words);
    counts[OUTCOME_UNDETERMINED] =
        bitset_count_and(answers->can_be[false], answers->can_be[true], all->words);
}

static void list_failures(Arena *arena, const Classifications *all, const Answers *answers,
                          Judgement *judgement)
{
    const size_t *counts = judgement->counts;
    const size_t wanted = MIN(all->trial->failures_kept, counts[OUTCOME_FALSE_POSITIVE] +
                                                             counts[OUTCOME_FALSE_NEGATIVE] +
                                                             counts[OUTCOME_UNDETERMINED]);
    for (size_t word = 0; judgement->failures.count < wanted; word++) {
        for (Word rest = can_agree(all, answers, word, false);
             rest && judgement->failures.count < wanted; rest &= rest - 1) {
            const size_t example = word * WORD_BITS + __builtin_ctzll(rest);
            const bool positive = bitset_has(all->positive, example);
            const Outcome outcome = bitset_has(answers->can_be[positive], example)
                                        ? OUTCOME_UNDETERMINED
                                        : outcome_of(positive, !positive);
            vec_push(arena, &judgement->failures, (Failure){example, outcome});
            budget_spend(1);
        }
    }
}

static void judge(Arena *arena, Arena *scratch, const Classifications *all,
                  const Questions *questions)
{
    Judgement judgement = {.hypothesis = questions->judgement->hypothesis,
                           .standing = STANDING_CONTRADICTORY};
    const Answers answers = answer(scratch, all, questions);
    if (!is_contradictory(scratch, all, questions, &answers)) {
        count_outcomes(all, &answers, judgement.counts);
        list_failures(arena, all, &answers, &judgement);
        recheck_failures(scratch, all->shape, &judgement);
        const size_t ruled_out = first_ruled_out(scratch, all, questions, &answers);
        if (ruled_out < all->size) {
            judgement.standing = STANDING_ELIMINATED;
            judgement.eliminated_at = ruled_out;
        } else {
            judgement.standing =
                judgement.counts[OUTCOME_UNDETERMINED] ? STANDING_CONSISTENT : STANDING_EXPLAINS;
        }
    }
    *questions->judgement = judgement;
}

typedef struct {
    const Classifications *all;
    VEC(Questions) questions;
    atomic_size_t next;
} Queue;

static bool judge_from_queue(Arena *arena, unsigned number, void *context)
{
    (void)number;
    Queue *queue = context;
    for (size_t i; (i = queue->next++) < queue->questions.count;) {
        Arena *scratch = arena_new(arena);
        judge(arena, scratch, queue->all, &queue->questions.at[i]);
        arena_free(scratch);
    }
    return false;
}

static void judge_pending(const Classifications *all)
{
    const Trial *trial = all->trial;
    Queue queue = {.all = all};
    for (Judgement *judgement = trial->judgements; judgement < trial->judgements + trial->count;
         judgement++) {
        Arena *scratch = arena_new(all->arena);
        Wire hypothesis;
        if (judgement->standing == STANDING_PENDING &&
            shape_read_laws(scratch, all->shape, judgement->hypothesis->sentence, &hypothesis)) {
            vec_push(all->arena, &queue.questions, prepare_questions(scratch, all, hypothesis));
            vec_last(&queue.questions).judgement = judgement;
        }
        arena_free(scratch);
    }
    const size_t count = queue.questions.count;
    const unsigned workers =
        parallel_width(trial->arena, MIN(count, count * all->size / WORK_PER_WORKER));
    const Limit limit = parallel_run(trial->arena, workers, judge_from_queue, &queue);
    if (limit != LIMIT_NONE)
        budget_stop(limit);
}

static Status judge_examples(Classifications *all, Indexes *clash)
{
    all->positive = bitset_new(all->arena, all->size);
    all->negative = bitset_new(all->arena, all->size);
    gather_goals(all);
    gather_joint(all);
    const Questions questions = prepare_questions(all->arena, all, WIRE_TRUE);
    const Answers answers = answer(all->arena, all, &questions);
    const size_t ruled_out = first_ruled_out(all->arena, all, &questions, &answers);
    if (ruled_out == all->size) {
        judge_pending(all);
        return STATUS_SATISFIABLE;
    }
    Indexes same = {0};
    shape_examples_of(all->arena, all->shape, ruled_out, &same);
    vec_each (example, &same)
        if (!all->ignored || !bitset_has(all->ignored, *example))
            vec_push(all->trial->arena, clash, *example);
    return STATUS_UNSATISFIABLE;
}

Status local_judge(const Trial *trial, Indexes *clash)
{
    Status status = local_consistent(trial->arena, trial->theory, clash);
    if (status != STATUS_SATISFIABLE)
        return status;
    const size_t size = trial->theory->example_count;
    Classifications all = {.arena = arena_new(trial->arena),
                           .trial = trial,
                           .shape = shape_of(trial->theory),
                           .size = size,
                           .words = bitset_words(size)};
    status = judge_examples(&all, clash);
    arena_free(all.arena);
    return status;
}

Status local_consistent(Arena *arena, const Theory *theory, Indexes *clash)
{
    const Shape *shape = shape_of(theory);
    if (!shape->exact)
        return STATUS_UNKNOWN;
    if (shape->impossible < theory->example_count)
        shape_examples_of(arena, shape, shape->impossible, clash);
    return shape->consistent ? STATUS_SATISFIABLE : STATUS_UNSATISFIABLE;
}

const Theory *local_aside(const Theory *theory)
{
    const Shape *shape = shape_of(theory);
    return shape->exact ? shape->aside : NULL;
}
