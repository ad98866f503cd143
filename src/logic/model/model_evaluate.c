/* A quantifier is a search for a witness or a counterexample. What that must make true or false
 * is broken into goals, and an atom that must hold offers its tuples as the only candidates. */
#include "logic/clausify/unused.h"
#include "logic/model/denotation.h"
#include "logic/model/node.h"

/* Below this many elements, trying each is cheaper than a split into cases. */
enum { SPLIT_FROM_ELEMENTS = 8, SPLITS_AT_MOST = 6 };

typedef struct {
    const Node *node;
    bool wanted;
} Goal;

typedef struct {
    Valuation valuation;
    Indexes scope; /* Each variable's slot, while compiling. */
    VEC(Goal) goals;
    unsigned splits;
} Evaluator;

/* The rows that may make an atom true: `entries` of a column, or else the first `count`. */
typedef struct {
    const Node *node;
    const Extension *extension;
    const uint64_t *entries;
    size_t count;
} Guard;

static Truth evaluate(Evaluator *evaluator, const Node *node);
static Truth search(Evaluator *evaluator, size_t first);

static Truth negate_unless(bool keep, Truth truth)
{
    return keep || truth == TRUTH_UNKNOWN ? truth : (Truth)(truth == TRUTH_FALSE);
}

static Truth both(Truth left, Truth right)
{
    return left == TRUTH_FALSE || right == TRUTH_FALSE ? TRUTH_FALSE : MAX(left, right);
}

static Truth either(Truth left, Truth right)
{
    return left == TRUTH_TRUE || right == TRUTH_TRUE ? TRUTH_TRUE : MAX(left, right);
}

static size_t count_unbound(const Evaluator *evaluator, const Node *node)
{
    size_t count = 0;
    vec_each (slot, &node->free)
        count += evaluator->valuation.bound.at[*slot] == ELEMENT_NONE;
    return count;
}

/* What part `index` must be, where it helps a junction, implication or negation to be `wanted`. */
static Goal part_goal(Goal goal, uint32_t index)
{
    const bool same =
        formula_part_polarity(goal.node->formula, index, POLARITY_POSITIVE) == POLARITY_POSITIVE;
    return (Goal){&goal.node->parts[index], goal.wanted == same};
}

static bool needs_every_part(Goal goal)
{
    switch (goal.node->formula->kind) {
    case FORMULA_NOT:
        return true;
    case FORMULA_AND:
    case FORMULA_EXISTS:
        return goal.wanted;
    case FORMULA_OR:
    case FORMULA_IMPLIES:
    case FORMULA_FORALL:
        return !goal.wanted;
    default:
        return false;
    }
}

/* Pushes the parts of the goal that have unbound variables, and returns whether the rest is met. */
static Truth push_goal(Evaluator *evaluator, Goal goal)
{
    budget_spend(1);
    if (count_unbound(evaluator, goal.node) == 0)
        return negate_unless(goal.wanted, evaluate(evaluator, goal.node));
    if (!needs_every_part(goal) || goal.node->known) {
        vec_push(evaluator->valuation.arena, &evaluator->goals, goal);
        return TRUTH_TRUE;
    }
    Truth met = TRUTH_TRUE;
    for (uint32_t i = 0; i < goal.node->formula->count && met != TRUTH_FALSE; i++)
        met = both(met, push_goal(evaluator, part_goal(goal, i)));
    return met;
}

/* Searches for the goals from `first` on, without the one at `skipped`, and for those in `more`. */
static Truth descend(Evaluator *evaluator, size_t first, size_t skipped, const Goal *more,
                     size_t count)
{
    const size_t end = evaluator->goals.count;
    Truth met = TRUTH_TRUE;
    for (size_t i = first; i < end && met != TRUTH_FALSE; i++)
        if (i != skipped)
            met = both(met, push_goal(evaluator, evaluator->goals.at[i]));
    for (size_t i = 0; i < count && met != TRUTH_FALSE; i++)
        met = both(met, push_goal(evaluator, more[i]));
    if (met != TRUTH_FALSE && evaluator->goals.count > end)
        met = both(met, search(evaluator, end));
    evaluator->goals.count = end;
    return met;
}

static Truth try_element(Evaluator *evaluator, size_t first, uint32_t slot, Element element)
{
    evaluator->valuation.bound.at[slot] = element;
    const Truth met = descend(evaluator, first, SIZE_MAX, NULL, 0);
    evaluator->valuation.bound.at[slot] = ELEMENT_NONE;
    return met;
}

