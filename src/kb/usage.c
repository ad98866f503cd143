#include "kb/usage.h"

typedef struct {
    Arena *arena;
    Map uses;
    Symbols goals;
    size_t statements;
} Usage;

static void note_use(Usage *usage, Symbol predicate, unsigned use)
{
    if (predicate != SYMBOL_NONE)
        *map_at(usage->arena, &usage->uses, predicate) |= use;
    budget_spend(1);
}

static bool note_mention(const Term *atom, Polarity polarity, void *usage)
{
    (void)polarity;
    note_use(usage, atom->symbol, USE_MENTIONED);
    return true;
}

static void note_attribute(Usage *usage, const Attribute *attribute, unsigned use)
{
    note_use(usage, attribute->predicate, USE_MENTIONED | USE_ATTRIBUTE | use);
    note_use(usage, attribute->flag, USE_MENTIONED | USE_ATTRIBUTE | use);
    note_use(usage, attribute->domain, USE_MENTIONED);
    vec_each (category, &attribute->categories)
        note_use(usage, category->predicate, USE_MENTIONED | USE_ATTRIBUTE);
}

static void *usage_revise(Arena *arena, const Theory *theory, void *earlier, size_t same)
{
    Usage *usage = earlier ? earlier : NEW(arena, Usage);
    if (same < usage->statements)
        return NULL;
    usage->arena = arena;
    for (; usage->statements < theory->statements.count; usage->statements++) {
        const Statement *statement = theory->statements.at[usage->statements];
        const StatementKind kind = statement->kind;
        if ((kind == STATEMENT_SENTENCE || kind == STATEMENT_EXAMPLE) && statement->sentence)
            formula_each_atom(statement->sentence, POLARITY_POSITIVE, note_mention, usage);
        if (kind == STATEMENT_EXAMPLE)
            note_use(usage, statement->classification.atom->symbol, USE_GOAL);
        if (kind == STATEMENT_FACTS)
            note_use(usage, statement->facts->predicate, USE_MENTIONED);
        if (kind == STATEMENT_ATTRIBUTE)
            note_attribute(usage, statement->attribute, 0);
        if (kind != STATEMENT_TABLE)
            continue;
        note_use(usage, statement->table->goal, USE_GOAL);
        vec_each (column, &statement->table->columns)
            note_attribute(usage, &column->attribute,
                           USE_COLUMN | (column->unknown ? USE_UNKNOWN_CELLS : 0));
    }
    usage->goals.count = 0;
    vec_each (entry, &usage->uses.entries)
        if (entry->value & USE_GOAL)
            vec_push(arena, &usage->goals, (Symbol)entry->key);
    return usage;
}

unsigned usage_of(const Theory *theory, Symbol predicate)
{
    const Usage *usage = theory_revised(theory, usage_revise);
    const uint64_t *uses = map_find(&usage->uses, predicate);
    return uses ? (unsigned)*uses : 0;
}

const Symbols *usage_goals(const Theory *theory)
{
    const Usage *usage = theory_revised(theory, usage_revise);
    return &usage->goals;
}
