/* What running a program would change: the targets of assert and retract. */
#include "read/prolog/load.h"

#include "read/prolog/builtins.h"

static void note_any_change(PrologLoad *load, Obstacle effect)
{
    if (!load->any_change.cause)
        load->any_change = effect;
}

/* The name is looked for anywhere in the goal, as in maplist(assertz, Facts). */
void prolog_side_effects(PrologLoad *load, const PrologTerm *goal)
{
    for (uint32_t i = 0; i < goal->arity; i++)
        prolog_side_effects(load, &goal->args[i]);
    if (goal->kind != PROLOG_NAME ||
        !prolog_among(goal, "assert asserta assertz retract retractall abolish erase consult "
                            "ensure_loaded load_files"))
        return;
    const Obstacle effect = {
        string_format(load->kept, "the side effect %s", prolog_indicator(load, goal)),
        prolog_span(load, goal), "write the facts that it would make as clauses, and remove it"};
    if (goal->arity == 0 || prolog_among(goal, "erase consult ensure_loaded load_files")) {
        note_any_change(load, effect);
        return;
    }
    PrologTerm head = prolog_unqualified(load, &goal->args[0], NULL);
    if (prolog_is(&head, ":-", 2))
        head = prolog_unqualified(load, &head.args[0], NULL);
    uint32_t arity = head.arity;
    const PrologTerm *parts = goal->arity == 2           ? goal->args
                              : prolog_is(&head, "/", 2) ? head.args
                                                         : NULL;
    if (prolog_named(goal, "abolish") && parts && prolog_count(&parts[1], UINT16_MAX, &arity))
        head = parts[0];
    if (head.kind == PROLOG_NAME && !prolog_is(&head, ":", 2))
        prolog_obstruct(load, prolog_predicate(load, &head, arity), effect);
    else
        note_any_change(load, effect);
}

static bool is_known(const PrologLoad *load, const PrologTerm *goal)
{
    if (goal->arity && prolog_named(goal, "initialization"))
        return is_known(load, &goal->args[0]);
    const Symbol symbol =
        symbol_intern(load->bank, KIND_PREDICATE, goal->name, goal->size, goal->arity);
    const uint64_t *index = map_find(&load->predicate_of, symbol);
    return (index && load->predicates.at[*index - 1].defined) ||
           prolog_is_builtin(load->bank, symbol) || prolog_is(goal, ",", 2);
}

/* Only a dynamic predicate can change, or one that has no clauses: that matters where a bias would
 * make it empty. A directive of a learner's own, such as Aleph's `induce`, changes no background.
 */
void prolog_check_effects(PrologLoad *load)
{
    vec_each (goal, &load->not_run)
        if (!load->bias && !is_known(load, goal->term))
            note_any_change(
                load, (Obstacle){string_format(load->kept, "the directive %s, which is not run",
                                               prolog_indicator(load, goal->term)),
                                 goal->span, "remove it if it adds no facts"});
    if (!load->not_run.count || !load->any_change.cause)
        return;
    for (uint32_t i = 0; i < load->predicates.count; i++)
        if (load->predicates.at[i].dynamic || (load->bias && !load->predicates.at[i].defined))
            prolog_obstruct(load, i, load->any_change);
}
