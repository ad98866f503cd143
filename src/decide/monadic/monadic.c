#include "decide/monadic/monadic.h"

#include "decide/checker/outcome_check.h"
#include "decide/monadic/form.h"

Solution monadic_consistent(Arena *arena, const Theory *theory, Indexes *clash)
{
    MonadicForm *form = form_of(theory);
    const Status status = form_consistency(arena, form, clash);
    if (status != STATUS_SATISFIABLE || !form->independent)
        return (Solution){.status = status == STATUS_SATISFIABLE ? STATUS_UNKNOWN : status};
    Solution *kept = &form->of_objects;
    if (kept->evidence.route == ROUTE_NONE ||
        (certifies(arena) && kept->evidence.checked == CHECKED_SAMPLE)) {
        const Objects *told = form_objects(theory);
        const Checked checked = told ? confirm_independent(arena, told) : CHECKED_PENDING;
        *kept = (Solution){checked == CHECKED_PENDING ? STATUS_UNKNOWN : STATUS_SATISFIABLE,
                           .evidence = {ROUTE_MONADIC, EVIDENCE_EVALUATION, checked}};
    }
    return *kept;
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
    const bool possible = bitset_has(able, 0);
    if (doubts.members || !form_objects(theory) ||
        confirm_breaking(scratch, form_objects(theory), sentence, possible) == CHECKED_PENDING)
        return STATUS_UNKNOWN;
    return possible ? STATUS_SATISFIABLE : STATUS_UNSATISFIABLE;
}

const Theory *monadic_other_component(const Theory *theory)
{
    const MonadicForm *form = form_of(theory);
    return form->exact ? form->component : NULL;
}
