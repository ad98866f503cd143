#include "read/language/checks.h"

#include "kb/rules.h"
#include "logic/print.h"
#include "read/formats.h"
#include "read/language/locate.h"
#include "read/language/values.h"
#include "read/prolog/settle.h"

#include <string.h>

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

bool check_statements(Reader *reader, Census *census, size_t first)
{
    const size_t errors = reader->errors->count;
    check_arities(reader, census, first);
    values_check(reader, census, first);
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

/* A Prolog file closes its predicates too. */
static bool closes_any(const Census *census)
{
    vec_each (index, &census->declarations)
        if (census->statements.at[*index]->kind == STATEMENT_CLOSED)
            return true;
    return false;
}

void check_rules(Reader *reader, Arena *scratch, const Census *census)
{
    if (closes_any(census))
        rules_check(scratch, kb_theory(reader->kb), reader->errors);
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
    return statement->kind == STATEMENT_QUERY
               ? prolog_check_query(reader, statement, "the query")
               : prolog_check_sentence(reader, statement->sentence, "the sentence");
}
