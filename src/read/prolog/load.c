/* Clauses as statements in the making: facts and examples here, rules in rule.c. */
#include "read/prolog/load.h"

#include "logic/number.h"

#include <ctype.h>

uint32_t prolog_predicate(PrologLoad *load, const PrologTerm *name, uint32_t arity)
{
    if (load->recent) { /* Facts of one predicate mostly stand together. */
        const SymbolInfo *info =
            symbol_info(load->bank, load->predicates.at[load->recent - 1].symbol);
        if (info->arity == arity && prolog_named(name, info->name))
            return load->recent - 1;
    }
    const Symbol symbol = symbol_intern(load->bank, KIND_PREDICATE, name->name, name->size, arity);
    uint64_t *known = map_at(load->scratch, &load->predicate_of, symbol);
    if (!*known) {
        vec_push(load->scratch, &load->predicates, (PrologPredicate){.symbol = symbol});
        *known = load->predicates.count;
    }
    load->recent = (uint32_t)*known;
    return load->recent - 1;
}

PrologTerm prolog_unqualified(PrologLoad *load, const PrologTerm *term, const char **module)
{
    const PrologTerm *qualifier = NULL;
    for (; prolog_is(term, ":", 2) && term->args[0].kind == PROLOG_NAME; term = &term->args[1])
        qualifier = &term->args[0];
    PrologTerm plain = *term;
    if (!qualifier || term->kind != PROLOG_NAME)
        return plain;
    vec_each (known, &load->modules) {
        if (!prolog_named(qualifier, *known))
            continue;
        if (module)
            *module = *known;
        return plain;
    }
    plain.name = string_format(load->scratch, "%.*s:%.*s", (int)qualifier->size, qualifier->name,
                               (int)term->size, term->name);
    plain.size = (uint32_t)strlen(plain.name);
    return plain;
}

void prolog_obstruct(PrologLoad *load, uint32_t predicate, Obstacle obstacle)
{
    load->predicates.at[predicate].defined = true;
    if (!load->predicates.at[predicate].obstacle.cause)
        load->predicates.at[predicate].obstacle = obstacle;
}

const char *prolog_indicator(PrologLoad *load, const PrologTerm *term)
{
    return string_format(load->kept, "%.*s/%u", (int)term->size, term->name, term->arity);
}

static const Term *ground_application(PrologLoad *load, Symbol symbol, const PrologTerm *term,
                                      Obstacle *obstacle)
{
    const size_t base = load->terms.count;
    for (uint32_t i = 0; i < term->arity && !obstacle->cause; i++)
        vec_push(load->scratch, &load->terms, prolog_ground(load, &term->args[i], obstacle));
    load->terms.count = base;
    return obstacle->cause
               ? NULL
               : term_make(load->bank, symbol, term->arity ? load->terms.at + base : NULL);
}

static Obstacle not_ground(const PrologTerm *term, Span span)
{
    if (term->kind == PROLOG_NUMBER)
        return (Obstacle){"a number that is too large, or NaN", .span = span};
    if (term->kind == PROLOG_LIST)
        return (Obstacle){
            "a list", span,
            "give each item a fact, as `has(a, b). has(a, c).` for `has(a, [b, c]).`; "
            "or use a .kb file, which has lists: `Member(x, [x | y])`"};
    return (Obstacle){"a variable inside a compound term", span,
                      "make its parts arguments, as `owns(P, book, T)` for `owns(P, book(T))`; or "
                      "use a .kb file, which has such terms: `nat(s(x)) <- nat(x)`"};
}

const Term *prolog_ground(PrologLoad *load, const PrologTerm *term, Obstacle *obstacle)
{
    if (term->kind == PROLOG_NAME && term->arity == 0)
        return term_constant(load->bank, term->name, term->size);
    if (term->kind == PROLOG_NAME)
        return ground_application(
            load, symbol_intern(load->bank, KIND_FUNCTION, term->name, term->size, term->arity),
            term, obstacle);
    const Term *number =
        term->kind == PROLOG_NUMBER ? number_parse(load->bank, term->name, term->size) : NULL;
    if (!number)
        *obstacle = not_ground(term, prolog_span(load, term));
    load->values.fractions |= term->spelling == SPELLED_FLOAT;
    return number;
}

Statement *prolog_statement(PrologLoad *load, StatementKind kind, Span span)
{
    static const PrologOrigin plain;
    Statement *statement = NEW(load->kept, Statement);
    statement->prolog = &plain;
    statement->kind = kind;
    statement->span = span;
    return statement;
}

static bool has_variable(const PrologTerm *term)
{
    for (uint32_t i = 0; i < term->arity; i++)
        if (has_variable(&term->args[i]))
            return true;
    return term->kind == PROLOG_VARIABLE;
}

