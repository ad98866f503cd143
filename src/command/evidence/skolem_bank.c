#include "command/evidence/skolem_bank.h"

#include "course/cnf.h"

#include <string.h>

static uint64_t name_key(const char *name)
{
    return hash_bytes(name, strlen(name));
}

/* A variable may be called F too. */
static Map variable_names(Arena *arena, const ClauseSet *inputs)
{
    Map names = {0};
    vec_each (input, &inputs->clauses) {
        const Clause *clause = input->clause;
        for (uint32_t i = 0; clause->names && i < clause->variables; i++)
            if (clause->names[i])
                map_add(arena, &names, name_key(clause->names[i]));
    }
    return names;
}

Bank *skolem_bank(Arena *arena, const Bank *bank, const ClauseSet *inputs, const Proof *proof,
                  bool all)
{
    if (!inputs->introductions.count)
        return bank_fork(arena, bank);
    const Map variables = variable_names(arena, inputs);
    Map premises = {0}, names = {0};
    for (size_t i = 0; proof && i < proof->steps.count; i++)
        if (proof->steps.at[i].rule == RULE_INPUT)
            map_add(arena, &premises, proof->inputs->clauses.at[proof->steps.at[i].input].premise);
    size_t next[2] = {0};
    for (int used = 1; used >= !all; used--) {
        vec_each (introduction, &inputs->introductions) {
            const Term *head = introduction->head;
            if (symbol_info(bank, head->symbol)->kind != KIND_FUNCTION ||
                (map_find(&premises, introduction->premise) != NULL) != used)
                continue;
            const char *name;
            do
                name = cnf_skolem_name(arena, head->arity > 0, next[head->arity > 0]++);
            while (bank_has_name(bank, name) || map_find(&variables, name_key(name)));
            *map_at(arena, &names, head->symbol) = (uintptr_t)name;
        }
    }
    return bank_renamed(arena, bank, &names);
}
