/* Sentences in .kb notation beside a LADR file, where 2 and < must mean what they do there. */
#include "read/ladr/dialect.h"

#include "logic/number.h"
#include "read/formats.h"
#include "read/language/census.h"

#include <assert.h>
#include <string.h>

typedef struct {
    Reader *reader;
    const LadrDialect *dialect;
    Span span;
    bool failed;
} Adoption;

static const LadrDialect *dialect_in_force(const Kb *kb)
{
    for (const LadrDialect *dialect = kb->ladr; dialect; dialect = dialect->earlier) {
        if (!dialect->uses_signs && !dialect->uses_primes)
            continue;
        vec_each (statement, &kb->statements) {
            budget_spend(1);
            if ((*statement)->span.source == dialect->source)
                return dialect;
        }
    }
    return NULL;
}

static void check_prime(Adoption *adoption, const char *name)
{
    const size_t size = name ? strlen(name) : 0;
    if (size > 1 && name[size - 1] == '\'' && adoption->dialect->uses_primes && !adoption->failed)
        adoption->failed =
            !diagnose(adoption->reader->errors, adoption->span,
                      string_format(adoption->reader->scratch,
                                    "write \"'\"(%.*s), or put the question among the file's goals",
                                    (int)size - 1, name),
                      "%s is one name here, but in %s the prime is a function", name,
                      adoption->dialect->source->name);
}

static Symbol adopt_symbol(Adoption *adoption, Symbol symbol)
{
    static const char *const names[SYMBOL_FIRST_NAMED] = {
        [SYMBOL_LESS] = "<",           [SYMBOL_LESS_EQUAL] = "<=", [SYMBOL_GREATER] = ">",
        [SYMBOL_GREATER_EQUAL] = ">=", [SYMBOL_MINUS] = "-",       [SYMBOL_MODULO] = "mod",
        [SYMBOL_DIVIDE] = "/"};
    Bank *bank = adoption->reader->kb->bank;
    const SymbolInfo info = *symbol_info(bank, symbol);
    if (info.kind == KIND_FUNCTION)
        check_prime(adoption, info.name);
    const char *name = symbol < SYMBOL_FIRST_NAMED ? names[symbol] : info.value ? info.name : NULL;
    if (!name || !adoption->dialect->uses_signs)
        return symbol;
    if (info.value && mpz_cmp_ui(mpq_denref(info.value), 1) != 0 && !adoption->failed)
        adoption->failed =
            !diagnose(adoption->reader->errors, adoption->span, "write a whole number",
                      "%s has no number %s", adoption->dialect->source->name, name);
    return symbol_intern(bank, info.value ? KIND_FUNCTION : info.kind, name, strlen(name),
                         info.arity);
}

static const Term *adopt_term(Adoption *adoption, const Term *term)
{
    if (term_is_variable(term))
        return term;
    budget_spend(10);
    const Term **args = NEW_ARRAY(adoption->reader->scratch, const Term *, term->arity);
    for (uint32_t i = 0; i < term->arity; i++)
        args[i] = adopt_term(adoption, term->args[i]);
    const Symbol symbol = adopt_symbol(adoption, term->symbol);
    return term_make(adoption->reader->kb->bank, symbol, args);
}

/* The formula itself if nothing changes. */
static const Formula *adopt_formula(Adoption *adoption, const Formula *formula)
{
    Arena *arena = adoption->reader->kb->arena;
    if (formula->kind == FORMULA_ATOM) {
        const Term *atom = adopt_term(adoption, formula->term);
        return atom == formula->term ? formula : formula_atom(arena, atom);
    }
    check_prime(adoption, formula->name);
    Formula *copy = NULL;
    for (uint32_t i = 0; i < formula->count; i++) {
        const Formula *part = adopt_formula(adoption, formula->parts[i]);
        if (part != formula->parts[i] && !copy)
            copy = formula_copy(arena, formula);
        if (copy)
            copy->parts[i] = part;
    }
    return copy ? copy : formula;
}

static const Formula *adopt(Reader *reader, const LadrDialect *dialect, const Formula *sentence,
                            Span span)
{
    Adoption adoption = {reader, dialect, span, false};
    sentence = adopt_formula(&adoption, sentence);
    return adoption.failed ? NULL
                           : ladr_expand(reader, dialect, sentence, POLARITY_BOTH, span, NULL);
}

