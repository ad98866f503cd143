#include "read/language/checks.h"

#include "kb/rules.h"
#include "logic/number.h"
#include "logic/print.h"
#include "read/formats.h"
#include "read/prolog/settle.h"

#include <string.h>

enum { VALUES_SHOWN = 12 };

/* The first place at which the text has this whole name; else its start. */
static Span locate(Span span, const char *name)
{
    if (!span.source)
        return span;
    const char *text = span.source->text;
    const size_t size = strlen(name);
    for (size_t at = span.start; at < span.end;) {
        const size_t length = name_length(text + at);
        if ((length == size || !name_is_plain(name)) && strncmp(text + at, name, size) == 0)
            return (Span){span.source, at, at + size};
        at += MAX(length, 1);
    }
    return span;
}

static Span fact_line(const Statement *statement, size_t index)
{
    Span span = facts_span(statement, index);
    span.end = span_whole_line(span).end;
    return span;
}

static bool term_uses(const Term *term, Symbol symbol)
{
    for (uint32_t i = 0; i < term->arity; i++)
        if (term_uses(term->args[i], symbol))
            return true;
    return term->symbol == symbol;
}

static Span locate_symbol(const Bank *bank, const Statement *statement, Symbol symbol)
{
    const Facts *facts = statement->kind == STATEMENT_FACTS ? statement->facts : NULL;
    Span span = facts && facts->count ? fact_line(statement, 0) : statement->span;
    for (size_t i = 0; facts && facts->predicate != symbol && i < facts->count * facts->arity; i++)
        if (term_uses(term_by_id(bank, facts->args[i]), symbol))
            return locate(fact_line(statement, i / facts->arity), symbol_name(bank, symbol));
    return locate(span, symbol_name(bank, symbol));
}

/* ---- Arities */

static bool clashes(const Census *census, Symbol symbol, Symbol other, const Map *blamed)
{
    if (other == symbol)
        return false;
    if (!census_first(census, other, USE_FOREIGN))
        return !map_find(blamed, other);
    /* Only what is asked of a table or a Prolog file must keep to its predicates. */
    const StatementKind kind = census_user(census, symbol)->kind;
    return symbol_info(census->kb->bank, symbol)->kind == KIND_PREDICATE &&
           (kind == STATEMENT_QUERY || kind == STATEMENT_HYPOTHESIS);
}

static void refuse_arity(Reader *reader, const Census *census, Symbol symbol, Symbol other)
{
    Arena *scratch = reader->scratch;
    const Bank *bank = census->kb->bank;
    const char *name = print_symbol(scratch, bank, symbol);
    const Statement *rival = census_user(census, other);
    const bool is_attribute =
        census_first(census, other, USE_DECLARED) || census_first(census, other, USE_COLUMN);
    diagnose(reader->errors, locate_symbol(bank, census_user(census, symbol), symbol),
             is_attribute ? string_format(scratch,
                                          "an attribute takes an object and a value: "
                                          "%s(x, value)",
                                          name)
                          : "give both the same arguments, or different names",
             "`%s` has %s here, but %u %s %s", name,
             string_count(scratch, symbol_info(bank, symbol)->arity, "argument", "arguments"),
             symbol_info(bank, other)->arity, rival->kind == STATEMENT_TABLE ? "in" : "at",
             rival->kind == STATEMENT_TABLE
                 ? rival->table->name
                 : span_place(scratch, locate_symbol(bank, rival, other)));
}

static void check_arities(Reader *reader, const Census *census, size_t first)
{
    Map blamed = {0}; /* From the end backwards, so that of two uses the later is blamed. */
    const size_t start = census_log_from(census, first);
    for (size_t i = census->log.count; i-- > start;) {
        const Symbol symbol = census->log.at[i].symbol;
        if (census->log.at[i].use != USE_WRITTEN || census_first(census, symbol, USE_FOREIGN))
            continue;
        budget_spend(10);
        Symbols namesakes = census_namesakes(reader->scratch, census, symbol);
        vec_each (other, &namesakes) {
            if (clashes(census, symbol, *other, &blamed)) {
                *map_at(reader->scratch, &blamed, symbol) = *other;
                break;
            }
        }
        vec_release(reader->scratch, &namesakes);
    }
    for (size_t shown = 0; blamed.entries.count && shown < DIAGNOSTIC_LIMIT; shown++) {
        const MapEntry entry = vec_pop(&blamed.entries);
        refuse_arity(reader, census, entry.key, entry.value);
    }
}

