#include "command/learn/as_prolog.h"

#include "base/graph.h"
#include "logic/print.h"
#include "logic/print_prolog.h"
#include "read/prolog/builtins.h"
#include "read/prolog/origin.h"

typedef struct {
    const Term *head;
    const Formula *body;
} Rule;

typedef struct {
    Arena *arena;
    const Theory *theory;
    VEC(Rule) rules;
    uint32_t variables; /* Of the sentence at hand, so far. */
} Writer;

/* ---- Sentences as rules */

static const Formula *as_goal(Writer *writer, const Formula *formula, bool positive);

static const Formula *as_junction(Writer *writer, const Formula *formula, bool positive)
{
    const FormulaKind kind = (formula->kind == FORMULA_AND) == positive ? FORMULA_AND : FORMULA_OR;
    Formulas parts = {0};
    for (uint32_t i = 0; i < formula->count; i++) {
        const bool flipped = formula->kind == FORMULA_IMPLIES && i == 0;
        formula_flatten(writer->arena, as_goal(writer, formula->parts[i], positive != flipped),
                        kind, &parts);
    }
    return formula_junction(writer->arena, kind, parts.at, parts.count);
}

/* Prolog has no scopes, so each quantifier gets a variable of its own. */
static const Formula *as_existential(Writer *writer, const Formula *formula)
{
    Bank *bank = writer->theory->bank;
    const uint32_t bound = variable_index(formula->term);
    const Term **values = NEW_ARRAY(writer->arena, const Term *, bound + 1);
    for (uint32_t i = 0; i <= bound; i++)
        values[i] = term_variable(bank, i < bound ? i : writer->variables++);
    const Formula *body =
        formula_substitute(writer->arena, bank, formula->parts[0], values, bound + 1);
    return formula_quantify(writer->arena, FORMULA_EXISTS, values[bound], NULL,
                            as_goal(writer, body, formula->kind == FORMULA_EXISTS));
}

/* The formula, or its negation, with only ∧, ∨, ∃ and ¬. */
static const Formula *as_goal(Writer *writer, const Formula *formula, bool positive)
{
    Arena *arena = writer->arena;
    budget_spend(5);
    switch (formula->kind) {
    case FORMULA_TRUE:
    case FORMULA_FALSE:
        return formula_truth((formula->kind == FORMULA_TRUE) == positive);
    case FORMULA_ATOM:
        return positive ? formula : formula_not(arena, formula);
    case FORMULA_NOT:
        return as_goal(writer, formula->parts[0], !positive);
    case FORMULA_FORALL:
    case FORMULA_EXISTS:
        return (formula->kind == FORMULA_EXISTS) == positive
                   ? as_existential(writer, formula)
                   : formula_not(arena, as_existential(writer, formula));
    case FORMULA_IFF:
    case FORMULA_XOR:
        return as_goal(
            writer,
            formula_binary(
                arena, FORMULA_AND,
                formula_binary(arena, FORMULA_IMPLIES, formula->parts[0], formula->parts[1]),
                formula_binary(arena, FORMULA_IMPLIES, formula->parts[1], formula->parts[0])),
            (formula->kind == FORMULA_IFF) == positive);
    default:
        return as_junction(writer, formula, positive);
    }
}

static bool is_head(const Formula *formula)
{
    return formula->kind == FORMULA_ATOM && formula->term->symbol >= SYMBOL_FIRST_NAMED;
}

static void add_rules(Writer *writer, const Term *head, const Formula *body)
{
    Formulas cases = {0};
    formula_flatten(writer->arena, as_goal(writer, body, true), FORMULA_OR, &cases);
    vec_each (one, &cases)
        if ((*one)->kind != FORMULA_FALSE)
            vec_push(writer->arena, &writer->rules, (Rule){head, *one});
}

static bool denies(const Formula *sentence, Symbol goal)
{
    if (sentence->kind == FORMULA_IMPLIES)
        sentence = sentence->parts[1];
    return sentence->kind == FORMULA_NOT && is_head(sentence->parts[0]) &&
           sentence->parts[0]->term->symbol == goal;
}

/* False if it is no rule or definition. Where the goal does not hold, no clause is needed. */
static bool add_sentence(Writer *writer, const Formula *sentence, Symbol goal)
{
    const Formula *const *parts = sentence->parts;
    if (sentence->kind == FORMULA_FORALL || sentence->kind == FORMULA_AND) {
        for (uint32_t i = 0; i < sentence->count; i++)
            if (!add_sentence(writer, parts[i], goal))
                return false;
    } else if (is_head(sentence)) {
        add_rules(writer, sentence->term, formula_truth(true));
    } else if (sentence->kind == FORMULA_IFF && is_head(parts[0])) {
        add_rules(writer, parts[0]->term, parts[1]);
    } else if (sentence->kind == FORMULA_IMPLIES && is_head(parts[1])) {
        add_rules(writer, parts[1]->term, parts[0]);
    } else {
        return sentence->kind == FORMULA_TRUE || denies(sentence, goal);
    }
    return true;
}

