/* Marking the tasks that are about examples: `explains` and `boundaries`. */
#include "command/grade/marking.h"

#include "command/hypotheses/checking.h"
#include "command/hypotheses/reasons.h"
#include "logic/number.h"
#include "logic/print.h"
#include "read/language/vector.h"

/* ---- Hypotheses */

typedef struct {
    const Exercise *exercise;
    Bank *bank;
    const Term *found;
} ObjectSearch;

static bool is_object(const ObjectSearch *search, const Term *term)
{
    bool found = map_find(&search->exercise->objects, term->id) != NULL;
    vec_each (table, &search->exercise->theory->tables)
        found = found || (term->arity == 0 && term_is_ground(term) &&
                          table_find_row(search->bank, (*table)->table, term, &(size_t){0}));
    return found;
}

static bool computes(const Term *term)
{
    return !term_is_variable(term) && symbol_is_operator(term->symbol);
}

/* A number names nothing where it is a threshold or part of a computation, as in x mod 2 = 0. */
static bool names_object(ObjectSearch *search, const Term *whole)
{
    const bool measures =
        symbol_is_comparison(whole->symbol) || computes(whole) ||
        (whole->symbol == SYMBOL_EQUAL && (computes(whole->args[0]) || computes(whole->args[1])));
    for (uint32_t i = 0; i < whole->arity && !search->found; i++) {
        const Term *part = whole->args[i];
        budget_spend(2);
        if (measures && number_value(search->bank, part))
            continue;
        if (is_object(search, part))
            search->found = part;
        else
            names_object(search, part);
    }
    return search->found != NULL;
}

static bool names_no_object(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    ObjectSearch *search = context;
    return !names_object(search, number_evaluate(search->bank, atom));
}

static const Theory *theory_for(Arena *arena, const Marking *marking, const Formula *hypothesis)
{
    return marking_theory(arena, marking,
                          components_rest(arena, marking->exercise->components, hypothesis));
}

typedef struct {
    HypothesisCheck check;
    bool clashes;
} Judging;

static void run_trial(Arena *scratch, void *context)
{
    (void)scratch;
    Judging *judging = context;
    judging->clashes = check_hypotheses(&judging->check) != NULL;
}

/* NULL if the examples contradict the rest of the exercise. One wrong example is enough, so a
 * search that does not end for the others must leave steps for saying so. */
static const Judgement *judge(Arena *arena, const Marking *marking, const Theory *theory,
                              const Formula *sentence)
{
    const Hypothesis hypothesis = {marking->answer->name, sentence, marking->answer->span};
    Judging judging = {.check = hypothesis_check_new(
                           arena, theory, marking->exercise->goal,
                           arena_copy(arena, &hypothesis, sizeof hypothesis), 1, SIZE_MAX)};
    const Limit limit = budget_try(arena, budget_steps_left() / 8 * 7, run_trial, &judging);
    if (limit != LIMIT_NONE)
        budget_stop(limit);
    return judging.clashes ? NULL : judging.check.judgements;
}

/* The first example that is misclassified, or else the first that is left open; or NULL. */
static const Failure *decisive_failure(const Judgement *judgement)
{
    const Failure *open = NULL;
    vec_each (failure, &judgement->failures) {
        if (outcome_is_false(failure->outcome))
            return failure;
        open = open || failure->outcome != OUTCOME_UNDETERMINED ? open : failure;
    }
    return open;
}

static void give_failure(Arena *arena, const Marking *marking, const Theory *theory,
                         const Judgement *judgement, Failure failure)
{
    const char *name = example_name(arena, theory, failure.example);
    const bool open = failure.outcome == OUTCOME_UNDETERMINED;
    marking_give(
        marking, MARK_WRONG,
        open ? string_format(arena, "The hypothesis does not settle %s.", name)
             : string_format(arena, "The hypothesis gets %s wrong, a false %s.", name,
                             failure.outcome == OUTCOME_FALSE_POSITIVE ? "positive" : "negative"));
    marking_remark(marking, "%s%s.", open ? "Why: " : "It ",
                   reason_for_failure(&(Reasoner){.arena = arena, .theory = theory},
                                      judgement->hypothesis, failure));
}