/* ---- The values of attributes */

typedef struct {
    Reader *reader;
    Census *census;
    const Statement *statement;
    size_t fact;         /* Its index, if the statement holds facts. */
    Map indexed, values; /* Predicates; and pairs of a predicate and a value. */
    Strings names;       /* Of the variables in scope, by index. */
} Valuing;

static const Attribute *attribute_of(const Census *census, Symbol predicate, Use use)
{
    const Statement *statement = census_first(census, predicate, use);
    if (!statement)
        return NULL;
    return use == USE_DECLARED ? statement->attribute
                               : &table_column(statement->table, predicate)->attribute;
}

static bool has_value(Valuing *valuing, const Attribute *attribute, Symbol value)
{
    const uint64_t key = (uint64_t)attribute->predicate << 32;
    if (map_find(&valuing->values, key | value))
        return true;
    if (!map_add(valuing->reader->scratch, &valuing->indexed, attribute->predicate))
        return false;
    budget_spend(5 * attribute->values.count);
    vec_each (listed, &attribute->values)
        map_add(valuing->reader->scratch, &valuing->values, key | (*listed)->symbol);
    return map_find(&valuing->values, key | value) != NULL;
}

static Span value_span(const Valuing *valuing, const Attribute *attribute, const char *value)
{
    const Statement *statement = valuing->statement;
    if (valuing->reader->errors->count >= DIAGNOSTIC_LIMIT)
        return (Span){0};
    Span span =
        statement->kind == STATEMENT_FACTS ? fact_line(statement, valuing->fact) : statement->span;
    const Span name = locate(span, symbol_name(valuing->census->kb->bank, attribute->predicate));
    const char *comma =
        span.source ? memchr(span.source->text + name.start, ',', span.end - name.start) : NULL;
    if (comma)
        span.start = comma - span.source->text;
    return locate(span, value);
}

static const char *suggest_value(Arena *arena, const Bank *bank, const Attribute *attribute,
                                 const char *typed)
{
    vec_each (category, &attribute->categories)
        if (strcmp(symbol_name(bank, category->predicate), typed) == 0)
            return string_format(arena, "a group of values is a predicate: write %s(x)", typed);
    Strings names = {0};
    vec_each (value, &attribute->values)
        vec_push(arena, &names, print_symbol(arena, bank, (*value)->symbol));
    const char *nearest = string_nearest(typed, &names);
    if (nearest)
        return string_format(arena, "did you mean `%s`?", nearest);
    if (names.count > VALUES_SHOWN) {
        names.count = VALUES_SHOWN;
        vec_last(&names) = "others";
    }
    return string_format(arena, "its values are %s", string_join(arena, &names, ", ", " and "));
}

static void check_constant(Valuing *valuing, const Attribute *attribute, const Term *value)
{
    const Bank *bank = valuing->census->kb->bank;
    if (attribute->numeric ? number_value(bank, value) != NULL
                           : !attribute->complete || has_value(valuing, attribute, value->symbol))
        return;
    Arena *scratch = arena_new(valuing->reader->scratch);
    Diagnostics *errors = valuing->reader->errors;
    const char *typed = symbol_name(bank, value->symbol), *fix = "its values are numbers";
    if (!attribute->numeric && errors->count < DIAGNOSTIC_LIMIT)
        fix = suggest_value(scratch, bank, attribute, typed);
    diagnose(errors, value_span(valuing, attribute, typed), fix,
             "`%s` is not a value of the attribute %s", typed,
             print_symbol(scratch, bank, attribute->predicate));
    arena_free(scratch);
}