/* ---- The order of goals */

static bool has_value(const Map *bound, const Term *term)
{
    for (uint32_t i = 0; i < term->arity; i++)
        if (!has_value(bound, term->args[i]))
            return false;
    return !term_is_variable(term) || map_find(bound, variable_index(term));
}

/* Whether Prolog can run the goal when the variables in `bound` have values. */
static bool is_ready(const Writer *writer, const Formula *goal, const Map *bound)
{
    const Term *atom = goal->term;
    if (goal->kind == FORMULA_ATOM && atom->symbol == SYMBOL_EQUAL &&
        term_is_variable(atom->args[0]) && has_value(bound, atom->args[1]))
        return true;
    if (is_head(goal)) {
        const Inputs *inputs = prolog_inputs(writer->theory, atom->symbol);
        for (size_t i = 0; inputs && i < inputs->count; i++)
            if (!has_value(bound, atom->args[inputs->at[i].place]))
                return false;
        return true;
    }
    Map free = {0};
    formula_free_variables(writer->arena, goal, &free);
    vec_each (variable, &free.entries)
        if (!map_find(bound, variable->key))
            return false;
    return true;
}

/* Each conjunction keeps its order, but for goals that must wait for a value. `bound` gains what
 * the goal binds. */
static const Formula *in_order(const Writer *writer, const Formula *goal, Map *bound)
{
    Arena *arena = writer->arena;
    Formula *ordered = formula_copy(arena, goal);
    const Formula **parts = ordered->parts;
    for (uint32_t i = 0; i < goal->count; i++) {
        uint32_t next = i;
        while (goal->kind == FORMULA_AND && next < goal->count &&
               !is_ready(writer, parts[next], bound))
            next++;
        for (; next > i && next < goal->count; next--) {
            const Formula *waiting = parts[next - 1];
            parts[next - 1] = parts[next];
            parts[next] = waiting;
        }
        Map inner = {0};
        vec_each (variable, &bound->entries)
            map_add(arena, &inner, variable->key);
        budget_spend(goal->count + bound->entries.count);
        parts[i] = in_order(writer, parts[i], &inner);
        if (goal->kind == FORMULA_AND)
            formula_free_variables(arena, parts[i], bound);
    }
    return ordered;
}

/* ---- Constants */

/* Adds the rule's constants that the background's facts spell as strings, or as whole floats. */
static void find_spellings(const Writer *writer, const Formula *rule, Map *unusual)
{
    Map used = {0};
    formula_symbols(writer->arena, rule, &used);
    vec_each (statement, &writer->theory->facts) {
        const Facts *facts = (*statement)->facts;
        const PrologOrigin *origin = (*statement)->prolog;
        if (!origin || !map_find(&used, facts->predicate))
            continue;
        const size_t first = facts->skipped * facts->arity;
        const size_t end = MIN(origin->spellings.count, first + facts->count * facts->arity);
        budget_spend(facts->count);
        for (size_t i = first; i < end; i++) {
            const Term *value = term_by_id(writer->theory->bank, facts->args[i - first]);
            if (origin->spellings.at[i] && map_find(&used, value->symbol))
                map_add(writer->arena, unusual, value->id);
        }
    }
}

/* ---- Directives */

typedef struct {
    Arena *arena;
    Map numbers; /* Each predicate to its place among the entries. */
    Arcs calls;
    uint32_t caller;
} Calls;

static uint32_t number_of(Calls *calls, Symbol predicate)
{
    if (map_add(calls->arena, &calls->numbers, predicate))
        *map_find(&calls->numbers, predicate) = calls->numbers.entries.count - 1;
    return (uint32_t)*map_find(&calls->numbers, predicate);
}

static bool add_call(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Calls *calls = context;
    if (atom->symbol >= SYMBOL_FIRST_NAMED)
        vec_push(calls->arena, &calls->calls, (Arc){calls->caller, number_of(calls, atom->symbol)});
    return true;
}

/* The calls of the goal and the new rules, and of the background's Prolog rules that they reach.
 * `told` gets the predicates that have clauses in the background. */
