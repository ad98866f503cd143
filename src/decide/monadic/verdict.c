#include "decide/monadic/verdict.h"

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
    Circuit *circuit = &all->form->abstraction->circuit;
    const Wire both = circuit_and(
        circuit, circuit_replace(scratch, circuit, hypothesis, put_in_literal, &claim), claim);
    coverage_prepare(scratch, all->form->of_examples, both);
    return both;
}

Questions verdict_prepare(Arena *scratch, const Classifications *all, Wire hypothesis)
{
    const Questions questions = {hypothesis, NEW_ARRAY(all->arena, Wire, 2 * all->goals.count),
                                 NEW_ARRAY(all->arena, Wire, all->joint.count)};
    for (size_t i = 0; i < 2 * all->goals.count; i++)
        questions.with_goals[i] =
            conjoin(scratch, all, hypothesis, wire_signed(all->goals.at[i / 2].condition, i % 2));
    for (size_t i = 0; i < all->joint.count; i++)
        questions.with_joint[i] =
            circuit_and(&all->form->abstraction->circuit, hypothesis, all->joint.at[i].condition);
    for (size_t i = 0; all->joint.count && i < all->goals.count; i++)
        coverage_prepare(scratch, all->form->of_examples, all->goals.at[i].condition);
    if (all->ignored || all->joint.count)
        coverage_prepare(scratch, all->form->of_examples, hypothesis);
    if (all->form->others.size > 0)
        coverage_prepare(scratch, all->form->of_others, hypothesis);
    return questions;
}

/* What is found out about one hypothesis. A member in doubt counts as able to meet a condition. */
typedef struct {
    Arena *scratch;
    const Classifications *all;
    const Questions *questions;
    Word *can_be[2]; /* For each example that counts: whether its goal can be false, and true. */
    Undecided doubts[2];
    Undecided of_joint,
        of_rest; /* About several classifications together, and the other objects. */
} Answers;

static Answers answer(Arena *scratch, const Classifications *all, const Questions *questions)
{
    const Undecided none = {.arena = scratch};
    Answers answers = {
        scratch,      all,
        questions,    {bitset_new(scratch, all->size), bitset_new(scratch, all->size)},
        {none, none}, none,
        none};
    for (size_t i = 0; i < 2 * all->goals.count; i++)
        coverage_possible(scratch, all->form->of_examples, questions->with_goals[i],
                          all->goals.at[i / 2].examples, answers.can_be[i % 2],
                          &answers.doubts[i % 2]);
    return answers;
}

/* The first of `members` that cannot meet the condition, or the number of individuals. */
static size_t first_unable(Arena *scratch, const Coverage *coverage, Wire condition,
                           const Word *members, Undecided *doubts)
{
    if (!members || coverage->size == 0)
        return coverage->size;
    Word *able = bitset_new(scratch, coverage->size);
    coverage_possible(scratch, coverage, condition, members, able, doubts);
    bitset_and_not(able, members, able, coverage->words);
    const size_t first = bitset_next(able, coverage->size, 0);
    arena_release(scratch, able, coverage->words * sizeof *able);
    return first;
}

/* The examples in one word whose goal can have the truth that they give it, or the other. */
static Word can_agree(const Answers *answers, size_t word, bool agree)
{
    return (answers->all->positive[word] & answers->can_be[agree][word]) |
           (answers->all->negative[word] & answers->can_be[!agree][word]);
}

static Word in_doubt(const Answers *answers, size_t word, bool truth)
{
    return answers->doubts[truth].members ? answers->doubts[truth].members[word] : 0;
}

static Word unknown_in(const Answers *answers, size_t word)
{
    return answers->can_be[false][word] & answers->can_be[true][word] &
           (in_doubt(answers, word, false) | in_doubt(answers, word, true));
}

static bool has_doubts(const Answers *answers)
{
    return answers->doubts[false].members || answers->doubts[true].members;
}

