#include "command/deduction/as_answer.h"

#include "command/evidence/evidence.h"
#include "decide/plain/plain_proof.h"
#include "logic/print.h"
#include "report/spelling.h"

#include <string.h>

static bool can_be_handed_in(const Proof *proof)
{
    vec_each (step, &proof->steps)
        if (step->rule == RULE_NAMING || step->parent_count > 2)
            return false;
    return true;
}

static const char *answer_text(Arena *arena, const char *name, const Block *derivation)
{
    Text text = {.arena = arena};
    text_printf(&text, "proof %s:", name);
    for (size_t i = 0; i < derivation->lines.count; i++) {
        const Line *line = &derivation->lines.at[i];
        text_printf(&text, "\n  %zu. %s", i + 1, line->statement);
        for (size_t k = 0; k < line->parents.count; k++)
            text_printf(&text, "%s%u", k ? ", " : " from ", line->parents.at[k]);
        const char *unifier = line->parents.count ? strchr(line->reason, '{') : line->reason;
        if (unifier)
            text_printf(&text, "  # %s", spelling_line(arena, unifier, false));
    }
    return text_string(&text);
}

Exit describe_as_answer(Call *call, const char *name, const Query *query,
                        const Entailment *entailment)
{
    Arena *arena = call->arena;
    Solution solution = {.proof = entailment->proof};
    if (!solution.proof) { /* The least model gave the verdict. */
        Question question = {0};
        vec_push(arena, &question.further, premise_of_denial(arena, query->sentence));
        solution = satisfy(arena, kb_theory(call->kb), &question, (Effort){STEPS_UNLIMITED, true});
    }
    const Proof *proof = solution.proof ? proof_for_reading(arena, solution.proof) : NULL;
    if (!proof || !can_be_handed_in(proof)) {
        report_block(call->report, BLOCK_PARAGRAPH,
                     "No proof was found that is short and plain enough to hand in.");
        return EXIT_UNKNOWN;
    }
    Report *laid_out = report_new(arena);
    describe_proof(laid_out, NULL, NULL, NULL, proof);
    Bank *bank = call->kb->bank;
    const char *label = print_symbol(arena, bank, term_constant(bank, name, strlen(name))->symbol);
    const char *answer = answer_text(arena, label, laid_out->blocks.at[0]);
    data_string(call->report->data, "answer", answer);
    call->report->blocks.count = 0;
    report_block(call->report, BLOCK_CODE, answer);
    return EXIT_YES;
}