static Calls find_calls(const Writer *writer, Symbol goal, Map *told)
{
    Calls calls = {.arena = writer->arena};
    Arcs clauses = {0};
    number_of(&calls, goal);
    vec_each (rule, &writer->rules) {
        calls.caller = number_of(&calls, rule->head->symbol);
        formula_each_atom(rule->body, POLARITY_POSITIVE, add_call, &calls);
    }
    const Statements *all = &writer->theory->statements;
    for (uint32_t i = 0; i < all->count; i++) {
        const Statement *clause = all->at[i];
        if (!clause->prolog ||
            (clause->kind != STATEMENT_SENTENCE && clause->kind != STATEMENT_FACTS))
            continue;
        uint64_t *number = map_at(writer->arena, told, prolog_head(clause));
        *number = *number ? *number : told->entries.count;
        vec_push(writer->arena, &clauses, (Arc){(uint32_t)*number - 1, i});
    }
    const Graph clauses_of = graph_new(writer->arena, told->entries.count, &clauses);
    for (calls.caller = 0; calls.caller < calls.numbers.entries.count; calls.caller++) {
        const uint64_t *number = map_find(told, calls.numbers.entries.at[calls.caller].key);
        if (!number)
            continue;
        graph_each (index, &clauses_of, *number - 1)
            vec_each (call, &all->at[*index]->prolog->calls)
                vec_push(writer->arena, &calls.calls,
                         (Arc){calls.caller, number_of(&calls, call->predicate)});
    }
    return calls;
}

static void add_directive(Text *text, const char *directive, const SymbolInfo *predicate)
{
    text_printf(text, ":- %s %s/%u.\n", directive, print_prolog_name(text->arena, predicate->name),
                predicate->arity);
}

/* A recursion is tabled, so that it ends whatever its order and the data. A predicate without
 * clauses is dynamic, so that it fails; one with clauses on both sides is multifile. */
static void add_directives(Text *text, const Writer *writer, Symbol goal, const Map *heads)
{
    Arena *arena = writer->arena;
    Map told = {0};
    const Calls calls = find_calls(writer, goal, &told);
    const Graph graph = graph_new(arena, calls.numbers.entries.count, &calls.calls);
    const uint32_t *component = graph_components(arena, &graph, &(uint32_t){0});
    vec_each (entry, &calls.numbers.entries) {
        const Symbol predicate = (Symbol)entry->key;
        const SymbolInfo *info = symbol_info(writer->theory->bank, predicate);
        const Statement *closing = map_pointer(&writer->theory->closed, predicate);
        const bool is_new = map_find(heads, predicate), is_told = map_find(&told, predicate);
        bool recursive = false;
        graph_each (called, &graph, entry->value)
            recursive |= component[*called] == component[entry->value];
        if (is_new && is_told)
            add_directive(text, "multifile", info);
        if (!is_new && !is_told && (predicate == goal || (closing && closing->prolog)))
            add_directive(text, "dynamic", info);
        if (recursive)
            add_directive(text, "table", info);
    }
}

/* Each predicate's clauses stand together. */
static void add_clauses(Text *text, const Writer *writer, Symbol head)
{
    Arena *arena = writer->arena;
    budget_spend(writer->rules.count);
    vec_each (rule, &writer->rules) {
        if (rule->head->symbol != head)
            continue;
        const Formula *clause = formula_atom(arena, rule->head);
        if (rule->body->kind != FORMULA_TRUE)
            clause = formula_binary(arena, FORMULA_IMPLIES, in_order(writer, rule->body, &(Map){0}),
                                    clause);
        Map unusual = {0};
        find_spellings(writer, clause, &unusual);
        text_printf(text, "%s\n",
                    print_prolog_spelled(arena, writer->theory->bank, clause, &unusual));
    }
}

const char *hypothesis_as_prolog(Arena *arena, const Theory *theory, Symbol goal,
                                 const Formulas *sentences, const char **obstacle)
{
    Writer writer = {.arena = arena, .theory = theory};
    vec_each (sentence, sentences) {
        writer.variables = formula_variables(*sentence);
        if (add_sentence(&writer, *sentence, goal))
            continue;
        *obstacle = string_format(arena, "%s is no rule or definition",
                                  print_formula(arena, theory->bank, *sentence));
        return NULL;
    }
    if (prolog_is_reserved(theory->bank, goal)) {
        *obstacle = string_format(arena, "%s is built in", symbol_name(theory->bank, goal));
        return NULL;
    }
    Map heads = {0};
    vec_each (rule, &writer.rules)
        map_add(arena, &heads, rule->head->symbol);
    Text text = {.arena = arena};
    add_directives(&text, &writer, goal, &heads);
    vec_each (head, &heads.entries)
        add_clauses(&text, &writer, (Symbol)head->key);
    return text_string(&text);
}
