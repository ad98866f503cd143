#include "decide/monadic/monadic.h"

#include "decide/monadic/form.h"

Solution monadic_consistent(Arena *arena, const Theory *theory, Indexes *clash)
{
    const MonadicForm *form = form_of(theory);
    const Status status = form_consistency(arena, form, clash);
    if (status != STATUS_SATISFIABLE || !form->independent)
        return (Solution){.status = status == STATUS_SATISFIABLE ? STATUS_UNKNOWN : status};
    return (Solution){status, .evidence = {ROUTE_MONADIC, EVIDENCE_EVALUATION, CHECKED_NONE}};
}

bool monadic_keeps_apart(Arena *scratch, const Theory *theory, const Formula *sentence)
{
    const MonadicForm *form = form_of(theory);
    Wire laws;
    if (!form->exact || !form->independent || !form_read_laws(scratch, form, sentence, &laws))
        return false;
    const Abstraction *abstraction = form->abstraction;
    const Cone cone = circuit_cone(scratch, &abstraction->circuit, &laws, 1);
    for (size_t i = 1; i < cone.count; i++) {
        const Term *atom =
            gate_is_input(cone.at[i]) ? abstraction->tests.at[cone.at[i].right].atom : NULL;
        if (atom && !abstraction_is_of_numbers(abstraction, atom))
            return false;
    }
    return true;
}

Status monadic_may_break(Arena *scratch, const Theory *theory, const Formula *sentence)
{
    const MonadicForm *form = form_of(theory);
    Wire laws;
    if (!form->exact || !form->consistent || !form_read_laws(scratch, form, sentence, &laws))
        return STATUS_UNKNOWN;
    Word *further = bitset_new(scratch, form->others.size),
         *able = bitset_new(scratch, form->others.size);
    Undecided doubts = {.arena = scratch};
    bitset_add(further, 0);
    coverage_prepare(scratch, form->of_others, laws);
    coverage_possible(scratch, form->of_others, wire_not(laws), further, able, &doubts);
    if (doubts.members)
        return STATUS_UNKNOWN;
    return bitset_has(able, 0) ? STATUS_SATISFIABLE : STATUS_UNSATISFIABLE;
}

const Theory *monadic_other_component(const Theory *theory)
{
    const MonadicForm *form = form_of(theory);
    return form->exact ? form->component : NULL;
}
