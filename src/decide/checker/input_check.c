#include "decide/checker/input_check.h"

/* How a variable stands to the choice of a witness. A shared one is a parameter. */
typedef enum { SIDE_SHARED = 0, SIDE_INSIDE = 1, SIDE_OUTSIDE = 2, SIDE_BOTH = 3 } Side;

struct InputChecker {
    Arena *arena;
    Bank *bank;
    const ClauseSet *inputs;
    Map plain;       /* Formulas that are known to be free of introduced symbols. */
    Map sound;       /* Introduced symbols whose records have been checked. */
    VEC(Side) sides; /* For the record being checked, by variable. Any further one is outside. */
    /* The clause being checked. */
    const LiteralSet *literals;
    const Turn *turn, *end;
    const Turn *trusted; /* The turns before this one are those of `passed`. */
    Terms values;
    InputClause passed; /* The last clause that followed, with the turns that it took. */
};

InputChecker *input_checker_new(Arena *arena, Bank *bank, const ClauseSet *inputs)
{
    InputChecker *checker = NEW(arena, InputChecker);
    *checker = (InputChecker){.arena = arena, .bank = bank, .inputs = inputs};
    return checker;
}

/* Whether the term has no introduced symbol from `first` on. */
static bool is_older(const InputChecker *checker, const Term *term, Symbol first)
{
    budget_spend(1);
    if (term_is_variable(term))
        return true;
    if (term->symbol >= first && clause_set_introduction(checker->inputs, term->symbol))
        return false;
    for (uint32_t i = 0; i < term->arity; i++)
        if (!is_older(checker, term->args[i], first))
            return false;
    return true;
}

static bool is_plain(InputChecker *checker, const Formula *formula)
{
    if (formula->kind == FORMULA_ATOM)
        return is_older(checker, formula->term, 0);
    if (map_find(&checker->plain, (uintptr_t)formula))
        return true;
    for (uint32_t i = 0; i < formula->count; i++)
        if (!is_plain(checker, formula->parts[i]))
            return false;
    map_add(checker->arena, &checker->plain, (uintptr_t)formula);
    return true;
}

static Side term_sides(const InputChecker *checker, const Term *term)
{
    budget_spend(1);
    if (term_is_variable(term))
        return term->variables > checker->sides.count ? SIDE_OUTSIDE
                                                      : checker->sides.at[variable_index(term)];
    Side sides = SIDE_SHARED;
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        sides |= term_sides(checker, term->args[i]);
    return sides;
}

/* Returns the side that the variable had. */
static Side place_variable(InputChecker *checker, const Term *variable, Side side)
{
    const Side before = term_sides(checker, variable);
    while (checker->sides.count < variable->variables)
        vec_push(checker->arena, &checker->sides, SIDE_OUTSIDE);
    checker->sides.at[variable_index(variable)] = side;
    return before;
}

/* The sides of the formula's free variables. */
static Side formula_sides(InputChecker *checker, const Formula *formula)
{
    if (formula->kind == FORMULA_ATOM)
        return term_sides(checker, formula->term);
    const Term *bound = formula->term;
    const Side before = bound ? place_variable(checker, bound, SIDE_SHARED) : SIDE_SHARED;
    Side sides = SIDE_SHARED;
    for (uint32_t i = 0; i < formula->count; i++)
        sides |= formula_sides(checker, formula->parts[i]);
    if (bound)
        place_variable(checker, bound, before);
    return sides;
}

static bool flips(const Formula *formula, uint32_t part)
{
    return formula->kind == FORMULA_NOT || (formula->kind == FORMULA_IMPLIES && part == 0);
}

/* Whether the formula is a conjunction (or else a disjunction) of members that are each on one
 * side. */
static bool splits(InputChecker *checker, const Formula *formula, bool conjunction)
{
    const FormulaKind kind = formula->kind;
    const bool joins =
        conjunction ? kind == FORMULA_AND : kind == FORMULA_OR || kind == FORMULA_IMPLIES;
    if (!joins && kind != FORMULA_NOT)
        return formula_sides(checker, formula) != SIDE_BOTH;
    for (uint32_t i = 0; i < formula->count; i++)
        if (!splits(checker, formula->parts[i], conjunction != flips(formula, i)))
            return false;
    return true;
}

