#include "prover/replay.h"

#include "logic/number.h"
#include "logic/subsume.h"

enum { LONG_DRAFT = 16 };

/* The way from a side of a draft literal down to the term that is being rewritten. */
typedef struct Path {
    const Term **slot;        /* Where that term is kept. */
    const Term *around;       /* The term whose argument it is, or NULL at the top. */
    const Term *const *args;  /* The present arguments of that term. */
    const struct Path *outer; /* The way to that term. */
} Path;

typedef struct {
    Arena *arena;
    Search *search;
    Replay replay;
    const Conditions *conditions; /* Of each step. */
} Replayer;

static const Term *draft_atom(Search *search, DraftLiteral literal)
{
    return literal.right ? term_binary(search->bank, SYMBOL_EQUAL, literal.left, literal.right)
                         : literal.left;
}

static const Term *kept_atom(Search *search, DraftLiteral literal)
{
    return literal.right ? equation_make(search, literal.left, literal.right) : literal.left;
}

/* Starts afresh if `index` is 0. */
static bool is_repeat(Search *search, size_t index)
{
    const DraftLiteral literal = search->draft.at[index];
    if (index == 0)
        marks_clear(search);
    return mark_literal(search, (Literal){kept_atom(search, literal), literal.positive}) &
           sign_bit(literal.positive);
}

static void drop_repeats(Search *search)
{
    size_t kept = 0;
    vec_each (literal, &search->draft) {
        search->draft.at[kept] = *literal;
        kept += !is_repeat(search, kept);
    }
    search->draft.count = kept;
}

/* The literal that says that an assumption fails. */
static Literal denial_of(Search *search, Assumption assumption)
{
    Inference *naming = &search->part_names.at[assumption / 2]->inference;
    if (!naming->target)
        naming->target = signature_new_name(&search->signature);
    return (Literal){naming->target, assumption % 2};
}

static void add_denials(Replayer *replayer, Move *move, const Conditions *conditions)
{
    for (uint32_t i = 0; conditions && i < conditions->count; i++)
        vec_push(replayer->arena, &move->literals, denial_of(replayer->search, conditions->at[i]));
}

static Origin move_add(Replayer *replayer, Move move)
{
    vec_push(replayer->arena, &replayer->replay.moves, move);
    return (Origin){.step = replayer->replay.moves.count - 1};
}

/* Records that the draft follows from the result so far, and from the others. */
static void advance(Replayer *replayer, Rule rule, const Origin *others, size_t count)
{
    Search *search = replayer->search;
    Move move = {.rule = rule};
    if (rule != RULE_SPLITTING)
        vec_push(replayer->arena, &move.origins, replayer->replay.result);
    for (size_t i = 0; i < count; i++)
        vec_push(replayer->arena, &move.origins, others[i]);
    if (rule == RULE_SPLITTING)
        vec_push(replayer->arena, &move.origins, replayer->replay.result);
    for (size_t i = 0; i < search->draft.count; i++) {
        const DraftLiteral literal = search->draft.at[i];
        if (!is_repeat(search, i))
            vec_push(replayer->arena, &move.literals,
                     (Literal){draft_atom(search, literal), literal.positive});
    }
    add_denials(replayer, &move, replayer->conditions);
    replayer->replay.result = move_add(replayer, move);
}

static Origin origin_new(Replayer *replayer, Derived *clause)
{
    return (Origin){.clause = clause,
                    .variables = clause->variables,
                    .substitution = NEW_ARRAY(replayer->arena, const Term *, clause->variables)};
}

/* Takes the matcher's substitution, and clears it. */
static Origin origin_matched(Replayer *replayer, Derived *clause)
{
    Search *search = replayer->search;
    const Origin origin = origin_new(replayer, clause);
    for (uint32_t v = 0; v < clause->variables; v++)
        origin.substitution[v] =
            matcher_apply(&search->matcher, search->bank, term_variable(search->bank, v));
    matcher_undo(&search->matcher, 0);
    return origin;
}

static Origin origin_unified(Replayer *replayer, const Inference *inference, uint32_t parent)
{
    Search *search = replayer->search;
    const Origin origin = origin_new(replayer, inference->parents[parent]);
    for (uint32_t v = 0; v < origin.variables; v++)
        origin.substitution[v] =
            unifier_apply(&search->unifier, search->bank, term_variable(search->bank, v),
                          parent_offset(inference, parent));
    return origin;
}

static Origin origin_of_rule(Replayer *replayer, uint32_t index, const Term *term)
{
    const UnitRule *rule = &replayer->search->units.rules.at[index];
    match(&replayer->search->matcher, rule->left, term);
    return origin_matched(replayer, rule->clause);
}

static void path_store(Search *search, const Path *path, const Term *term)
{
    for (*path->slot = term; path->around; path = path->outer)
        *path->outer->slot = term_make(search->bank, path->around->symbol, path->args);
}

