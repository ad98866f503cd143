#include "learn/inverse/horn.h"

#include "kb/rules.h"
#include "kb/usage.h"
#include "logic/clausify/clausify.h"

typedef struct {
    TermStore store;
    const Theory *theory;
    HornView view;
    Map negations,
        closing; /* Each predicate to its negation's; and the set of those in `closed`. */
    Symbols *closed;
    Statements statements;
} Viewer;

static void add_statement(Viewer *viewer, Statement statement)
{
    vec_push(viewer->store.arena, &viewer->statements,
             arena_copy(viewer->store.arena, &statement, sizeof statement));
}

/* Whether all that holds of it is in the facts and closed rules already. */
static bool is_settled(const Viewer *viewer, Symbol predicate)
{
    return predicate < SYMBOL_FIRST_NAMED || theory_is_closed(viewer->theory, predicate) ||
           usage_of(viewer->theory, predicate) & USE_COLUMN;
}

static void close_predicate(Viewer *viewer, Symbol predicate)
{
    if (!is_settled(viewer, predicate) && map_add(viewer->store.arena, &viewer->closing, predicate))
        vec_push(viewer->store.arena, viewer->closed, predicate);
}

static Literal as_positive(Viewer *viewer, Literal literal)
{
    Symbol predicate = literal.atom->symbol;
    if (is_settled(viewer, predicate))
        return literal;
    if (!literal.positive && !map_find(&viewer->negations, predicate)) {
        const Symbol negation =
            symbol_fresh(viewer->store.bank, KIND_PREDICATE, "not", literal.atom->arity);
        *map_at(viewer->store.arena, &viewer->negations, predicate) = negation;
        *map_at(viewer->store.arena, &viewer->view.denied, negation) = predicate;
    }
    predicate = literal.positive ? predicate : (Symbol)*map_find(&viewer->negations, predicate);
    close_predicate(viewer, predicate);
    return (Literal){term_make(viewer->store.bank, predicate, literal.atom->args), true};
}

/* Whether a closed rule can hold the clause's literal, and means the same by it. */
static bool can_chain(const Viewer *viewer, Literal literal)
{
    const Term *atom = literal.atom;
    if (atom->symbol == SYMBOL_EQUAL && literal.positive && !viewer->theory->unique_names)
        return false;
    if (usage_of(viewer->theory, atom->symbol) & USE_COLUMN &&
        !usage_is_full_column(viewer->theory, atom->symbol))
        return false;
    for (uint32_t i = 0; i < atom->arity; i++)
        if (!term_is_variable(atom->args[i]) && !term_is_ground(atom->args[i]))
            return false;
    return true;
}

/* A clause is a rule for each of its literals. */
static void add_clause(Viewer *viewer, const Clause *clause, Span span)
{
    for (uint32_t i = 0; i < clause->count; i++)
        if (!can_chain(viewer, clause->literals[i])) {
            viewer->view.partial = true;
            return;
        }
    for (uint32_t head = 0; head < clause->count; head++) {
        if (is_settled(viewer, clause->literals[head].atom->symbol))
            continue;
        Literals body = {0};
        budget_spend(10 * (uint64_t)clause->count);
        for (uint32_t i = 0; i < clause->count; i++)
            if (i != head)
                vec_push(viewer->store.arena, &body,
                         literal_negate(as_positive(viewer, literal_negate(clause->literals[i]))));
        const Clause *rule = rule_new(viewer->store, as_positive(viewer, clause->literals[head]),
                                      body.at, body.count);
        if (rule_is_safe(rule))
            add_statement(viewer, (Statement){STATEMENT_SENTENCE, .span = span,
                                              .sentence = rule_formula(viewer->store, rule, true)});
    }
}

static bool is_settled_atom(const Term *atom, Polarity polarity, void *viewer)
{
    (void)polarity;
    return is_settled(viewer, atom->symbol);
}

static bool is_about_names(const Term *atom)
{
    return atom->symbol >= SYMBOL_FIRST_NAMED && atom->depth <= 2;
}

static bool has_compounds(const Bank *bank, const Facts *facts)
{
    budget_spend(facts->count);
    for (size_t i = 0; i < facts->count * facts->arity; i++)
        if (term_by_id(bank, facts->args[i])->arity > 0)
            return true;
    return false;
}

static void add_sentence(Viewer *viewer, const Statement *statement)
{
    Arena *arena = viewer->store.arena;
    Formulas parts = {0};
    formula_flatten(arena, statement->sentence, FORMULA_AND, &parts);
    vec_each (part, &parts) {
        Clauses clauses = {0};
        Literal literal;
        const bool is_literal = formula_as_literal(*part, &literal);
        viewer->view.partial |= !is_literal || !is_about_names(literal.atom);
        if (formula_each_atom(*part, POLARITY_POSITIVE, is_settled_atom, viewer))
            add_statement(viewer, (Statement){STATEMENT_SENTENCE, .span = statement->span,
                                              .sentence = *part});
        else if (is_literal)
            vec_push(arena, &clauses, clause_new(arena, &literal, 1));
        else
            clausify_plainly(arena, viewer->store.bank, *part, true, &clauses);
        vec_each (clause, &clauses)
            add_clause(viewer, *clause, statement->span);
    }
}

HornView horn_view(Arena *arena, const Theory *theory, Symbol goal)
{
    if (theory_is_closed(theory, goal))
        return (HornView){.theory = theory};
    Viewer viewer = {{arena, theory->bank}, theory, .closed = NEW(arena, Symbols)};
    close_predicate(&viewer, goal);
    vec_each (at, &theory->statements) {
        const Statement *statement = *at;
        const StatementKind kind = statement->kind;
        if (kind == STATEMENT_FACTS) {
            close_predicate(&viewer, statement->facts->predicate);
            viewer.view.partial |= has_compounds(theory->bank, statement->facts);
        }
        if (kind == STATEMENT_EXAMPLE)
            viewer.view.partial |= !is_about_names(statement->classification.atom);
        if (kind == STATEMENT_FACTS || kind == STATEMENT_CLOSED || kind == STATEMENT_TABLE)
            vec_push(arena, &viewer.statements, statement);
        else if ((kind == STATEMENT_SENTENCE || kind == STATEMENT_EXAMPLE) && statement->sentence)
            add_sentence(&viewer, statement);
    }
    add_statement(&viewer, (Statement){STATEMENT_CLOSED, .closed = viewer.closed});
    viewer.view.theory =
        theory_new(arena, theory->bank, viewer.statements.at, viewer.statements.count);
    return viewer.view;
}

Symbol horn_predicate(const HornView *view, Symbol predicate)
{
    const uint64_t *original = map_find(&view->denied, predicate);
    return original ? (Symbol)*original : predicate;
}

const Clause *horn_restore(TermStore store, const HornView *view, const Clause *rule)
{
    Clause *restored = clause_new(store.arena, rule->literals, rule->count);
    for (Literal *at = restored->literals; at < restored->literals + rule->count; at++) {
        const Symbol original = horn_predicate(view, at->atom->symbol);
        if (original != at->atom->symbol)
            *at = (Literal){term_make(store.bank, original, at->atom->args), !at->positive};
    }
    return restored;
}
