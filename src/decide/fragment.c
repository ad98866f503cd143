#include "decide/fragment.h"

#include "kb/differences.h"
#include "logic/number.h"

static void *measure(Arena *arena, const Theory *theory)
{
    TheorySize *size = NEW(arena, TheorySize);
    *size = (TheorySize){.told = theory->sentences.count, .stored = theory->example_count};
    vec_each (statement, &theory->facts) {
        const Facts *facts = (*statement)->facts;
        size->facts += facts->count;
        size->stored += theory_is_closed(theory, facts->predicate) ? 0 : facts->count;
    }
    vec_each (statement, &theory->distinct)
        size->told += (*statement)->distinct->count;
    vec_each (statement, &theory->attributes)
        size->told += (*statement)->attribute->values.count;
    vec_each (statement, &theory->sentences)
        size->has_witnesses |= has_universal((*statement)->sentence, POLARITY_NEGATIVE) &&
                               has_universal((*statement)->sentence, POLARITY_POSITIVE);
    return size;
}

TheorySize fragment_size(const Theory *theory)
{
    return *(const TheorySize *)theory_derived(theory, measure);
}

uint32_t quantifier_depth(const Formula *formula)
{
    uint32_t deepest = 0;
    for (uint32_t i = 0; i < formula->count; i++) {
        const uint32_t depth = quantifier_depth(formula->parts[i]);
        deepest = MAX(deepest, depth);
    }
    return deepest + formula_is_quantified(formula);
}

bool has_universal(const Formula *formula, Polarity polarity)
{
    bool found =
        formula_is_quantified(formula) &&
        polarity & (formula->kind == FORMULA_FORALL ? POLARITY_POSITIVE : POLARITY_NEGATIVE);
    for (uint32_t i = 0; i < formula->count && !found; i++)
        found = has_universal(formula->parts[i], formula_part_polarity(formula, i, polarity));
    return found;
}

typedef struct {
    Arena *arena;
    const Theory *theory;
    Fragment *fragment;
    Word *seen[2]; /* Terms: anywhere, and in closed atoms. */
} Analysis;

static void note_row(const Analysis *analysis, const Term *term)
{
    const Theory *theory = analysis->theory;
    const size_t row = term->arity ? SIZE_MAX : theory_row_named(theory, theory->bank, term);
    if (row != SIZE_MAX)
        bitset_add(analysis->fragment->named_rows, row);
}

static void note_term(const Analysis *analysis, TermId id, bool in_closed)
{
    budget_spend(1);
    if (bitset_has(analysis->seen[in_closed], id))
        return;
    const Term *term = term_by_id(analysis->theory->bank, id);
    const bool is_new = term->arity ? in_closed : !bitset_has(analysis->seen[false], id);
    bitset_add(analysis->seen[false], id);
    bitset_add(analysis->seen[in_closed], id);
    for (uint32_t i = 0; i < term->arity; i++)
        note_term(analysis, term->args[i]->id, in_closed);
    if (!is_new || !term_is_ground(term))
        return;
    vec_push(analysis->arena, &analysis->fragment->names, term);
    if (number_value(analysis->theory->bank, term))
        analysis->fragment->has_numbers = true;
    else
        note_row(analysis, term);
}

static bool note_atom(const Term *atom, Polarity polarity, void *context)
{
    const Analysis *analysis = context;
    term_symbols(analysis->arena, atom, polarity, &analysis->fragment->symbols);
    for (uint32_t i = 0; i < atom->arity; i++)
        note_term(analysis, atom->args[i]->id, theory_is_closed(analysis->theory, atom->symbol));
    return true;
}

static void note_list(const Analysis *analysis, const Terms *names)
{
    vec_each (name, names)
        note_term(analysis, (*name)->id, false);
}

static bool repeats_name(Arena *arena, const Terms *names)
{
    Arena *scratch = arena_new(arena);
    Map listed = {0};
    vec_each (name, names)
        map_add(scratch, &listed, (*name)->id);
    arena_free(scratch);
    return listed.entries.count < names->count;
}

static void note_statement(Analysis *analysis, const Statement *statement)
{
    const StatementKind kind = statement->kind;
    Fragment *fragment = analysis->fragment;
    if ((kind == STATEMENT_SENTENCE || kind == STATEMENT_EXAMPLE) && statement->sentence) {
        formula_each_atom(statement->sentence, POLARITY_POSITIVE, note_atom, analysis);
        fragment->depth = MAX(fragment->depth, quantifier_depth(statement->sentence));
    }
    /* A classification is no premise, but with unique names its objects exist. */
    for (uint32_t i = 0; kind == STATEMENT_EXAMPLE && i < statement->classification.atom->arity;
         i++)
        if (analysis->theory->unique_names)
            note_term(analysis, statement->classification.atom->args[i]->id, false);
        else
            note_row(analysis, statement->classification.atom->args[i]);
    if (kind == STATEMENT_FACTS) {
        const Facts *facts = statement->facts;
        const bool closed = theory_is_closed(analysis->theory, facts->predicate);
        for (size_t i = 0; i < facts->count * facts->arity; i++)
            note_term(analysis, facts->args[i], closed);
    }
    if (kind == STATEMENT_DISTINCT) {
        note_list(analysis, statement->distinct);
        fragment->repeats_name |= repeats_name(analysis->arena, statement->distinct);
    }
    if (kind == STATEMENT_ATTRIBUTE) {
        note_list(analysis, &statement->attribute->values);
        fragment->has_numbers |= statement->attribute->numeric;
    }
    if (kind == STATEMENT_TABLE)
        vec_each (column, &statement->table->columns)
            note_list(analysis, &column->attribute.values);
}

static void *analyse(Arena *arena, const Theory *theory)
{
    Arena *scratch = arena_new(arena);
    const size_t terms = bank_term_count(theory->bank);
    Analysis analysis = {arena, theory, NEW(arena, Fragment),
                         .seen = {bitset_new(scratch, terms), bitset_new(scratch, terms)}};
    analysis.fragment->named_rows = bitset_new(arena, theory->example_count);
    vec_each (statement, &theory->statements)
        note_statement(&analysis, *statement);
    arena_free(scratch);
    return analysis.fragment;
}

const Fragment *fragment_of(const Theory *theory)
{
    return theory_derived(theory, analyse);
}