static bool is_bound(const Evaluator *evaluator, const Node *node, const Term *term)
{
    if (term_is_variable(term))
        return evaluator->valuation.bound.at[node->slots[variable_index(term)]] != ELEMENT_NONE;
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        if (!is_bound(evaluator, node, term->args[i]))
            return false;
    return true;
}

static bool is_open_variable(const Evaluator *evaluator, const Node *node, const Term *term)
{
    return term_is_variable(term) && !is_bound(evaluator, node, term);
}

static Element element_if_bound(Evaluator *evaluator, const Node *node, const Term *term)
{
    evaluator->valuation.slots = node->slots;
    return is_bound(evaluator, node, term) ? valuation_element(&evaluator->valuation, term)
                                           : ELEMENT_NONE;
}

static size_t first_entry(const uint64_t *column, size_t count, uint64_t element)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (column[middle] >> 32 < element)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Its extension is NULL if the atom cannot bind a variable. */
static Guard guard_of(Evaluator *evaluator, const Node *node)
{
    const Term *atom = node->formula->term;
    const Extension *extension = map_pointer(&evaluator->valuation.model->extensions, atom->symbol);
    Guard guard = {node, NULL, NULL, extension ? extension->count : 0};
    for (uint32_t i = 0; extension && !extension->otherwise && i < atom->arity; i++) {
        if (is_open_variable(evaluator, node, atom->args[i]))
            guard.extension = extension;
        const Element element = element_if_bound(evaluator, node, atom->args[i]);
        if (element == ELEMENT_NONE || guard.count == 0)
            continue;
        const uint64_t *column = extension->columns[i];
        const size_t from = first_entry(column, extension->count, element);
        const size_t to = first_entry(column, extension->count, element + 1);
        if (to - from < guard.count) {
            guard.entries = column + from;
            guard.count = to - from;
        }
    }
    return guard;
}

/* Binds the guard's variables from `position` on as the row has them. The guard stays a goal, so
 * a row that does not fit its other arguments fails when the atom is evaluated. */
static Truth try_row(Evaluator *evaluator, size_t first, const Node *node, const Element *row,
                     uint32_t position)
{
    const Term *atom = node->formula->term;
    while (position < atom->arity && !is_open_variable(evaluator, node, atom->args[position]))
        position++;
    if (position == atom->arity)
        return descend(evaluator, first, SIZE_MAX, NULL, 0);
    const uint32_t slot = node->slots[variable_index(atom->args[position])];
    evaluator->valuation.bound.at[slot] = row[position];
    const Truth met = try_row(evaluator, first, node, row, position + 1);
    evaluator->valuation.bound.at[slot] = ELEMENT_NONE;
    return met;
}

static Truth search_rows(Evaluator *evaluator, size_t first, Guard guard)
{
    Truth met = TRUTH_FALSE;
    for (size_t i = 0; i < guard.count && met != TRUTH_TRUE; i++) {
        const uint32_t row = guard.entries ? (uint32_t)guard.entries[i] : i;
        met = either(met,
                     try_row(evaluator, first, guard.node, extension_row(guard.extension, row), 0));
    }
    return met;
}

static Truth search_cases(Evaluator *evaluator, size_t first, size_t at)
{
    const Goal goal = evaluator->goals.at[at];
    const FormulaKind kind = goal.node->formula->kind;
    Truth met = TRUTH_FALSE;
    evaluator->splits++;
    for (uint32_t i = 0; i < goal.node->formula->count && met != TRUTH_TRUE; i++) {
        if (kind == FORMULA_IFF || kind == FORMULA_XOR) {
            const bool agree = goal.wanted == (kind == FORMULA_IFF);
            const Goal sides[] = {{&goal.node->parts[0], i == 0},
                                  {&goal.node->parts[1], (i == 0) == agree}};
            met = either(met, descend(evaluator, first, at, sides, 2));
        } else {
            met = either(met, descend(evaluator, first, at, (Goal[]){part_goal(goal, i)}, 1));
        }
    }
    evaluator->splits--;
    return met;
}

static Truth search_elements(Evaluator *evaluator, size_t first, const Node *node)
{
    const uint32_t *slot = node->free.at;
    while (evaluator->valuation.bound.at[*slot] != ELEMENT_NONE)
        slot++;
    Truth met = TRUTH_FALSE;
    for (Element e = 0; e < evaluator->valuation.model->elements.count && met != TRUTH_TRUE; e++)
        met = either(met, try_element(evaluator, first, *slot, e));
    return met;
}

