/* One walk down each premise's outline moves negation inward, drops constants, Skolemises and
 * puts defined atoms in place of named parts. What is left is a matrix, to be distributed. */
#include "logic/clausify/clausify.h"

#include "logic/clausify/matrix.h"
#include "logic/clausify/outline.h"

/* One direction of a definition: the defined atom with this sign implies the part with it. */
typedef struct {
    Outline *part;
    bool sign;
} Half;

typedef struct {
    Distributor out;
    Arena *work; /* Lives for one premise. */
    InputClause origin;
    Outliner outliner;
    Terms values;       /* For each variable in scope, by its index in the premise. */
    uint32_t variables; /* In use by the matrix so far. */
    VEC(Half) halves;
    VEC(const Outline *) binders;
} Clausifier;

static Matrix *expand(Clausifier *clausifier, Outline *outline, bool sign);

static Matrix *matrix_new(const Clausifier *clausifier, uint32_t room, bool turns)
{
    budget_spend(4);
    Matrix *matrix = arena_alloc(clausifier->work, sizeof *matrix + room * sizeof *matrix->parts);
    *matrix = (Matrix){.turns = turns};
    return matrix;
}

static const Term **value_of(const Clausifier *clausifier, const Term *variable)
{
    return &clausifier->values.at[variable_index(variable)];
}

static const Term *instantiate(const Clausifier *clausifier, const Term *term)
{
    budget_spend(term_is_ground(term) ? 0 : 3 * (uint64_t)term->size);
    return term_substitute(clausifier->out.bank, term, clausifier->values.at,
                           clausifier->values.count);
}

typedef struct {
    bool *occurs; /* For the variables below `count`. */
    size_t count;
} Occurring;

static bool mark_variables(const Term *term, Polarity polarity, void *context)
{
    const Occurring *occurring = context;
    budget_spend(1);
    if (term_is_variable(term) && variable_index(term) < occurring->count)
        occurring->occurs[variable_index(term)] = true;
    for (uint32_t i = 0; i < term->arity && !term_is_ground(term); i++)
        mark_variables(term->args[i], polarity, context);
    return true;
}

/* Lists the quantifiers of `levels` around a part, outermost last. The deepest levels share a
 * bit, so for them the part itself is searched. */
static void find_binders(Clausifier *clausifier, const Outline *outline, Levels levels)
{
    budget_spend(outline->level);
    Arena *arena = levels & level_bit(LAST_LEVEL) ? arena_new(clausifier->work) : NULL;
    Occurring variables = {.count = arena ? clausifier->values.count : 0};
    if (arena) {
        variables.occurs = NEW_ARRAY(arena, bool, variables.count);
        formula_each_atom(outline->formula, POLARITY_BOTH, mark_variables, &variables);
    }
    clausifier->binders.count = 0;
    for (const Outline *binder = outline->binder; binder; binder = binder->binder)
        if (binder->level < LAST_LEVEL
                ? levels & level_bit(binder->level)
                : arena && variables.occurs[variable_index(binder->formula->term)])
            vec_push(clausifier->out.scratch, &clausifier->binders, binder);
    arena_free(arena);
}

/* Records a new symbol, whose arguments are the variables that have just been numbered. */
static const Introduction *introduce(Clausifier *clausifier, SymbolKind kind,
                                     Introduction introduction)
{
    Distributor *out = &clausifier->out;
    const uint32_t arity = out->variables.count;
    const Symbol symbol =
        symbol_fresh(out->bank, kind, kind == KIND_FUNCTION ? "sk" : "def", arity);
    budget_spend(100 + 5 * (uint64_t)arity);
    const Term **args = NEW_ARRAY(clausifier->work, const Term *, arity);
    for (uint32_t i = 0; i < arity; i++)
        args[i] = term_variable(out->bank, i);
    introduction.head = term_make(out->bank, symbol, args);
    introduction.premise = clausifier->origin.premise;
    vec_push(out->arena, &out->set->introductions, introduction);
    return &vec_last(&out->set->introductions);
}