static void replay_rewriting(Replayer *replayer, const Path *path, uint32_t date)
{
    Search *search = replayer->search;
    for (;;) {
        const Term *term = *path->slot;
        const Link *link = term_is_variable(term) ? NULL : units_link_at(search, term, date);
        budget_spend(3);
        if (link ? !link->next : !term->arity)
            return;
        if (link && link->rule) {
            const Origin rule = origin_of_rule(replayer, link->rule, term);
            path_store(search, path, link->next);
            advance(replayer, RULE_REWRITING, &rule, 1);
            continue;
        }
        const Term **args = arena_copy(replayer->arena, term->args, term->arity * sizeof *args);
        for (uint32_t i = 0; i < term->arity; i++)
            replay_rewriting(replayer, &(Path){&args[i], term, args, path},
                             link ? link->date : date);
        if (!link && *path->slot == term)
            return;
        if (link && *path->slot != link->next)
            budget_fault("a rewriting step cannot be traced");
    }
}

static void replay_evaluation(Replayer *replayer)
{
    Search *search = replayer->search;
    bool changed = false;
    vec_each (literal, &search->draft) {
        const DraftLiteral before = *literal;
        literal->left = signature_evaluate(&search->signature, before.left);
        literal->right = before.right ? signature_evaluate(&search->signature, before.right) : NULL;
        changed |= literal->left != before.left || literal->right != before.right;
    }
    if (changed)
        advance(replayer, RULE_EVALUATION, NULL, 0);
}

static Origin names_differ(Replayer *replayer, const Term *equation)
{
    Move move = {.rule = RULE_UNIQUE_NAMES};
    vec_push(replayer->arena, &move.literals, (Literal){equation, false});
    return move_add(replayer, move);
}

/* The rule by which a literal is false. For resolution, `unit` is set to the other parent. */
static Rule deletion_rule(Replayer *replayer, DraftLiteral literal, Origin *unit)
{
    Search *search = replayer->search;
    const Term *atom = kept_atom(search, literal);
    if (literal.left == literal.right)
        return RULE_EQUALITY_RESOLUTION;
    if (number_decide(search->bank, atom) != TRUTH_UNKNOWN)
        return RULE_EVALUATION;
    if (literal.right && term_is_rigid(&search->signature, literal.left) &&
        term_is_rigid(&search->signature, literal.right)) {
        *unit = names_differ(replayer, draft_atom(search, literal));
        return RULE_RESOLUTION;
    }
    const Link *link = units_link_at(search, atom, replayer->replay.clause->date);
    if (!link)
        budget_fault("the deletion of a literal cannot be traced");
    *unit = origin_of_rule(replayer, link->rule, atom);
    return RULE_RESOLUTION;
}

static bool has_atom(const Derived *clause, const Term *atom)
{
    budget_spend(1 + clause->count / 16);
    for (uint32_t i = 0; i < clause->count; i++)
        if (clause->literals[i].atom == atom)
            return true;
    return false;
}

/* A step for each literal of a long clause would make the proof quadratic. */
static void replay_deletions_at_once(Replayer *replayer)
{
    Search *search = replayer->search;
    VEC(Origin) units = {0};
    size_t kept = 0;
    vec_each (literal, &search->draft) {
        Origin unit;
        if (!has_atom(replayer->replay.clause, kept_atom(search, *literal)) &&
            deletion_rule(replayer, *literal, &unit) == RULE_RESOLUTION)
            vec_push(replayer->arena, &units, unit);
        else
            search->draft.at[kept++] = *literal;
    }
    search->draft.count = kept;
    if (units.count)
        advance(replayer, RULE_RESOLUTION, units.at, units.count);
}

static void replay_simplification(Replayer *replayer)
{
    Search *search = replayer->search;
    const Derived *clause = replayer->replay.clause;
    if (search->signature.has_arithmetic)
        replay_evaluation(replayer);
    drop_repeats(search);
    vec_each (literal, &search->draft) {
        replay_rewriting(replayer, &(Path){.slot = &literal->left}, clause->date);
        if (literal->right)
            replay_rewriting(replayer, &(Path){.slot = &literal->right}, clause->date);
    }
    drop_repeats(search);
    if (search->draft.count > LONG_DRAFT)
        replay_deletions_at_once(replayer);
    for (size_t i = 0; i < search->draft.count;) {
        const DraftLiteral literal = search->draft.at[i];
        if (has_atom(clause, kept_atom(search, literal))) {
            i++;
            continue;
        }
        for (size_t later = i + 1; later < search->draft.count; later++)
            search->draft.at[later - 1] = search->draft.at[later];
        search->draft.count--;
        Origin unit;
        const Rule rule = deletion_rule(replayer, literal, &unit);
        advance(replayer, rule, &unit, rule == RULE_RESOLUTION);
    }
}