static void add_example(PrologLoad *load, const PrologTerm *atom, bool positive, Span span)
{
    Obstacle obstacle = {0};
    const Term *ground = NULL;
    if (atom->kind != PROLOG_NAME || prolog_is(atom, ":-", 2) || has_variable(atom)) {
        obstacle =
            (Obstacle){"something other than a ground atom", .span = prolog_span(load, atom)};
    } else {
        const uint32_t goal = prolog_predicate(load, atom, atom->arity);
        load->predicates.at[goal].defined = true;
        ground = ground_application(load, load->predicates.at[goal].symbol, atom, &obstacle);
    }
    if (!ground) {
        diagnose(load->reader->errors, obstacle.span,
                 "name each object by a constant, and describe it by facts",
                 "this example holds %s, which is not supported", obstacle.cause);
        return;
    }
    Statement *statement = prolog_statement(load, STATEMENT_EXAMPLE, span);
    statement->classification = (Literal){ground, positive};
    vec_push(load->scratch, &load->examples, statement);
}

static Draft *facts_block(PrologLoad *load, uint32_t predicate, Span span)
{
    uint32_t *block = &load->predicates.at[predicate].block;
    if (!*block || load->drafts.at[*block - 1].statement->span.source != span.source) {
        vec_push(load->scratch, &load->drafts,
                 (Draft){prolog_statement(load, STATEMENT_FACTS, span), predicate,
                         .args = NEW(load->scratch, TermIds),
                         .origin = NEW(load->kept, PrologOrigin)});
        *block = (uint32_t)load->drafts.count;
    }
    return &load->drafts.at[*block - 1];
}

static void add_fact(PrologLoad *load, uint32_t predicate, const PrologTerm *fact)
{
    Draft *block = facts_block(load, predicate, prolog_span(load, fact));
    vec_push(load->kept, &block->places, (FactPlace){fact->start, fact->start});
    for (uint32_t i = 0; i < fact->arity; i++) {
        const PrologTerm *written = &fact->args[i];
        vec_push(load->kept, block->args, 0);
        if (constants_request(load->constants, written, block->args, block->args->count - 1)) {
            if (written->spelling == SPELLED_STRING)
                prolog_mark_spelling(load, block, written, NULL);
            continue;
        }
        Obstacle obstacle = {0};
        const Term *argument = prolog_ground(load, written, &obstacle);
        if (!argument) {
            prolog_obstruct(load, predicate, obstacle);
            continue;
        }
        vec_last(block->args) = argument->id;
        prolog_mark_spelling(load, block, written, argument);
    }
}

bool prolog_assert(PrologLoad *load, const PrologTerm *fact)
{
    if (fact->kind != PROLOG_NAME || !isalpha((unsigned char)fact->name[0]) || has_variable(fact) ||
        load->conditions > 0)
        return false;
    const uint32_t predicate = prolog_predicate(load, fact, fact->arity);
    load->predicates.at[predicate].defined = load->predicates.at[predicate].asserted = true;
    add_fact(load, predicate, fact);
    return true;
}

static bool is_label(const PrologTerm *head)
{
    return prolog_is(head, "pos", 1) || prolog_is(head, "neg", 1);
}

static void add_labelled_example(PrologLoad *load, const PrologTerm *label, Span span)
{
    const bool positive = prolog_named(label, "pos");
    load->labels[positive] = span;
    add_example(load, &label->args[0], positive, span);
}

/* For a predicate's first clause in a file or a module. */
static void note_home(PrologLoad *load, uint32_t index, const char *module, Span span)
{
    PrologPredicate *predicate = &load->predicates.at[index];
    Reader *reader = load->reader;
    if (!predicate->module) {
        predicate->module = module;
        predicate->first_clause = span;
    } else if (predicate->module != module) {
        prolog_obstruct(load, index,
                        (Obstacle){string_format(load->kept, "clauses in the modules %s and %s",
                                                 predicate->module, module),
                                   span, "they are two predicates: give one another name"});
    } else if (!predicate->multifile) {
        vec_push(reader->scratch, &reader->notes,
                 string_format(reader->scratch,
                               "%s: %s has clauses in %s too. All count here; SWI-Prolog keeps "
                               "only one file's unless it is declared multifile.",
                               span_place(load->scratch, span),
                               symbol_name(load->bank, predicate->symbol),
                               predicate->first_clause.source->name));
        predicate->multifile = true;
    }
    predicate->defined = true;
    predicate->file = load->file;
}