/* The first example that, with those before it, cannot be as it is classified; or their number. */
static size_t first_ruled_out(Answers *answers)
{
    const Classifications *all = answers->all;
    size_t first = all->size;
    for (size_t word = 0; word < all->words && first == all->size; word++) {
        const Word ruled_out =
            (all->positive[word] | all->negative[word]) & ~can_agree(answers, word, true);
        if (ruled_out)
            first = word * WORD_BITS + __builtin_ctzll(ruled_out);
    }
    /* A classification that is settled adds nothing to the earlier ones of its object. */
    Word *open = all->joint.count ? bitset_new(answers->scratch, all->size) : NULL;
    for (size_t i = 0; i < all->joint.count; i++) {
        bitset_and(open, answers->can_be[false], answers->can_be[true], all->words);
        bitset_and(open, open, all->joint.at[i].examples, all->words);
        budget_spend(1 + all->words / 8);
        if (bitset_next(open, all->size, 0) >= first)
            continue;
        const size_t unable =
            first_unable(answers->scratch, all->form->of_examples,
                         answers->questions->with_joint[i], open, &answers->of_joint);
        first = MIN(first, unable);
    }
    return first;
}

/* After first_ruled_out has found none: whether one might yet be. */
static bool doubts_agreement(const Answers *answers)
{
    const Classifications *all = answers->all;
    for (size_t word = 0; has_doubts(answers) && word < all->words; word++)
        if ((all->positive[word] & in_doubt(answers, word, true)) |
            (all->negative[word] & in_doubt(answers, word, false)))
            return true;
    return answers->of_joint.members;
}

/* Whether the hypothesis can be true, whatever the classifications. */
static Status find_consistency(Answers *answers)
{
    const Classifications *all = answers->all;
    const Coverage *examples = all->form->of_examples, *others = all->form->of_others;
    const Wire alone = answers->questions->alone;
    const size_t neither =
        kernels_best()->count(complement(operand(answers->can_be[false])),
                              complement(operand(answers->can_be[true])), all->words);
    const size_t unasked = all->words * WORD_BITS - all->size +
                           (all->ignored ? bitset_count(all->ignored, all->words) : 0);
    if (neither > unasked ||
        first_unable(answers->scratch, examples, alone, all->ignored, &answers->of_rest) <
            examples->size ||
        first_unable(answers->scratch, others, alone, others->everyone, &answers->of_rest) <
            others->size)
        return STATUS_UNSATISFIABLE;
    for (size_t word = 0; has_doubts(answers) && word < all->words; word++) {
        const Word no = in_doubt(answers, word, false), yes = in_doubt(answers, word, true);
        if ((no | yes) & ~(answers->can_be[false][word] & ~no) &
            ~(answers->can_be[true][word] & ~yes))
            return STATUS_UNKNOWN;
    }
    return answers->of_rest.members ? STATUS_UNKNOWN : STATUS_SATISFIABLE;
}

static void count_outcomes(const Answers *answers, size_t *counts)
{
    const Classifications *all = answers->all;
    for (int positive = 0; positive < 2; positive++)
        for (int predicted = 0; predicted < 2; predicted++)
            counts[outcome_of(positive, predicted)] =
                kernels_best()->count(operand(positive ? all->positive : all->negative),
                                      complement(operand(answers->can_be[!predicted])), all->words);
    for (size_t word = 0; has_doubts(answers) && word < all->words; word++)
        counts[OUTCOME_UNKNOWN] += __builtin_popcountll(unknown_in(answers, word));
    counts[OUTCOME_UNDETERMINED] =
        bitset_count_and(answers->can_be[false], answers->can_be[true], all->words) -
        counts[OUTCOME_UNKNOWN];
}

static Outcome outcome_at(const Answers *answers, size_t example)
{
    const bool positive = bitset_has(answers->all->positive, example);
    for (int truth = 0; truth < 2; truth++)
        if (!bitset_has(answers->can_be[!truth], example))
            return outcome_of(positive, truth);
    return unknown_in(answers, example / WORD_BITS) >> example % WORD_BITS & 1
               ? OUTCOME_UNKNOWN
               : OUTCOME_UNDETERMINED;
}