/* The function takes the variables in the values of what the witness depends on. */
static const Term *skolemise(Clausifier *clausifier, const Outline *quantifier)
{
    Distributor *out = &clausifier->out;
    Introduction skolem = {.formula = quantifier->formula};
    find_binders(clausifier, quantifier, outline_witness_needs(quantifier, &skolem.tied));
    Parameter *parameters = NEW_ARRAY(out->arena, Parameter, clausifier->binders.count);
    matrix_reset_variables(out, clausifier->variables);
    while (clausifier->binders.count) {
        const Formula *binder = vec_pop(&clausifier->binders)->formula;
        const Term *value = *value_of(clausifier, binder->term);
        matrix_number_variables(out, value);
        parameters[skolem.parameter_count++] =
            (Parameter){binder->term, binder->name, matrix_renumber(out, value)};
    }
    skolem.parameters = parameters;
    skolem.names = matrix_variable_names(out, out->names.at);
    const Term *head = introduce(clausifier, KIND_FUNCTION, skolem)->head;
    const Term **args = NEW_ARRAY(clausifier->work, const Term *, head->arity);
    for (uint32_t i = 0; i < head->arity; i++)
        args[i] = term_variable(out->bank, out->variables.at[i]);
    return term_make(out->bank, head->symbol, args);
}

/* A part is defined once, however often it is reached. Skolem constants that are the same each
 * time stay in the definition, so that what is ground stays ground. */
static void define(Clausifier *clausifier, Outline *part)
{
    Distributor *out = &clausifier->out;
    Introduction definition = {.formula = part->formula};
    find_binders(clausifier, part, part->free);
    const uint32_t count = clausifier->binders.count;
    Parameter *parameters = NEW_ARRAY(out->arena, Parameter, count);
    matrix_reset_variables(out, count);
    const char **names = NEW_ARRAY(clausifier->work, const char *, count);
    while (clausifier->binders.count) {
        const Outline *binder = vec_pop(&clausifier->binders);
        const Term *value = *value_of(clausifier, binder->formula->term);
        if (binder->two_sided || !term_is_ground(value)) {
            value = term_variable(out->bank, out->variables.count);
            names[variable_index(value)] = binder->formula->name;
            matrix_number_variables(out, value);
        }
        parameters[definition.parameter_count++] =
            (Parameter){binder->formula->term, binder->formula->name, value};
    }
    definition.parameters = parameters;
    part->definition = out->set->introductions.count;
    definition.names = matrix_variable_names(out, names);
    introduce(clausifier, KIND_PREDICATE, definition);
}

static Matrix *abbreviate(Clausifier *clausifier, Outline *part, bool sign)
{
    if (!part->defined[0] && !part->defined[1])
        define(clausifier, part);
    if (!part->defined[sign])
        vec_push(clausifier->out.scratch, &clausifier->halves, (Half){part, sign});
    part->defined[sign] = true;

    const Introduction *definition = &clausifier->out.set->introductions.at[part->definition];
    const Term **args = NEW_ARRAY(clausifier->work, const Term *, definition->head->arity);
    for (uint32_t i = 0; i < definition->parameter_count; i++) {
        const Parameter *parameter = &definition->parameters[i];
        if (term_is_variable(parameter->value))
            args[variable_index(parameter->value)] = *value_of(clausifier, parameter->variable);
    }
    const Term *atom = term_make(clausifier->out.bank, definition->head->symbol, args);
    Matrix *matrix = matrix_new(clausifier, 0, true);
    matrix->literal = (Literal){atom, sign};
    matrix->turn = (Turn){.abbreviated = true, .term = atom};
    return matrix;
}