static void add_definition(PrologLoad *load, Span span, const char *module, const PrologTerm *head,
                           const PrologTerm *body)
{
    if (head->kind != PROLOG_NAME || (head->arity == 2 && !isalpha((unsigned char)head->name[0]) &&
                                      prolog_among(head, ", ; : :- -> = < >"))) {
        diagnose(load->reader->errors, prolog_span(load, head),
                 "end each clause with `.`, and put `%` before a line that is no clause",
                 "a clause must start with one predicate and its arguments");
        return;
    }
    const uint32_t predicate = prolog_predicate(load, head, head->arity);
    PrologPredicate *known = &load->predicates.at[predicate];
    if (known->file != load->file || known->module != module) {
        note_home(load, predicate, module, span);
        load->own_dif |= prolog_is(head, "dif", 2);
        load->own_not |= prolog_is(head, "not", 1) && head->args[0].kind != PROLOG_VARIABLE;
    }
    if (!body && !has_variable(head)) {
        add_fact(load, predicate, head);
        return;
    }
    Statement *statement = prolog_statement(load, STATEMENT_SENTENCE, span);
    prolog_rule(load, predicate, head, body, statement);
    vec_push(load->scratch, &load->drafts, (Draft){statement, .predicate = predicate});
}

/* A grammar rule, or one with single-sided unification. */
static void add_foreign_rule(PrologLoad *load, const PrologTerm *clause)
{
    const bool grammar = prolog_named(clause, "-->");
    const PrologTerm *head = &clause->args[0];
    head = prolog_is(head, ",", 2) ? &head->args[0] : head;
    prolog_obstruct(load, prolog_predicate(load, head, head->arity + (grammar ? 2 : 0)),
                    (Obstacle){grammar ? "a grammar rule" : "a rule with =>",
                               .span = prolog_span(load, clause)});
}

bool prolog_visit_clause(const PrologTerm *clause, void *context)
{
    PrologLoad *load = context;
    const Span span = prolog_span(load, clause);
    const char *module = load->module;
    PrologTerm plain_clause, plain_head;
    if (prolog_is(clause, ":", 2)) {
        plain_clause = prolog_unqualified(load, clause, &module);
        clause = &plain_clause;
    }
    const bool is_rule = prolog_is(clause, ":-", 2);
    const PrologTerm *head = is_rule ? &clause->args[0] : clause;
    if (is_rule) {
        plain_head = prolog_unqualified(load, head, &module);
        head = &plain_head;
    }
    if (prolog_is(clause, ":-", 1) || prolog_is(clause, "?-", 1)) {
        prolog_directive(load, &clause->args[0]);
        return true;
    }
    if (load->conditions > 0)
        diagnose(load->reader->errors, span, "keep one branch, without the directives",
                 "this clause depends on the directive if/1, which is not supported");
    else if (load->role == FILE_POSITIVE || load->role == FILE_NEGATIVE)
        add_example(load, clause, load->role == FILE_POSITIVE, span);
    else if (is_label(head) && is_rule && load->role == FILE_MIXED)
        diagnose(load->reader->errors, span, "list the examples as facts",
                 "a rule for %s would compute examples, and Prolog is read but never run",
                 prolog_indicator(load, head));
    else if (is_label(head) && !is_rule && head->args[0].kind != PROLOG_NUMBER &&
             (head->args[0].arity > 0 || load->role == FILE_MIXED))
        add_labelled_example(load, head, span);
    else if (prolog_is(head, "head_pred", 2))
        diagnose(load->reader->errors, span, "move it to a file whose name ends in bias.pl",
                 "head_pred/2 belongs to a Popper bias");
    else if (prolog_is(head, "term_expansion", 2) || prolog_is(head, "goal_expansion", 2))
        diagnose(load->reader->errors, span, "write out the clauses that it would make",
                 "%s would rewrite the clauses after it, and Prolog is read but never run",
                 prolog_indicator(load, head));
    else if (prolog_is(clause, "-->", 2) || prolog_is(clause, "=>", 2))
        add_foreign_rule(load, clause);
    else
        add_definition(load, span, module, head, is_rule ? &clause->args[1] : NULL);
    return false;
}

Bias *prolog_bias(PrologLoad *load, Span span)
{
    if (!load->bias) {
        load->bias = NEW(load->kept, Bias);
        load->bias_span = span;
    }
    return load->bias;
}

uint32_t prolog_type(PrologLoad *load, const PrologTerm *name)
{
    Strings *types = &load->bias->types;
    for (uint32_t i = 0; i < types->count; i++)
        if (prolog_named(name, types->at[i]))
            return i + 1;
    vec_push(load->kept, types, string_copy(load->kept, name->name, name->size));
    return (uint32_t)types->count;
}