void mark_hypothesis(Arena *arena, const Marking *marking)
{
    const Formula *sentence = marking->answer->sentence;
    ObjectSearch search = {marking->exercise, bank_fork(arena, marking->bank), NULL};
    if (!formula_each_atom(sentence, POLARITY_BOTH, names_no_object, &search)) {
        marking_give(
            marking, MARK_WRONG,
            string_format(arena,
                          "The hypothesis names %s, one of the examples. It must hold by a general "
                          "rule.",
                          print_term(arena, search.bank, search.found, NULL)));
        return;
    }
    const Theory *theory = theory_for(arena, marking, sentence);
    const Judgement *judgement = judge(arena, marking, theory, sentence);
    const Failure *failure = judgement ? decisive_failure(judgement) : NULL;
    if (!judgement)
        marking_give(marking, MARK_UNDECIDED,
                     "The exercise contradicts itself: `entail check` shows how.");
    else if (judgement->status == HYPOTHESIS_EXPLAINS)
        marking_give(marking, MARK_RIGHT, "The hypothesis explains every example.");
    else if (judgement->status == HYPOTHESIS_CONTRADICTORY)
        marking_give(marking, MARK_WRONG,
                     "The hypothesis contradicts the background and the descriptions.");
    else if (failure)
        give_failure(arena, marking, theory, judgement, *failure);
    else if (judgement->status == HYPOTHESIS_ELIMINATED)
        marking_give(marking, MARK_WRONG,
                     string_format(arena, "The hypothesis contradicts the examples up to %s.",
                                   example_name(arena, theory, judgement->eliminated_at)));
    else
        marking->mark->limit = judgement->limit;
    if (marking->mark->kind == MARK_WRONG && judgement->counts[OUTCOME_UNDETERMINED])
        marking_remark_on_names(arena, marking);
}

/* ---- Boundaries */

static void remark_on_surplus(Arena *arena, const Marking *marking, const Concept *concept,
                              bool general)
{
    const Theory *theory = theory_for(arena, marking, formula_truth(true));
    Reader reader = {.kb = marking->exercise->call->kb,
                     .scratch = arena,
                     .options = marking->exercise->call->reader->options,
                     .errors = &(Diagnostics){.arena = arena}};
    const Judgement *judgement =
        judge(arena, marking, theory, concept_sentence(&reader, arena, theory, concept));
    const Failure *failure = judgement ? decisive_failure(judgement) : NULL;
    if (failure && outcome_is_false(failure->outcome))
        marking_remark(marking, "It gets %s wrong.", example_name(arena, theory, failure->example));
    else if (judgement && judgement->status == HYPOTHESIS_EXPLAINS)
        marking_remark(marking, "It fits the examples, but so does a more %s hypothesis.",
                       general ? "general" : "specific");
}

void mark_boundaries(Arena *arena, const Marking *marking)
{
    const MemberList *wanted = marking->key->boundaries;
    MemberList given[2] = {0};
    for (int general = 0; general < 2; general++) {
        vec_each (concept, general ? &marking->answer->general : &marking->answer->specific) {
            const char *text = concept_text(arena, marking->bank, marking->key, concept);
            member_list_add(arena, &given[general], text);
            if (member_list_has(&wanted[general], text))
                continue;
            marking_give(marking, MARK_WRONG,
                         string_format(arena, "%s does not belong in %c.", text, "SG"[general]));
            remark_on_surplus(arena, marking, concept, general);
            return;
        }
    }
    for (int general = 0; general < 2; general++) {
        const size_t lacking = wanted[general].members.count - given[general].members.count;
        vec_each (member, &wanted[general].members) {
            if (member_list_has(&given[general], *member))
                continue;
            marking_give(marking, MARK_WRONG,
                         string_format(arena, "%c lacks %s%s.", "SG"[general], *member,
                                       lacking > 1
                                           ? string_format(arena, " and %zu more", lacking - 1)
                                           : ""));
            return;
        }
    }
    marking_give(marking, MARK_RIGHT, "Both boundaries are right.");
}