static Matrix *expand_quantifier(Clausifier *clausifier, Outline *outline, bool sign)
{
    const Formula *formula = outline->formula;
    Outline *body = outline->parts[0];
    Matrix *matrix = matrix_new(clausifier, 1, true);
    const bool matters = (body->free & level_bit(outline->level)) && !outline_is(body, !sign);
    if (matters && (formula->kind == FORMULA_FORALL) == sign) {
        matrix->turn.term = term_variable(clausifier->out.bank, clausifier->variables++);
        matrix_reset_variables(&clausifier->out, clausifier->variables);
        clausifier->out.names.at[clausifier->variables - 1] = matrix->name = formula->name;
    } else if (matters) {
        matrix->turn.term = skolemise(clausifier, outline);
    }
    *value_of(clausifier, formula->term) = matrix->turn.term;
    matrix->parts[matrix->count++] = expand(clausifier, body, sign);
    return matrix;
}

/* One of the two disjunctions of an equivalence; NULL if it is true. */
static Matrix *expand_direction(Clausifier *clausifier, Outline *outline, bool left, bool sign)
{
    const bool right = outline_right_sign(outline, left, sign);
    if (outline_is(outline->parts[0], left) || outline_is(outline->parts[1], right))
        return NULL;
    Matrix *matrix = matrix_new(clausifier, 2, false);
    matrix->parts[matrix->count++] = expand(clausifier, outline->parts[0], left);
    matrix->parts[matrix->count++] = expand(clausifier, outline->parts[1], right);
    return matrix;
}

/* NULL for a conjunct that is true, or that stands beside one that is false. */
static Matrix *expand_conjunct(Clausifier *clausifier, Outline *outline, uint32_t place, bool sign)
{
    if (outline_is_equivalence(outline))
        return expand_direction(clausifier, outline, place, sign);
    Outline *part = outline->parts[place];
    const bool inner = outline_part_sign(outline, place, sign);
    if (outline_is(part, inner) || outline_is(outline, !sign) != outline_is(part, !inner))
        return NULL;
    return expand(clausifier, part, inner);
}

/* No clause has two conjuncts, so they use the same variables. */
static Matrix *expand_conjunction(Clausifier *clausifier, Outline *outline, bool sign)
{
    Matrix *matrix = matrix_new(clausifier, outline->formula->count, true);
    matrix->conjunction = true;
    const uint32_t before = clausifier->variables;
    uint32_t after = before;
    for (uint32_t i = 0; i < outline->formula->count; i++) {
        clausifier->variables = before;
        Matrix *part = expand_conjunct(clausifier, outline, i, sign);
        after = MAX(after, clausifier->variables);
        if (!part)
            continue;
        part->place = i;
        matrix->parts[matrix->count++] = part;
        if (outline_is(outline, !sign))
            break;
    }
    clausifier->variables = after;
    return matrix;
}

static Matrix *expand_unnamed(Clausifier *clausifier, Outline *outline, bool sign)
{
    const Formula *formula = outline->formula;
    if (formula->kind == FORMULA_NOT)
        return expand(clausifier, outline->parts[0], !sign);
    if (formula_is_quantified(formula))
        return expand_quantifier(clausifier, outline, sign);
    if (formula->count &&
        (outline_is_equivalence(outline) || outline_is_conjunction(outline, sign)))
        return expand_conjunction(clausifier, outline, sign);

    Matrix *matrix = matrix_new(clausifier, formula->count, formula->count > 0);
    if (formula->kind == FORMULA_ATOM)
        matrix->literal = (Literal){instantiate(clausifier, formula->term), sign};
    for (uint32_t i = 0; i < formula->count; i++)
        matrix->parts[matrix->count++] =
            expand(clausifier, outline->parts[i], outline_part_sign(outline, i, sign));
    return matrix;
}

/* The part, with this sign, must not be constantly true. */
static Matrix *expand(Clausifier *clausifier, Outline *outline, bool sign)
{
    return outline->named ? abbreviate(clausifier, outline, sign)
                          : expand_unnamed(clausifier, outline, sign);
}

