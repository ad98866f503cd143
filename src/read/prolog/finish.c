/* The end of a load, when it is known which predicates can be read. */
#include "read/prolog/load.h"

#include "base/graph.h"

/* A predicate that nothing defines is empty, unless Prolog or a library would supply it. */
static void obstruct_undefined(PrologLoad *load)
{
    const Theory *earlier = kb_theory(load->reader->kb);
    vec_each (predicate, &load->predicates) {
        if (predicate->defined || predicate->obstacle.cause || !predicate->first_use.source ||
            theory_is_closed(earlier, predicate->symbol))
            continue;
        const char *cause = prolog_builtin(load, predicate->symbol);
        if (!cause && load->library.source)
            cause =
                string_format(load->kept, "%s, which only the library loaded at %s could define",
                              symbol_name(load->bank, predicate->symbol),
                              span_place(load->scratch, load->library));
        predicate->obstacle = (Obstacle){cause, predicate->first_use};
    }
}

static void obstruct_unstratified(PrologLoad *load)
{
    Arcs calls = {0};
    for (uint32_t used = 0; used < load->predicates.count; used++)
        vec_each (caller, &load->predicates.at[used].callers)
            vec_push(load->scratch, &calls, (Arc){*caller, used});
    const Graph graph = graph_new(load->scratch, load->predicates.count, &calls);
    const uint32_t *component = graph_components(load->scratch, &graph, &(uint32_t){0});
    vec_each (goal, &load->negated)
        if (component[goal->caller] == component[goal->used])
            prolog_obstruct(load, goal->caller,
                            (Obstacle){"a negation that is not stratified", goal->span});
}

static void spread_obstacles(PrologLoad *load)
{
    Indexes blocked = {0};
    for (uint32_t i = 0; i < load->predicates.count; i++)
        if (load->predicates.at[i].obstacle.cause)
            vec_push(load->scratch, &blocked, i);
    while (blocked.count) {
        const PrologPredicate *used = &load->predicates.at[vec_pop(&blocked)];
        vec_each (caller, &used->callers) {
            if (!load->predicates.at[*caller].obstacle.cause)
                vec_push(load->scratch, &blocked, *caller);
            prolog_obstruct(load, *caller, used->obstacle);
        }
    }
}

static void add_drafts(PrologLoad *load)
{
    vec_each (draft, &load->drafts) {
        const PrologPredicate *predicate = &load->predicates.at[draft->predicate];
        if (predicate->obstacle.cause)
            continue;
        if (draft->statement->kind == STATEMENT_FACTS) {
            Facts *facts = NEW(load->kept, Facts);
            *facts = (Facts){predicate->symbol,   symbol_info(load->bank, predicate->symbol)->arity,
                             draft->starts.count, draft->args->at,
                             draft->starts.at,    0};
            draft->statement->facts = facts;
        }
        kb_add(load->reader->kb, draft->statement);
    }
}

static void close_predicates(PrologLoad *load, Span span)
{
    Reader *reader = load->reader;
    Symbols *closed = NEW(load->kept, Symbols);
    Strings omitted = {0};
    vec_each (predicate, &load->predicates) {
        if (!predicate->obstacle.cause) {
            vec_push(load->kept, closed, predicate->symbol);
            continue;
        }
        Statement *statement = prolog_statement(load, STATEMENT_LEFT_OUT, predicate->obstacle.span);
        const LeftOut left_out = {predicate->symbol, predicate->obstacle.cause,
                                  !predicate->defined};
        statement->left_out = arena_copy(load->kept, &left_out, sizeof left_out);
        kb_add(reader->kb, statement);
        if (predicate->defined)
            vec_push(load->scratch, &omitted,
                     string_format(load->scratch, "%s (%s)",
                                   symbol_name(load->bank, predicate->symbol), left_out.cause));
    }
    if (omitted.count)
        vec_push(reader->scratch, &reader->notes,
                 string_format(reader->scratch, "Left out, so that nothing may depend on it: %s.",
                               string_join(load->scratch, &omitted, ", ", " and ")));
    if (closed->count) {
        Statement *statement = prolog_statement(load, STATEMENT_CLOSED, span);
        statement->closed = closed;
        kb_add(reader->kb, statement);
    }
}

void prolog_add_statements(PrologLoad *load, Span from)
{
    Kb *kb = load->reader->kb;
    obstruct_undefined(load);
    obstruct_unstratified(load);
    spread_obstacles(load);
    const size_t before = kb->statements.count;
    add_drafts(load);
    vec_each (example, &load->examples)
        kb_add(kb, *example);
    if (load->bias) {
        Statement *statement = prolog_statement(load, STATEMENT_BIAS, load->bias_span);
        statement->bias = load->bias;
        kb_add(kb, statement);
    }
    if (!from.source && kb->statements.count > before)
        from = (Span){vec_last(&kb->statements)->span.source, 0, 0};
    close_predicates(load, from);
}