static void check_variable(Valuing *valuing, const Attribute *attribute, const char *name)
{
    const Bank *bank = valuing->census->kb->bank;
    const Symbol value =
        name ? symbol_find(bank, KIND_FUNCTION, name, strlen(name), 0) : SYMBOL_NONE;
    if (value == SYMBOL_NONE || attribute->numeric || !has_value(valuing, attribute, value) ||
        !census_is_written(valuing->census, valuing->statement))
        return;
    diagnose(valuing->reader->errors, value_span(valuing, attribute, name),
             string_format(valuing->reader->scratch,
                           "write '%s' in quotes for the value, or rename the variable", name),
             "`%s` is a variable here, but also a value of the attribute %s", name,
             symbol_name(bank, attribute->predicate));
}

static void check_value(Valuing *valuing, Symbol predicate, const Term *value)
{
    const Attribute *attribute = attribute_of(valuing->census, predicate, USE_DECLARED);
    if (term_is_variable(value)) {
        attribute = attribute ? attribute : attribute_of(valuing->census, predicate, USE_COLUMN);
        if (attribute)
            check_variable(valuing, attribute, valuing->names.at[variable_index(value)]);
    } else if (attribute && value->arity == 0) {
        check_constant(valuing, attribute, value);
    }
}

static void check_formula(Valuing *valuing, const Formula *formula)
{
    budget_spend(2);
    if (formula->kind == FORMULA_ATOM && formula->term->arity == 2)
        check_value(valuing, formula->term->symbol, formula->term->args[1]);
    if (formula_is_quantified(formula)) {
        while (valuing->names.count < formula->term->variables)
            vec_push(valuing->reader->scratch, &valuing->names, NULL);
        valuing->names.at[variable_index(formula->term)] = formula->name;
    }
    for (uint32_t i = 0; i < formula->count; i++)
        check_formula(valuing, formula->parts[i]);
}

static void check_values(Valuing *valuing, const Statement *statement)
{
    valuing->statement = statement;
    if (statement->sentence)
        check_formula(valuing, statement->sentence);
    if (statement->kind == STATEMENT_QUERY)
        check_formula(valuing, statement->query->sentence);
    const Term *class =
        statement->kind == STATEMENT_EXAMPLE ? statement->classification.atom : NULL;
    if (class && class->arity == 2)
        check_value(valuing, class->symbol, class->args[1]);
    const Facts *facts = statement->kind == STATEMENT_FACTS ? statement->facts : NULL;
    if (!facts || !census_first(valuing->census, facts->predicate, USE_DECLARED))
        return;
    for (valuing->fact = 0; valuing->fact < facts->count; valuing->fact++) {
        budget_spend(3);
        check_value(valuing, facts->predicate,
                    term_by_id(valuing->census->kb->bank, facts->args[2 * valuing->fact + 1]));
    }
}

/* Whether a new declaration or table concerns a predicate that was in use before. */
static bool declares_late(const Census *census, size_t first)
{
    const size_t start = census_log_from(census, first);
    for (size_t i = start; i < census->log.count; i++) {
        const FirstUse entry = census->log.at[i];
        if (entry.use >= USE_DECLARED && census_is_older(census, entry.symbol, first))
            return true;
    }
    return false;
}

bool check_statements(Reader *reader, Census *census, size_t first)
{
    const size_t errors = reader->errors->count;
    check_arities(reader, census, first);
    Valuing valuing = {.reader = reader, .census = census};
    for (size_t i = declares_late(census, first) ? 0 : first; i < census->statements.count; i++)
        check_values(&valuing, census->statements.at[i]);
    return reader->errors->count == errors;
}

/* ---- Forgotten variables */

static bool is_asked_about(const Reader *reader, const char *letter)
{
    vec_each (question, &reader->questions) {
        for (const char *at = *question; *at; at += MAX(name_length(at), 1)) {
            const bool quoted =
                at > *question && at[-1] == '\'' && name_length(at) == strlen(letter) + 1;
            if ((quoted || name_length(at) == strlen(letter)) &&
                strncmp(at, letter, strlen(letter)) == 0)
                return true;
        }
    }
    return false;
}