/* Whether the inside variables matter only through the truth of one formula that has no outside
 * variable, and that counts in one direction. Then the best witness is the same for all values of
 * the outside variables. */
static bool separates(InputChecker *checker, const Formula *formula, uint64_t tied)
{
    if (formula_is_quantified(formula)) {
        const Side before =
            place_variable(checker, formula->term, tied & 1 ? SIDE_INSIDE : SIDE_OUTSIDE);
        const bool separate = separates(checker, formula->parts[0], tied >> 1);
        place_variable(checker, formula->term, before);
        return separate;
    }
    if (formula->count == 0 || formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR)
        return formula_sides(checker, formula) != SIDE_BOTH;
    const Formula *inside = NULL;
    for (uint32_t i = 0; i < formula->count; i++) {
        if (!(formula_sides(checker, formula->parts[i]) & SIDE_INSIDE))
            continue;
        if (inside)
            return splits(checker, formula, formula->kind == FORMULA_AND);
        inside = formula->parts[i];
    }
    return !inside || separates(checker, inside, tied);
}

static bool has_enough_arguments(InputChecker *checker, const Introduction *record, bool skolem)
{
    for (uint32_t i = 0; i < record->parameter_count; i++)
        place_variable(checker, record->parameters[i].variable, SIDE_SHARED);
    const bool enough = formula_sides(checker, record->formula) == SIDE_SHARED ||
                        (skolem && separates(checker, record->formula, record->tied | 1));
    for (uint32_t i = 0; i < record->parameter_count; i++)
        place_variable(checker, record->parameters[i].variable, SIDE_OUTSIDE);
    return enough;
}

/* The sound record of the term's symbol, or NULL. */
static const Introduction *record_of(InputChecker *checker, const Term *term, SymbolKind kind)
{
    const Introduction *record = clause_set_introduction(checker->inputs, term->symbol);
    if (!record || record->head->symbol != term->symbol)
        return NULL;
    const SymbolInfo *info = symbol_info(checker->bank, term->symbol);
    if (info->kind != kind || !info->introduced)
        return NULL;
    if (map_find(&checker->sound, term->symbol))
        return record;
    for (uint32_t i = 0; i < record->parameter_count; i++) {
        const Parameter *parameter = &record->parameters[i];
        if (!term_is_variable(parameter->variable) || parameter->value->variables > term->arity ||
            !is_older(checker, parameter->value, term->symbol))
            return NULL;
    }
    if (!is_plain(checker, record->formula) ||
        !has_enough_arguments(checker, record, kind == KIND_FUNCTION))
        return NULL;
    map_add(checker->arena, &checker->sound, term->symbol);
    return record;
}

/* NULL stands for an object of which nothing is known. */
static const Term **value_of(InputChecker *checker, const Term *variable)
{
    while (checker->values.count < variable->variables)
        vec_push(checker->arena, &checker->values, NULL);
    return &checker->values.at[variable_index(variable)];
}

static const Term *argument_for(InputChecker *checker, const Parameter *parameter, const Term *use)
{
    budget_spend(parameter->value->size);
    return term_substitute(checker->bank, parameter->value, use->args, use->arity);
}

/* Whether `use` is an introduced term or atom that speaks of this formula, with these values. */
static bool stands_for(InputChecker *checker, const Term *use, SymbolKind kind,
                       const Formula *formula)
{
    const Introduction *record = record_of(checker, use, kind);
    if (!record || record->formula != formula)
        return false;
    for (uint32_t i = 0; i < record->parameter_count; i++)
        if (*value_of(checker, record->parameters[i].variable) !=
            argument_for(checker, &record->parameters[i], use))
            return false;
    return true;
}

static bool has_values(InputChecker *checker, const Term *term)
{
    budget_spend(3);
    if (term_is_variable(term))
        return *value_of(checker, term) != NULL;
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        if (!has_values(checker, term->args[i]))
            return false;
    return true;
}

static bool is_refuted(InputChecker *checker, const Formula *formula, bool sign);

static bool quantifier_is_refuted(InputChecker *checker, const Formula *formula, bool sign,
                                  const Term *value)
{
    const bool universal = (formula->kind == FORMULA_FORALL) == sign;
    const bool is_new = checker->turn > checker->trusted;
    if (!universal && value && is_new && !stands_for(checker, value, KIND_FUNCTION, formula))
        return false;
    const Term *before = *value_of(checker, formula->term);
    *value_of(checker, formula->term) = value;
    const bool refuted = is_refuted(checker, formula->parts[0], sign);
    *value_of(checker, formula->term) = before;
    return refuted;
}