static void replay_inference(Replayer *replayer, const Inference *inference)
{
    static const Rule rules[] = {
        [BY_RESOLUTION] = RULE_RESOLUTION,
        [BY_SUPERPOSITION] = RULE_SUPERPOSITION,
        [BY_FACTORING] = RULE_FACTORING,
        [BY_EQUALITY_RESOLUTION] = RULE_EQUALITY_RESOLUTION,
        [BY_EQUALITY_FACTORING] = RULE_EQUALITY_FACTORING,
    };
    Search *search = replayer->search;
    conclude_unify(search, inference);
    conclude_draft(search, inference);
    replayer->replay.result = (Origin){.clause = inference->parents[0]};
    if (inference->kind == BY_CUTTING) {
        uint32_t cut;
        redundancy_compare(search, inference->parents[1], inference->parents[0], &cut);
        const Origin general = origin_matched(replayer, inference->parents[1]);
        advance(replayer, RULE_RESOLUTION, &general, 1);
    } else if (inference->kind != BY_SIMPLIFYING) {
        replayer->replay.result = origin_unified(replayer, inference, 0);
        const Origin second =
            inference->parents[1] ? origin_unified(replayer, inference, 1) : (Origin){0};
        advance(replayer, rules[inference->kind], &second, second.clause != NULL);
    }
    unifier_undo(&search->unifier, 0);
}

/* The naming of a part, renamed to the variables that it has in the clause being split. */
static Origin origin_of_part(Replayer *replayer, const Derived *clause, Assumption part)
{
    Search *search = replayer->search;
    const Origin origin = origin_new(replayer, search->part_names.at[part / 2]);
    for (uint32_t v = 0; v < clause->variables; v++) {
        const Term *variable = term_variable(search->bank, v);
        const Term *renamed = unifier_apply(&search->unifier, search->bank, variable, 0);
        if (variable_index(renamed) < origin.variables)
            origin.substitution[variable_index(renamed)] = variable;
    }
    return origin;
}

/* Puts each part's name in the place of its literals, one part at a time. */
static void replay_splitting(Replayer *replayer, Derived *clause)
{
    Search *search = replayer->search;
    conclude_draft(search, &(Inference){.kind = BY_SIMPLIFYING, .parents = {clause}});
    split_groups(search, clause);
    replayer->replay.result = (Origin){.clause = clause};
    replayer->conditions = clause->conditions;
    for (uint32_t group = 0; group < clause->count; group++) {
        if (search->groups.at[group] != group)
            continue;
        const Assumption part = split_name(search, clause, group, false);
        const Origin naming = origin_of_part(replayer, clause, part);
        const Literal name = denial_of(search, part ^ 1);
        for (uint32_t i = group; i < clause->count; i++)
            if (search->groups.at[i] == group)
                search->draft.at[i] = (DraftLiteral){name.atom, NULL, name.positive};
        advance(replayer, name.positive ? RULE_SPLITTING : RULE_RESOLUTION, &naming, 1);
    }
}

/* The one move of a clause that is not simplified: its conditions, and then its literals. */
static Origin replay_at_once(Replayer *replayer, Rule rule, Derived *const *parents, size_t count)
{
    const Derived *clause = replayer->replay.clause;
    Move move = {.rule = rule, .input = clause->inference.literals[0]};
    add_denials(replayer, &move, clause->conditions);
    for (uint32_t i = 0; i < clause->count; i++)
        vec_push(replayer->arena, &move.literals, clause->literals[i]);
    for (size_t i = 0; i < count; i++)
        vec_push(replayer->arena, &move.origins, (Origin){.clause = parents[i]});
    return move_add(replayer, move);
}

/* A copy is not simplified, even where it has arithmetic left to evaluate. */
static bool is_copy(Derived *clause)
{
    const Literals literals = {clause->literals, clause->count, clause->count};
    return clause->inference.kind == BY_SIMPLIFYING &&
           derived_has_literals(clause->inference.parents[0], &literals);
}

static Origin replay_result(Replayer *replayer, const Inference *inference)
{
    switch (inference->kind) {
    case BY_INPUT:
        return replay_at_once(replayer, RULE_INPUT, NULL, 0);
    case BY_UNIQUE_NAMES:
        return replay_at_once(replayer, RULE_UNIQUE_NAMES, NULL, 0);
    case BY_ABBREVIATING:
        return replay_at_once(replayer, RULE_REFLEXIVITY, NULL, 0);
    case BY_NAMING:
        return replay_at_once(replayer, RULE_NAMING, NULL, 0);
    case BY_ASSUMING: {
        Derived *const *naming = &replayer->search->part_names.at[inference->literals[0] / 2];
        return inference->literals[0] % 2 ? replay_at_once(replayer, RULE_SPLITTING, naming, 1)
                                          : (Origin){.clause = *naming};
    }
    case BY_LEARNING:
        return inference->chain->count > 1
                   ? replay_at_once(replayer, RULE_RESOLUTION, inference->chain->at,
                                    inference->chain->count)
                   : (Origin){.clause = inference->chain->at[0]};
    case BY_SPLITTING:
        replay_splitting(replayer, inference->parents[0]);
        return replayer->replay.result;
    default:
        replay_inference(replayer, inference);
        if (!is_copy(replayer->replay.clause))
            replay_simplification(replayer);
        return replayer->replay.result;
    }
}

Replay replay_clause(Arena *arena, Search *search, Derived *clause)
{
    Replayer replayer = {arena, search, {.clause = clause}, clause->conditions};
    replayer.replay.result = replay_result(&replayer, &clause->inference);
    return replayer.replay;
}
