#include "support/worlds.h"

Vocabulary vocabulary_new(Arena *arena, Bank *bank, uint64_t seed)
{
    return (Vocabulary){.arena = arena,
                        .bank = bank,
                        .seed = seed,
                        .p = symbol_intern(bank, KIND_PREDICATE, "P", 1, 1),
                        .q = symbol_intern(bank, KIND_PREDICATE, "Q", 1, 1),
                        .r = symbol_intern(bank, KIND_PREDICATE, "R", 1, 2),
                        .f = symbol_intern(bank, KIND_FUNCTION, "F", 1, 1),
                        .constants = {term_constant(bank, "A", 1), term_constant(bank, "B", 1),
                                      term_constant(bank, "C", 1)},
                        .constant_count = 3};
}

static uint32_t choose(Vocabulary *vocabulary, uint32_t bound)
{
    return random_below(&vocabulary->seed, bound);
}

static const Term *random_term(Vocabulary *vocabulary, uint32_t variables)
{
    Bank *bank = vocabulary->bank;
    if (vocabulary->functions && choose(vocabulary, 5) == 0)
        return term_unary(bank, vocabulary->f, random_term(vocabulary, variables));
    if (vocabulary->numbers && vocabulary->functions && choose(vocabulary, 16) == 0) {
        const Term *left = random_term(vocabulary, variables);
        return term_binary(bank, SYMBOL_PLUS, left, number_from_long(bank, choose(vocabulary, 2)));
    }
    if (vocabulary->numbers && choose(vocabulary, 5) == 0)
        return number_from_long(bank, choose(vocabulary, 3));
    if (variables && choose(vocabulary, 4))
        return term_variable(bank, choose(vocabulary, variables));
    return vocabulary->constants[choose(vocabulary, vocabulary->constant_count)];
}

const Term *vocabulary_atom(Vocabulary *vocabulary, uint32_t variables)
{
    const Symbol symbols[] = {vocabulary->p, vocabulary->q, vocabulary->r,        vocabulary->r,
                              SYMBOL_EQUAL,  SYMBOL_LESS,   SYMBOL_GREATER_EQUAL, SYMBOL_IS_NUMBER};
    const Symbol symbol = symbols[choose(vocabulary, vocabulary->numbers ? 8 : 5)];
    const Term *args[2];
    for (size_t i = 0; i < COUNT(args); i++)
        args[i] = random_term(vocabulary, variables);
    return term_make(vocabulary->bank, symbol, args);
}

const Formula *vocabulary_sentence(Vocabulary *vocabulary, uint32_t variables, uint32_t depth)
{
    static const FormulaKind kinds[] = {
        FORMULA_FORALL, FORMULA_FORALL, FORMULA_FORALL,  FORMULA_EXISTS,  FORMULA_NOT, FORMULA_AND,
        FORMULA_OR,     FORMULA_OR,     FORMULA_IMPLIES, FORMULA_IMPLIES, FORMULA_IFF, FORMULA_XOR};
    Arena *arena = vocabulary->arena;
    if (depth == 0) {
        const Term *atom = vocabulary_atom(vocabulary, variables);
        return formula_literal(arena, (Literal){atom, choose(vocabulary, 3) > 0});
    }
    const FormulaKind kind = kinds[choose(vocabulary, COUNT(kinds))];
    if (kind == FORMULA_FORALL || kind == FORMULA_EXISTS)
        return formula_quantify(arena, kind, term_variable(vocabulary->bank, variables), NULL,
                                vocabulary_sentence(vocabulary, variables + 1, depth - 1));
    const Formula *left = vocabulary_sentence(vocabulary, variables, depth - 1);
    if (kind == FORMULA_NOT)
        return formula_not(arena, left);
    return formula_binary(arena, kind, left,
                          vocabulary_sentence(vocabulary, variables, choose(vocabulary, depth)));
}

const Model *vocabulary_world(Arena *arena, const Vocabulary *vocabulary, uint32_t size,
                              DigitSource *next, uint64_t *state)
{
    Model *model = model_new(arena, vocabulary->bank, NULL);
    Extension *p = model_interpret(model, vocabulary->p),
              *q = model_interpret(model, vocabulary->q);
    Extension *r = model_interpret(model, vocabulary->r),
              *f = model_interpret(model, vocabulary->f);
    for (Element a = 0; a < size; a++) {
        model_add_element(model, (Extent){0});
        if (next(state, 2))
            model_add_row(model, p, &a);
        if (next(state, 2))
            model_add_row(model, q, &a);
        for (Element b = 0; b < size; b++)
            if (next(state, MAX(2, size / 2)) == 1)
                model_add_row(model, r, (Element[]){a, b});
        if (vocabulary->functions)
            model_add_row(model, f, (Element[]){a, next(state, size)});
    }
    for (uint32_t i = 0; i < vocabulary->constant_count; i++)
        model_name(model, vocabulary->constants[i]->symbol, next(state, size));
    model_finish(model);
    return model;
}