const Formula *ladr_adopt(Reader *reader, const Formula *sentence, Span span)
{
    const LadrDialect *dialect = dialect_in_force(reader->kb);
    return dialect ? adopt(reader, dialect, sentence, span) : sentence;
}

static const Query *query_with(Kb *kb, const Query *query, const Formula *sentence)
{
    Query *copy = arena_copy(kb->arena, query, sizeof *query);
    copy->sentence = sentence;
    return copy;
}

const Query *ladr_adopt_query(Reader *reader, const Query *query, Span span)
{
    const Formula *meant = ladr_adopt(reader, query->sentence, span);
    if (!meant || meant == query->sentence)
        return meant ? query : NULL;
    return query_with(reader->kb, query, meant);
}

static bool refuse_mix(Reader *reader, const LadrDialect *dialect, Span span)
{
    return diagnose(reader->errors, span, "put the numbers in quotes, as in '2'",
                    "this has numbers or arithmetic, but in %s they are only names",
                    dialect->source->name);
}

/* The facts themselves if nothing changes, and NULL after an error. */
static const Facts *adopt_facts(Reader *reader, const LadrDialect *dialect, const Statement *told)
{
    Kb *kb = reader->kb;
    Facts facts = *told->facts;
    const size_t count = facts.count * facts.arity;
    TermId *args = NEW_ARRAY(reader->scratch, TermId, count);
    for (size_t i = 0; i < facts.count; i++) {
        const Formula *fact = formula_atom(reader->scratch, facts_atom(kb->bank, &facts, i));
        const Formula *meant = adopt(reader, dialect, fact, facts_span(told, i));
        if (!meant)
            return NULL;
        if (meant->kind != FORMULA_ATOM || meant->term->symbol != facts.predicate) {
            diagnose(reader->errors, facts_span(told, i),
                     "write the sign between its sides, as in A < B",
                     "a comparison that Mace4 computes cannot be told as a fact");
            return NULL;
        }
        for (uint32_t k = 0; k < facts.arity; k++)
            args[i * facts.arity + k] = meant->term->args[k]->id;
    }
    if (count == 0 || memcmp(args, facts.args, count * sizeof *args) == 0)
        return told->facts;
    facts.args = arena_copy(kb->arena, args, count * sizeof *args);
    return arena_copy(kb->arena, &facts, sizeof facts);
}

static bool settle_statement(Reader *reader, const LadrDialect *dialect, size_t index, bool is_new)
{
    Kb *kb = reader->kb;
    const Statement *old = kb->statements.at[index];
    if (old->span.source && old->span.source->format == FORMAT_LADR)
        return true;
    Statement meant = *old;
    const size_t errors = reader->errors->count;
    if (old->kind == STATEMENT_QUERY)
        meant.query = ladr_adopt_query(reader, old->query, old->span);
    else if (old->kind == STATEMENT_FACTS)
        meant.facts = adopt_facts(reader, dialect, old);
    else if (old->sentence)
        meant.sentence = adopt(reader, dialect, old->sentence, old->span);
    if (reader->errors->count > errors)
        return false;
    if (meant.sentence == old->sentence && meant.query == old->query && meant.facts == old->facts)
        return true;
    if (!is_new)
        return refuse_mix(reader, dialect, old->span);
    const Statement *statement = arena_copy(kb->arena, &meant, sizeof meant);
    kb_restate(kb, index, statement);
    kb->counted = MIN(kb->counted, index);
    return true;
}

bool ladr_settle(Reader *reader, size_t first)
{
    Kb *kb = reader->kb;
    const LadrDialect *dialect = dialect_in_force(kb);
    if (!dialect)
        return true;
    bool arrives = false;
    for (size_t i = first; i < kb->statements.count; i++)
        arrives |= kb->statements.at[i]->span.source == dialect->source;
    for (size_t i = arrives ? 0 : first; i < kb->statements.count; i++)
        if (!settle_statement(reader, dialect, i, i >= first))
            return false;
    const Census *census = census_of(kb);
    for (size_t i = arrives ? 0 : census_log_from(census, first);
         dialect->uses_signs && i < census->log.count; i++)
        if (symbol_info(kb->bank, census->log.at[i].symbol)->value)
            return refuse_mix(reader, dialect, census_user(census, census->log.at[i].symbol)->span);
    return true;
}