static void list_failures(Arena *arena, const Answers *answers, Judgement *judgement)
{
    const size_t wanted = MIN(answers->all->check->failures_kept, judgement_failed(judgement));
    for (size_t word = 0; judgement->failures.count < wanted; word++) {
        for (Word rest = can_agree(answers, word, false);
             rest && judgement->failures.count < wanted; rest &= rest - 1) {
            const size_t example = word * WORD_BITS + __builtin_ctzll(rest);
            vec_push(arena, &judgement->failures, (Failure){example, outcome_at(answers, example)});
            budget_spend(1);
        }
    }
}

static HypothesisStatus status_of(const Answers *answers, const size_t *counts)
{
    if (doubts_agreement(answers))
        return HYPOTHESIS_UNKNOWN;
    if (counts[OUTCOME_UNDETERMINED])
        return HYPOTHESIS_CONSISTENT;
    return counts[OUTCOME_UNKNOWN] ? HYPOTHESIS_UNKNOWN : HYPOTHESIS_EXPLAINS;
}

Proposal verdict_reach(Arena *arena, Arena *scratch, const Classifications *all,
                       const Questions *questions)
{
    Proposal proposal = {.seed = questions->alone};
    Judgement *judgement = &proposal.judgement;
    Answers answers = answer(scratch, all, questions);
    const Status consistency = find_consistency(&answers);
    if (consistency == STATUS_UNSATISFIABLE)
        judgement->status = HYPOTHESIS_CONTRADICTORY;
    if (consistency != STATUS_SATISFIABLE)
        return proposal;
    const size_t ruled_out = first_ruled_out(&answers);
    count_outcomes(&answers, judgement->counts);
    list_failures(arena, &answers, judgement);
    for (size_t place = 0; place < MIN(all->size, SAMPLE_SIZE); place++)
        proposal.sampled[place] =
            outcome_at(&answers, sample_case(all->size, proposal.seed, place));
    judgement->status =
        ruled_out < all->size ? HYPOTHESIS_ELIMINATED : status_of(&answers, judgement->counts);
    judgement->eliminated_at = ruled_out < all->size ? ruled_out : 0;
    judgement->provisional = answers.doubts[false].of_names || answers.doubts[true].of_names ||
                             answers.of_joint.of_names;
    if (judgement->provisional)
        judgement->limit = LIMIT_INCOMPLETE;
    else if (judgement->status == HYPOTHESIS_UNKNOWN || judgement->counts[OUTCOME_UNKNOWN])
        judgement->limit = LIMIT_ARITHMETIC;
    return proposal;
}

Proposal verdict_propose(Arena *scratch, const HypothesisCheck *check, const Formula *sentence)
{
    MonadicForm *form = form_of(check->theory);
    Wire laws;
    if (form->exact && !form->consistent)
        return (Proposal){.judgement.status = HYPOTHESIS_CONTRADICTORY};
    if (!form->exact || !form_read_laws(scratch, form, sentence, &laws))
        return (Proposal){0};
    const Classifications all = classifications_gather(scratch, check, form);
    const Questions questions = verdict_prepare(scratch, &all, laws);
    return verdict_reach(check->arena, scratch, &all, &questions);
}

Status verdict_on_examples(const Classifications *all, Indexes *clash)
{
    const Questions questions = verdict_prepare(all->arena, all, WIRE_TRUE);
    Answers answers = answer(all->arena, all, &questions);
    const size_t ruled_out = first_ruled_out(&answers);
    if (ruled_out == all->size)
        return doubts_agreement(&answers) ? STATUS_UNKNOWN : STATUS_SATISFIABLE;
    Indexes same = {0};
    form_examples_of(all->arena, all->form, ruled_out, &same);
    vec_each (example, &same)
        if (!all->ignored || !bitset_has(all->ignored, *example))
            vec_push(all->check->arena, clash, *example);
    return STATUS_UNSATISFIABLE;
}