/* For an equation between an unbound variable and a settled term: the slot and its element. */
static Element solve_equation(Evaluator *evaluator, const Node *node, uint32_t *slot)
{
    const Term *atom = node->formula->term;
    for (uint32_t side = 0; side < 2 && atom->symbol == SYMBOL_EQUAL; side++) {
        if (is_open_variable(evaluator, node, atom->args[side])) {
            *slot = node->slots[variable_index(atom->args[side])];
            return element_if_bound(evaluator, node, atom->args[1 - side]);
        }
    }
    return ELEMENT_NONE;
}

/* Whether some values of the unbound variables meet the goals from `first` on. */
static Truth search(Evaluator *evaluator, size_t first)
{
    Guard best = {0};
    size_t cases = SIZE_MAX;
    const Node *nearest = evaluator->goals.at[first].node;
    for (size_t i = first; i < evaluator->goals.count; i++) {
        const Goal goal = evaluator->goals.at[i];
        const Formula *formula = goal.node->formula;
        if (formula->kind == FORMULA_ATOM && goal.wanted) {
            uint32_t slot;
            const Element element = solve_equation(evaluator, goal.node, &slot);
            if (element != ELEMENT_NONE)
                return try_element(evaluator, first, slot, element);
            const Guard guard = guard_of(evaluator, goal.node);
            if (guard.extension && (!best.extension || guard.count < best.count))
                best = guard;
        }
        if (formula->count > 1 && cases == SIZE_MAX)
            cases = i;
        if (count_unbound(evaluator, goal.node) < count_unbound(evaluator, nearest))
            nearest = goal.node;
    }
    if (best.extension)
        return search_rows(evaluator, first, best);
    if (cases != SIZE_MAX && evaluator->splits < SPLITS_AT_MOST &&
        evaluator->valuation.model->elements.count >= SPLIT_FROM_ELEMENTS)
        return search_cases(evaluator, first, cases);
    return search_elements(evaluator, first, nearest);
}

static Truth evaluate_afresh(Evaluator *evaluator, const Node *node)
{
    const Formula *formula = node->formula;
    switch (formula->kind) {
    case FORMULA_TRUE:
        return TRUTH_TRUE;
    case FORMULA_FALSE:
        return TRUTH_FALSE;
    case FORMULA_ATOM:
        evaluator->valuation.slots = node->slots;
        return valuation_atom(&evaluator->valuation, formula->term);
    case FORMULA_IFF:
    case FORMULA_XOR: {
        const Truth left = evaluate(evaluator, &node->parts[0]);
        if (left == TRUTH_UNKNOWN)
            return left;
        return negate_unless((left == TRUTH_TRUE) == (formula->kind == FORMULA_IFF),
                             evaluate(evaluator, &node->parts[1]));
    }
    case FORMULA_FORALL:
    case FORMULA_EXISTS: {
        const Goal body = {node->parts, formula->kind == FORMULA_EXISTS};
        return negate_unless(body.wanted, descend(evaluator, SIZE_MAX, SIZE_MAX, &body, 1));
    }
    default: {
        const Goal goal = {node, needs_every_part((Goal){node, true})};
        Truth met = TRUTH_TRUE;
        for (uint32_t i = 0; i < formula->count && met != TRUTH_FALSE; i++, budget_spend(1)) {
            const Goal part = part_goal(goal, i);
            met = both(met, negate_unless(part.wanted, evaluate(evaluator, part.node)));
        }
        return negate_unless(goal.wanted, met);
    }
    }
}

static Truth evaluate(Evaluator *evaluator, const Node *node)
{
    if (!node->known)
        return evaluate_afresh(evaluator, node);
    uint64_t values = 0;
    vec_each (slot, &node->free)
        values = values << 32 | evaluator->valuation.bound.at[*slot];
    const uint64_t *known = map_find(node->known, values);
    if (known)
        return (Truth)*known;
    const Truth truth = evaluate_afresh(evaluator, node);
    *map_at(evaluator->valuation.arena, node->known, values) = truth;
    return truth;
}

static Truth evaluate_sentence(Evaluator *evaluator, const Formula *sentence)
{
    Node root;
    evaluator->valuation.bound.count = evaluator->scope.count = 0;
    node_compile(&evaluator->valuation, &evaluator->scope, sentence, &root);
    return evaluate(evaluator, &root);
}

