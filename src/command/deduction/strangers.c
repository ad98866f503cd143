#include "command/deduction/strangers.h"

#include "read/language/census.h"

#include <string.h>
#include <strings.h>

static bool is_row(const Theory *theory, const Term *constant)
{
    size_t row;
    vec_each (statement, &theory->tables)
        if (table_find_row(theory->bank, (*statement)->table, constant, &row))
            return true;
    return false;
}

/* The name in the knowledge base that `unknown` may be a slip for, or NULL. */
static const char *name_meant(Arena *arena, const Census *census, const SymbolInfo *unknown)
{
    enum { NAMES_TRIED = 20000 };
    Strings names = {0};
    for (size_t i = 0; i < MIN(census->log.count, NAMES_TRIED); i++) {
        const SymbolInfo *known = symbol_info(census->kb->bank, census->log.at[i].symbol);
        if (known->kind != unknown->kind || known->arity != unknown->arity || known->value)
            continue;
        if (strcasecmp(known->name, unknown->name) == 0)
            return known->name;
        if (known->kind == KIND_PREDICATE && strlen(known->name) > 2)
            vec_push(arena, &names, known->name);
    }
    return string_nearest(unknown->name, &names);
}

void point_out_strangers(Call *call, const Query *query, bool closed_out)
{
    const Bank *bank = call->kb->bank;
    const Census *census = census_of(call->kb);
    Map asked = {0};
    formula_symbols(call->arena, query->sentence, &asked);
    vec_each (used, &asked.entries) {
        const SymbolInfo *info = symbol_info(bank, used->key);
        const bool constant = info->kind == KIND_FUNCTION && info->arity == 0;
        if (used->key < SYMBOL_FIRST_NAMED || info->value || census_user(census, used->key) ||
            (constant && is_row(kb_theory(call->kb), info->constant)))
            continue;
        const char *meant = name_meant(call->arena, census, info);
        if (meant)
            report_printf(call->report, BLOCK_PARAGRAPH,
                          "Nothing is said about %s; did you mean %s?", info->name, meant);
        else if (constant && closed_out)
            report_printf(call->report, BLOCK_PARAGRAPH,
                          "Nothing is said about %s, which is read as a name. To ask for values, "
                          "write a variable: x, or ?who.",
                          info->name);
    }
}