typedef struct {
    Element element;
    double number;
} Thing;

typedef struct {
    const Model *model;
    VEC(Thing) things;
    Thing bound[16];
} Plain;

static double bound_or(const Model *model, const Term *bound, double otherwise)
{
    return bound ? mpq_get_d(number_value(model->bank, bound)) : otherwise;
}

static Thing thing_at(const Model *model, Element element)
{
    return (Thing){element, bound_or(model, model->elements.at[element].low, 0)};
}

static Thing thing_of_number(const Model *model, double number)
{
    Thing thing = {ELEMENT_NONE, number};
    for (Element element = 0; element < model->elements.count; element++) {
        const Extent extent = model->elements.at[element];
        if (extent.kind == EXTENT_NUMBER && bound_or(model, extent.low, 0) == number)
            return (Thing){element, number};
        if (extent.kind == EXTENT_GAP && bound_or(model, extent.low, number - 1) < number)
            thing.element = element;
    }
    return thing;
}

static Thing plain_value(const Plain *plain, const Term *term)
{
    const Model *model = plain->model;
    if (term_is_variable(term))
        return plain->bound[variable_index(term)];
    if (term->arity == 0)
        return thing_at(model, model_element(model, term->symbol));
    const Thing a = plain_value(plain, term->args[0]);
    const Thing b = term->arity == 2 ? plain_value(plain, term->args[1]) : a;
    if (term->symbol == SYMBOL_PLUS && model->elements.at[a.element].kind != EXTENT_OBJECT)
        return thing_of_number(model, a.number + b.number);
    return thing_at(model, extension_at(map_pointer(&model->extensions, term->symbol),
                                        (Element[]){a.element, b.element}));
}

static bool plain_atom(const Plain *plain, const Term *atom)
{
    const Thing a = plain_value(plain, atom->args[0]);
    const Thing b = plain_value(plain, atom->args[atom->arity - 1]);
    switch (atom->symbol) {
    case SYMBOL_EQUAL:
        return a.element == b.element && a.number == b.number;
    case SYMBOL_LESS:
        return a.number < b.number;
    case SYMBOL_GREATER_EQUAL:
        return a.number >= b.number;
    case SYMBOL_IS_NUMBER:
        return plain->model->elements.at[a.element].kind != EXTENT_OBJECT;
    default:
        return extension_at(map_pointer(&plain->model->extensions, atom->symbol),
                            (Element[]){a.element, b.element});
    }
}

static bool plain_truth(Plain *plain, const Formula *formula)
{
    if (formula->kind == FORMULA_ATOM)
        return plain_atom(plain, formula->term);
    if (formula_is_quantified(formula)) {
        const bool universal = formula->kind == FORMULA_FORALL;
        vec_each (thing, &plain->things) {
            plain->bound[variable_index(formula->term)] = *thing;
            if (plain_truth(plain, formula->parts[0]) != universal)
                return !universal;
        }
        return universal;
    }
    const bool left = plain_truth(plain, formula->parts[0]);
    const bool right = formula->count > 1 && plain_truth(plain, formula->parts[1]);
    const bool truths[] = {[FORMULA_NOT] = !left,         [FORMULA_AND] = left && right,
                           [FORMULA_OR] = left || right,  [FORMULA_IMPLIES] = !left || right,
                           [FORMULA_IFF] = left == right, [FORMULA_XOR] = left != right};
    return truths[formula->kind];
}

bool plainly_true(Arena *arena, const Model *model, const Formula *sentence)
{
    Plain plain = {.model = model};
    for (Element element = 0; element < model->elements.count; element++) {
        const Extent extent = model->elements.at[element];
        const double low = bound_or(model, extent.low, -99),
                     high = bound_or(model, extent.high, 99);
        if (extent.kind != EXTENT_GAP)
            vec_push(arena, &plain.things, thing_at(model, element));
        for (int step = 1; step < 100 && extent.kind == EXTENT_GAP; step += 98)
            vec_push(arena, &plain.things, (Thing){element, low + (high - low) * step / 103});
    }
    const bool truth = plain_truth(&plain, sentence);
    vec_release(arena, &plain.things);
    return truth;
}