static bool connective_is_refuted(InputChecker *checker, const Formula *formula, bool sign,
                                  uint32_t part)
{
    if (formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR) {
        const bool claims_agreement = (formula->kind == FORMULA_IFF) == sign, left = part;
        return is_refuted(checker, formula->parts[0], left) &&
               is_refuted(checker, formula->parts[1], claims_agreement ? !left : left);
    }
    if (sign ? formula->kind == FORMULA_AND : formula->kind != FORMULA_AND)
        return part < formula->count &&
               is_refuted(checker, formula->parts[part], sign != flips(formula, part));
    for (uint32_t i = 0; i < formula->count; i++)
        if (!is_refuted(checker, formula->parts[i], sign != flips(formula, i)))
            return false;
    return true;
}

/* Whether the formula (with `sign` false: its negation) is false where all the literals are. */
static bool is_refuted(InputChecker *checker, const Formula *formula, bool sign)
{
    budget_spend(2);
    if (formula->kind == FORMULA_TRUE || formula->kind == FORMULA_FALSE)
        return sign == (formula->kind == FORMULA_FALSE);
    if (formula->kind == FORMULA_NOT)
        return is_refuted(checker, formula->parts[0], !sign);
    if (formula->kind == FORMULA_ATOM) {
        if (!has_values(checker, formula->term))
            return false;
        const Term *atom = term_substitute(checker->bank, formula->term, checker->values.at,
                                           checker->values.count);
        return literal_set_has(checker->literals, (Literal){atom, sign});
    }
    if (checker->turn == checker->end)
        return false;
    const Turn turn = *checker->turn++;
    if (turn.abbreviated)
        return turn.term && stands_for(checker, turn.term, KIND_PREDICATE, formula) &&
               literal_set_has(checker->literals, (Literal){turn.term, sign});
    return formula_is_quantified(formula)
               ? quantifier_is_refuted(checker, formula, sign, turn.term)
               : connective_is_refuted(checker, formula, sign, turn.part);
}

static bool follows_from_definition(InputChecker *checker, Literal defined)
{
    const Introduction *record = record_of(checker, defined.atom, KIND_PREDICATE);
    if (!record || !literal_set_has(checker->literals, defined))
        return false;
    for (uint32_t i = 0; i < record->parameter_count; i++) {
        const Term *value = argument_for(checker, &record->parameters[i], defined.atom);
        *value_of(checker, record->parameters[i].variable) = value;
    }
    const bool refuted = is_refuted(checker, record->formula, !defined.positive);
    for (uint32_t i = 0; i < record->parameter_count; i++)
        *value_of(checker, record->parameters[i].variable) = NULL;
    return refuted;
}

/* Clauses that start with the same turns meet the same witnesses with the same values, and a long
 * block of quantifiers is too costly to check again for each. */
static uint32_t shared_turns(const InputClause *a, const InputClause *b)
{
    if (a->premise != b->premise || a->defined.atom != b->defined.atom ||
        a->defined.positive != b->defined.positive)
        return 0;
    uint32_t count = 0;
    while (count < MIN(a->turn_count, b->turn_count) &&
           a->turns[count].part == b->turns[count].part &&
           a->turns[count].abbreviated == b->turns[count].abbreviated &&
           a->turns[count].term == b->turns[count].term)
        count++;
    return count;
}

bool input_follows(InputChecker *checker, const InputClause *input, const LiteralSet *literals)
{
    const Premises *premises = &checker->inputs->problem->premises;
    if (input->premise >= premises->count)
        return false;
    checker->literals = literals;
    checker->turn = checker->end = checker->trusted = input->turns;
    if (input->turn_count) {
        checker->end += input->turn_count;
        checker->trusted += shared_turns(input, &checker->passed);
    }
    const Formula *premise = premises->at[input->premise].formula;
    if (input->defined.atom ? !follows_from_definition(checker, input->defined)
                            : !is_plain(checker, premise) || !is_refuted(checker, premise, true))
        return false;
    checker->passed = *input;
    checker->passed.turn_count = checker->turn - input->turns;
    return true;
}