/* Whether a definition holds where its opening ∀s have the values that are bound. */
static bool is_met(Evaluator *evaluator, const Node *node)
{
    for (; node->formula->kind != FORMULA_IFF; node = &node->parts[node->formula->count - 1])
        if (node->formula->kind == FORMULA_IMPLIES &&
            evaluate(evaluator, node->parts) != TRUTH_TRUE)
            return true;
    return evaluate(evaluator, node) == TRUTH_TRUE;
}

void model_define(Arena *scratch, Model *model, const Formula *definition)
{
    const Term *head = defined_atom(definition);
    assert(head && !model->gaps.count);
    Arena *arena = arena_new(scratch);
    Evaluator evaluator = {.valuation = {.arena = arena, .model = model}};
    Node root;
    node_compile(&evaluator.valuation, &evaluator.scope, definition, &root);
    const Node *own = &root;
    while (own->formula->kind != FORMULA_IFF)
        own = &own->parts[own->formula->count - 1];
    own = &own->parts[own->parts[0].formula->kind != FORMULA_ATOM ||
                      own->parts[0].formula->term != head];

    Extension *old = model_interpret(model, head->symbol);
    Extension mended = {head->symbol, .arity = head->arity, .width = head->arity};
    Element *tuple = NEW_ARRAY(arena, Element, head->arity + 1);
    while (!tuple[head->arity]) {
        for (uint32_t i = 0; i < head->arity; i++)
            evaluator.valuation.bound.at[own->slots[variable_index(head->args[i])]] = tuple[i];
        if ((extension_at(old, tuple) != 0) == is_met(&evaluator, &root))
            model_add_row(model, &mended, tuple);
        for (uint32_t i = 0; ++tuple[i] == model->elements.count && i < head->arity; i++)
            tuple[i] = 0;
    }
    *old = mended;
    model_finish_extension(model, old);
    arena_free(arena);
}

/* NULL unless the world is sorted. */
static Interpreter *interpreter_for(Arena *arena, const Model *model, const Problem *problem)
{
    if (!model->sorted)
        return NULL;
    Sorts *sorts = model_sorts(arena, model);
    if (problem != model->problem)
        sorts_add_problem(sorts, problem);
    return interpreter_new(arena, bank_fork(arena, model->bank), model, sorts);
}

/* Quantifiers may join sorts, and then the world must be a model still. */
Truth model_evaluate(Arena *scratch, const Model *model, const Formula *sentence)
{
    Arena *arena = arena_new(scratch);
    Problem problem = {0};
    if (model->sorted && formula_variables(sentence))
        vec_push(arena, &problem.premises, (Premise){.formula = sentence});
    Interpreter *interpreter = interpreter_for(arena, model, &problem);
    Evaluator evaluator = {.valuation = {.arena = arena, .model = model}};
    Truth truth = interpreter ? interpreter_evaluate(interpreter, sentence)
                              : evaluate_sentence(&evaluator, sentence);
    for (size_t i = 0; problem.premises.count && i < model->problem->premises.count; i++)
        if (interpreter_evaluate(interpreter, model->problem->premises.at[i].formula) != TRUTH_TRUE)
            truth = TRUTH_UNKNOWN;
    arena_free(arena);
    return truth;
}

static bool names_are_unique(Arena *arena, const Model *model)
{
    bool *taken = NEW_ARRAY(arena, bool, model->elements.count);
    vec_each (name, &model->names.entries) {
        const SymbolInfo *info = symbol_info(model->bank, name->key);
        if (info->introduced || info->value)
            continue;
        if (taken[name->value] || model->elements.at[name->value].kind != EXTENT_OBJECT)
            return false;
        taken[name->value] = true;
    }
    return true;
}

Truth model_satisfies(Arena *scratch, const Model *model, const Problem *problem)
{
    Arena *arena = arena_new(scratch);
    Evaluator evaluator = {.valuation = {.arena = arena, .model = model}};
    Truth truth = !problem->unique_names || names_are_unique(arena, model);
    Interpreter *interpreter = interpreter_for(arena, model, problem);
    for (size_t i = 0; i < problem->premises.count && truth != TRUTH_FALSE; i++) {
        const Formula *sentence = problem->premises.at[i].formula;
        truth = both(truth, interpreter ? interpreter_evaluate(interpreter, sentence)
                                        : evaluate_sentence(&evaluator, sentence));
    }
    arena_free(arena);
    return truth;
}