bool check_suspects(Reader *reader, const Census *census, const Suspects *suspects)
{
    bool sound = true;
    size_t line = 0;
    vec_each (suspect, suspects) {
        const char *name = symbol_name(census->kb->bank, suspect->constant);
        if (census_first(census, suspect->constant, USE_GROUNDED) || is_asked_about(reader, name) ||
            span_line(suspect->span) == line)
            continue;
        budget_spend(100);
        line = span_line(suspect->span);
        sound = diagnose(reader->errors, suspect->span,
                         string_format(reader->scratch,
                                       "for a variable, put `∀%s` before the sentence; for a "
                                       "constant, write '%s' in quotes",
                                       name, name),
                         "`%s` looks like a variable, but only u to z are variables without a "
                         "quantifier",
                         name);
    }
    return sound;
}

/* ---- The names in `closed` */

/* NULL if the statement's predicates are those in force already. */
static Symbols *predicates_in_force(Arena *scratch, Census *census, const Symbols *closed)
{
    Map wanted = {0};
    vec_each (symbol, closed) {
        const Symbols namesakes = census_namesakes(scratch, census, *symbol);
        vec_each (namesake, &namesakes)
            map_add(scratch, &wanted, *namesake);
        if (namesakes.count == 0)
            map_add(scratch, &wanted, *symbol);
    }
    bool same = wanted.entries.count == closed->count;
    for (size_t i = 0; same && i < closed->count; i++)
        same = wanted.entries.at[i].key == closed->at[i];
    Symbols *predicates = same ? NULL : NEW(census->kb->arena, Symbols);
    for (size_t i = 0; predicates && i < wanted.entries.count; i++)
        vec_push(census->kb->arena, predicates, wanted.entries.at[i].key);
    return predicates;
}

void settle_closed_names(Arena *scratch, Census *census)
{
    Kb *kb = census->kb;
    vec_each (index, &census->closings) {
        const Statement *old = census->statements.at[*index];
        const Symbols *predicates = predicates_in_force(scratch, census, old->closed);
        if (!predicates)
            continue;
        Statement *statement = arena_copy(kb->arena, old, sizeof *old);
        statement->closed = predicates;
        census->statements.at[*index] = statement;
        kb_restate(kb, *index, statement);
    }
}

/* ---- The rules of closed predicates */

/* Whether the statements from `first` on can bear on how the earlier ones are read as rules. */
static bool bears_on_earlier(const Census *census, size_t first)
{
    for (size_t i = first; i < census->statements.count; i++) {
        const StatementKind kind = census->statements.at[i]->kind;
        if (kind != STATEMENT_SENTENCE && kind != STATEMENT_FACTS && kind != STATEMENT_EXAMPLE)
            return true;
    }
    for (size_t i = census_log_from(census, first); i < census->log.count; i++) {
        const FirstUse entry = census->log.at[i];
        if (entry.use == USE_CLASSIFYING ||
            (entry.use == USE_TOLD && census_is_older(census, entry.symbol, first)))
            return true;
    }
    return false;
}

void check_rules(Reader *reader, Arena *scratch, const Census *census, size_t first)
{
    if (census->closings.count == 0)
        return;
    /* A new rule may close a cycle through the others; anything else is judged by itself. */
    if (first > 0 && !reader->kb->replaced && !bears_on_earlier(census, first)) {
        const RuleSet *added = rules_told(census_theory(scratch, census, first));
        if (added->errors.count == 0 && added->rules.count == 0)
            return;
    }
    if (rules_check(scratch, kb_theory(reader->kb), reader->errors))
        reader->kb->replaced = false;
}

bool check_apart(Reader *reader, const Statement *statement, const Suspects *suspects)
{
    Census *census = census_of(reader->kb);
    census_add(census, statement);
    if (!check_statements(reader, census, reader->kb->statements.count) ||
        !check_suspects(reader, census, suspects) ||
        !read_check_tables(reader, census, reader->kb->statements.count, statement))
        return false;
    settle_closed_names(reader->scratch, census);
    const bool asks = statement->kind == STATEMENT_QUERY;
    return prolog_check_sentence(reader, asks ? statement->query->sentence : statement->sentence,
                                 asks ? "the query" : "the sentence");
}
