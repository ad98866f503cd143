#include "decide/reduce/quotient.h"

#include "decide/hypotheses/check.h"
#include "decide/monadic/monadic.h"
#include "decide/reduce/neighbourhood.h"
#include "eval/object/guard.h"
#include "logic/number.h"

/* ---- Whether objects can be copied */

/* A copy is like its original, but that it is not equal to it, and is nobody's value. So only an
 * equation or a value that is asserted of a variable that ranges over copies can tell. A comparison
 * of one could tell that the numbers of some column have gone. */
typedef struct Ranging {
    const Term *variable;
    const struct Ranging *outer;
} Ranging;

static bool is_ranging(const Ranging *ranging, const Term *term)
{
    while (ranging && ranging->variable != term)
        ranging = ranging->outer;
    return ranging;
}

static bool is_guarded(Arena *arena, const Theory *theory, const Formula *quantified)
{
    const Terms guards = guards_find(arena, theory, quantified);
    return guards.count > 0 && (guards.at[0]->symbol != SYMBOL_EQUAL ||
                                !term_is_variable(guard_source(guards.at[0], quantified->term)));
}

static bool allows_copies(Arena *arena, const Theory *theory, const Formula *formula,
                          Polarity polarity, const Ranging *ranging)
{
    const Term *term = formula->term;
    budget_spend(1);
    if (formula->kind == FORMULA_ATOM) {
        const bool equation = term->symbol == SYMBOL_EQUAL;
        for (const Ranging *any = ranging; any && symbol_is_comparison(term->symbol);
             any = any->outer)
            if (term_contains(term, any->variable))
                return false;
        return polarity == POLARITY_NEGATIVE ||
               !(equation || theory_attribute(theory, term->symbol)) ||
               !(is_ranging(ranging, term->args[1]) ||
                 (equation && is_ranging(ranging, term->args[0])));
    }
    const Ranging inner = {term, ranging};
    if (formula_is_quantified(formula) &&
        polarity != (formula->kind == FORMULA_FORALL ? POLARITY_NEGATIVE : POLARITY_POSITIVE) &&
        !is_guarded(arena, theory, formula))
        ranging = &inner;
    for (uint32_t i = 0; i < formula->count; i++)
        if (!allows_copies(arena, theory, formula->parts[i],
                           formula_part_polarity(formula, i, polarity), ranging))
            return false;
    return true;
}

/* What all but the tables and the hypotheses say. */
typedef struct {
    bool allows_copies;
    Map symbols;
} Spoken;

static void note_statement(Arena *arena, const Theory *theory, const Statement *statement,
                           Spoken *spoken)
{
    const StatementKind kind = statement->kind;
    if ((kind == STATEMENT_SENTENCE || kind == STATEMENT_EXAMPLE) && statement->sentence) {
        formula_symbols(arena, statement->sentence, &spoken->symbols);
        spoken->allows_copies &=
            allows_copies(arena, theory, statement->sentence, POLARITY_POSITIVE, NULL);
    }
    if (kind == STATEMENT_EXAMPLE)
        term_symbols(arena, statement->classification.atom, POLARITY_BOTH, &spoken->symbols);
    for (size_t i = 0; kind == STATEMENT_FACTS && i < statement->facts->count; i++)
        term_symbols(arena, facts_atom(theory->bank, statement->facts, i), POLARITY_BOTH,
                     &spoken->symbols);
    if (kind == STATEMENT_DISTINCT)
        vec_each (name, statement->distinct)
            map_add(arena, &spoken->symbols, (*name)->symbol);
    if (kind != STATEMENT_ATTRIBUTE)
        return;
    if (statement->attribute->domain != SYMBOL_NONE || statement->attribute->categories.count)
        map_add(arena, &spoken->symbols, statement->attribute->predicate);
}

static void *derive_spoken(Arena *arena, const Theory *theory)
{
    Spoken *spoken = NEW(arena, Spoken);
    spoken->allows_copies = true;
    vec_each (statement, &theory->statements)
        note_statement(arena, theory, *statement, spoken);
    vec_each (statement, &theory->tables)
        map_add(arena, &spoken->symbols, (*statement)->table->goal);
    return spoken;
}

/* ---- The smaller theory */

typedef struct {
    Arena *arena;
    const Theory *theory;
    Map symbols;    /* Those that sentences use, and the values of the columns that are kept. */
    uint32_t *kept; /* For each example, the number in the smaller theory of the one like it. */
    size_t count;   /* Of the examples kept so far. */
    Statements statements;
} Sampler;

static void note_values(Sampler *sampler, const Attribute *attribute)
{
    if (!map_find(&sampler->symbols, attribute->predicate))
        return;
    budget_spend(3 * attribute->values.count);
    vec_each (value, &attribute->values)
        map_add(sampler->arena, &sampler->symbols, (*value)->symbol);
    if (attribute->flag_value)
        map_add(sampler->arena, &sampler->symbols, attribute->flag_value->symbol);
}

/* All that is left of an attribute that goes is that its values are different objects. */
static void keep_differences(Sampler *sampler, const Attribute *attribute)
{
    Terms *values = NEW(sampler->arena, Terms);
    Map seen = {0};
    const Statements *tables = &sampler->theory->tables;
    for (size_t i = 0; i <= tables->count; i++) {
        const Column *column =
            i < tables->count ? table_column(tables->at[i]->table, attribute->predicate) : NULL;
        const Terms *listed = column ? &column->attribute.values : &attribute->values;
        budget_spend(2 * listed->count);
        vec_each (value, listed)
            if (map_find(&sampler->symbols, (*value)->symbol) &&
                map_add(sampler->arena, &seen, (*value)->id))
                vec_push(sampler->arena, values, *value);
    }
    const Statement distinct = {STATEMENT_DISTINCT, .span = tables->at[0]->span,
                                .distinct = values};
    if (values->count > 1)
        vec_push(sampler->arena, &sampler->statements,
                 arena_copy(sampler->arena, &distinct, sizeof distinct));
}