static void clausify_half(Clausifier *clausifier, Half half)
{
    Distributor *out = &clausifier->out;
    const Introduction definition = out->set->introductions.at[half.part->definition];
    for (uint32_t i = 0; i < definition.parameter_count; i++)
        *value_of(clausifier, definition.parameters[i].variable) = definition.parameters[i].value;
    clausifier->variables = definition.head->arity;
    for (uint32_t i = 0; i < definition.head->arity; i++)
        out->names.at[i] = definition.names[i];
    InputClause origin = clausifier->origin;
    origin.defined = (Literal){definition.head, !half.sign};
    matrix_distribute(out, expand_unnamed(clausifier, half.part, half.sign), origin);
}

static void clausify_outline(Clausifier *clausifier, Outline *outline)
{
    while (clausifier->values.count < clausifier->outliner.levels.count)
        vec_push(clausifier->out.scratch, &clausifier->values, NULL);
    clausifier->variables = clausifier->halves.count = 0;
    if (!outline_is(outline, true))
        matrix_distribute(&clausifier->out, expand(clausifier, outline, true), clausifier->origin);
    for (size_t i = 0; i < clausifier->halves.count; i++)
        clausify_half(clausifier, clausifier->halves.at[i]);
}

static void clausify_premise(Clausifier *clausifier, const Formula *premise)
{
    Literal fact;
    if (formula_as_literal(premise, &fact)) {
        matrix_add_fact(&clausifier->out, fact, clausifier->origin);
        return;
    }
    clausifier->work = arena_new(clausifier->out.scratch);
    clausify_outline(clausifier, outline_new(clausifier->work, &clausifier->outliner, premise));
    arena_free(clausifier->work);
}

static Clausifier clausifier_new(Arena *arena, Bank *bank)
{
    Arena *scratch = arena_new(arena);
    return (Clausifier){
        .out = {.arena = arena, .scratch = scratch, .bank = bank, .set = NEW(arena, ClauseSet)},
        .work = scratch,
        .outliner = {.scratch = scratch}};
}

const ClauseSet *clausify(Arena *arena, Bank *bank, const Problem *problem)
{
    Clausifier clausifier = clausifier_new(arena, bank);
    ClauseSet *set = clausifier.out.set;
    set->problem = problem;
    vec_reserve(arena, &set->clauses, problem->premises.count);
    hash_reserve(clausifier.out.scratch, &clausifier.out.known, problem->premises.count);
    for (size_t i = 0; i < problem->premises.count; i++) {
        const Premise *premise = &problem->premises.at[i];
        clausifier.origin =
            (InputClause){.premise = i, .from_goal = premise->role == PREMISE_NEGATED_GOAL};
        clausify_premise(&clausifier, premise->formula);
    }
    arena_free(clausifier.out.scratch);
    return set;
}

bool clausify_plainly(Arena *arena, Bank *bank, const Formula *sentence, bool tidy,
                      Clauses *clauses)
{
    Clausifier clausifier = clausifier_new(arena, bank);
    clausifier.outliner.never_names = true;
    clausifier.out.keeps_all = !tidy;
    Outline *outline = outline_new(clausifier.work, &clausifier.outliner, sentence);
    const bool fits = outline->clauses[true] <= PLAIN_CLAUSES_LIMIT;
    if (fits)
        clausify_outline(&clausifier, outline);
    vec_each (input, &clausifier.out.set->clauses)
        vec_push(arena, clauses, input->clause);
    arena_free(clausifier.out.scratch);
    return fits;
}

const Introduction *clause_set_introduction(const ClauseSet *set, Symbol symbol)
{
    if (set->introductions.count == 0)
        return NULL;
    const size_t index = symbol - set->introductions.at[0].head->symbol;
    return index < set->introductions.count ? &set->introductions.at[index] : NULL;
}
