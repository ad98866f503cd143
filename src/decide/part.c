#include "decide/part.h"

#include "decide/checker/model_check.h"
#include "decide/checker/premise_check.h"
#include "decide/portfolio/portfolio.h"
#include "decide/premises/premises.h"

static const Solution UNCONFIRMED = {.limit = LIMIT_UNCONFIRMED};

Solution part_confirm(Arena *arena, const Theory *theory, const Question *question, Solution found)
{
    if (found.proof) {
        found.evidence = (Evidence){ROUTE_NONE, EVIDENCE_PROOF, CHECKED_ALL};
        return premises_confirm(arena, theory, question, found.proof) ? found : UNCONFIRMED;
    }
    if (!found.model)
        return found;
    found.evidence = (Evidence){ROUTE_NONE, EVIDENCE_MODEL, CHECKED_ALL};
    found.world = model_confirm(arena, theory, question, found.model);
    return found.world ? found : UNCONFIRMED;
}

static bool has_declarations(const Theory *theory)
{
    return theory->attribute_of.entries.count || theory->distinct.count ||
           theory->closed.entries.count;
}

bool part_widen(const Theory *theory, Question *question)
{
    if (question->selection || question->in_full)
        return false;
    question->in_full = question->all_facts || !theory->closed.entries.count;
    question->all_facts = true;
    return true;
}

static const Problem *gather(Arena *arena, const Theory *theory, const Question *question)
{
    const Problem problem = premises_gather(arena, theory, question);
    return arena_copy(arena, &problem, sizeof problem);
}

Solution part_solve(Arena *arena, const Theory *theory, const Question *question, Effort effort)
{
    const Problem *problem = gather(arena, theory, question);
    const bool is_whole = !problem->abridged && (question->in_full || !has_declarations(theory));
    const bool needs_model = !is_whole || question->atoms.count || question->room;
    Solution found = (needs_model ? solve_for_model : solve)(arena, theory->bank, problem, effort);
    if (found.status != STATUS_SATISFIABLE || found.model)
        return part_confirm(arena, theory, question, found);
    found.evidence = (Evidence){ROUTE_NONE, EVIDENCE_SATURATION, CHECKED_NONE};
    return is_whole ? found : UNCONFIRMED;
}

Solution part_refute(Arena *arena, const Theory *theory, const Question *question, Effort effort)
{
    const Solution found =
        solve_for_proof(arena, theory->bank, gather(arena, theory, question), effort);
    return found.proof ? part_confirm(arena, theory, question, found)
                       : (Solution){.limit = found.limit};
}