static void choose_attributes(Sampler *sampler)
{
    const Theory *theory = sampler->theory;
    vec_each (statement, &theory->tables)
        vec_each (column, &(*statement)->table->columns)
            if (map_find(&sampler->symbols, column->attribute.flag))
                map_add(sampler->arena, &sampler->symbols, column->attribute.predicate);
    vec_each (statement, &theory->attributes)
        note_values(sampler, (*statement)->attribute);
    vec_each (statement, &theory->tables)
        vec_each (column, &(*statement)->table->columns)
            note_values(sampler, &column->attribute);
    vec_each (entry, &theory->attribute_of.entries)
        if (!map_find(&sampler->symbols, entry->key))
            keep_differences(sampler, theory_attribute(theory, entry->key));
}

static Word *find_named_rows(const Sampler *sampler, const Table *table)
{
    const Bank *bank = sampler->theory->bank;
    Word *named = bitset_new(sampler->arena, table->rows);
    vec_each (entry, &sampler->symbols.entries) {
        const Term *constant =
            entry->key < bank_symbol_count(bank) ? symbol_info(bank, entry->key)->constant : NULL;
        size_t row;
        budget_spend(3);
        if (constant && table_find_row(bank, table, constant, &row))
            bitset_add(named, row);
    }
    return named;
}

static void sample_table(Sampler *sampler, const Statement *statement, size_t first)
{
    Arena *arena = sampler->arena;
    const Table *table = statement->table;
    ColumnList columns = {0};
    vec_each (column, &table->columns)
        if (map_find(&sampler->symbols, column->attribute.predicate))
            vec_push(arena, &columns, column);
    const Word *named = find_named_rows(sampler, table);
    uint32_t *kept = &sampler->kept[first];
    columns_find_leaders(arena, &columns, table->rows, table->positive, named, kept);
    Indexes rows = {0};
    for (uint32_t row = 0; row < table->rows; row++) {
        if (kept[row] == row)
            vec_push(arena, &rows, row);
        kept[row] = kept[row] == row ? sampler->count++ : kept[kept[row]];
    }
    Statement *part = arena_copy(arena, statement, sizeof *statement);
    part->table = table_part(arena, table, &columns, &rows);
    vec_push(arena, &sampler->statements, part);
}

static const Theory *sample_theory(Sampler *sampler)
{
    size_t example = 0;
    choose_attributes(sampler);
    vec_each (place, &sampler->theory->statements) {
        const Statement *statement = *place;
        if (statement->kind == STATEMENT_TABLE) {
            sample_table(sampler, statement, example);
            example += statement->table->rows;
        } else if (statement->kind == STATEMENT_ATTRIBUTE
                       ? map_find(&sampler->symbols, statement->attribute->predicate) != NULL
                       : statement->kind != STATEMENT_HYPOTHESIS) {
            vec_push(sampler->arena, &sampler->statements, statement);
        }
        if (statement->kind == STATEMENT_EXAMPLE)
            sampler->kept[example++] = sampler->count++;
    }
    return theory_new(sampler->arena, sampler->theory->bank, sampler->statements.at,
                      sampler->statements.count);
}

static bool sampler_start(Arena *arena, const Theory *theory, const Formula *sentence,
                          Sampler *sampler)
{
    if (theory->tables.count == 0 || theory->closed.entries.count)
        return false;
    const Spoken *spoken = theory_derived(theory, derive_spoken);
    if (!spoken->allows_copies || !allows_copies(arena, theory, sentence, POLARITY_POSITIVE, NULL))
        return false;
    *sampler = (Sampler){arena, theory, .kept = NEW_ARRAY(arena, uint32_t, theory->example_count)};
    vec_each (entry, &spoken->symbols.entries)
        map_add(arena, &sampler->symbols, entry->key);
    formula_symbols(arena, sentence, &sampler->symbols);
    return true;
}

const Theory *sample_around(Arena *arena, const Theory *theory, const Formula *sentence,
                            size_t *example)
{
    Sampler sampler;
    if (theory->example_count <= SMALL_BULK || monadic_keeps_apart(arena, theory, sentence) ||
        !sampler_start(arena, theory, sentence, &sampler))
        return theory;
    term_symbols(arena, theory_classification(theory, *example).atom, POLARITY_BOTH,
                 &sampler.symbols);
    theory = sample_theory(&sampler);
    *example = sampler.kept[*example];
    return theory;
}

bool sample_brief(Arena *arena, const HypothesisCheck *check, const Indexes *examples,
                  const Hypothesis *hypothesis, ReducedCheck *brief)
{
    Sampler sampler;
    if (!sampler_start(arena, check->theory, hypothesis->sentence, &sampler))
        return false;
    *brief = (ReducedCheck){sample_theory(&sampler), .places = sampler.kept};
    vec_push(arena, &brief->question.further, premise_of_hypothesis(hypothesis));

    uint32_t *asked = NEW_ARRAY(arena, uint32_t, sampler.count);
    budget_spend(examples->count / 4);
    for (size_t i = 0; i < examples->count; i++) {
        const uint32_t kept = sampler.kept[examples->at[i]];
        if (!asked[kept]) {
            vec_push(arena, &brief->asked, theory_classification(brief->theory, kept));
            asked[kept] = brief->asked.count;
        }
        sampler.kept[i] = asked[kept] - 1;
    }
    return true;
}
