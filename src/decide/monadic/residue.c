#include "decide/monadic/residue.h"

#include "eval/object/guard.h"
#include "logic/number.h"

struct Dossier {
    Arena *arena;
    const Theory *theory;
    const Term *goal;
    Map truths; /* By the atom's id. */
    Map values; /* A true binary atom, by its predicate and first argument. */
};

static uint64_t value_key(Symbol predicate, const Term *object)
{
    return (uint64_t)predicate << 32 | object->id;
}

void dossier_add(Dossier *dossier, Literal literal)
{
    const Term *atom = literal.atom;
    *map_at(dossier->arena, &dossier->truths, atom->id) = literal.positive;
    if (literal.positive && atom->arity == 2)
        *map_at(dossier->arena, &dossier->values, value_key(atom->symbol, atom->args[0])) =
            (uintptr_t)atom;
}

Dossier *dossier_new(Arena *arena, const Theory *theory, size_t example)
{
    const Example told = theory_example(arena, theory, example);
    Dossier *dossier = NEW(arena, Dossier);
    *dossier = (Dossier){arena, theory, .goal = told.classification.atom};
    Formulas parts = {0};
    if (told.description)
        formula_flatten(arena, told.description, FORMULA_AND, &parts);
    Literal literal;
    vec_each (part, &parts)
        if (formula_as_literal(*part, &literal))
            dossier_add(dossier, literal);
    return dossier;
}

static const Term *described_value(const Dossier *dossier, Symbol predicate, const Term *object)
{
    return map_pointer(&dossier->values, value_key(predicate, object));
}

const Term *dossier_rival(const Dossier *dossier, const Term *atom)
{
    const Term *told =
        atom->arity == 2 ? described_value(dossier, atom->symbol, atom->args[0]) : NULL;
    return told != atom ? told : NULL;
}

typedef struct {
    Arena *arena;
    const Dossier *dossier;
    bool value;
    const Term **bound;
    uint32_t variables;
    Literals grounds;
} Filling;

static const Formula *settled_by(Filling *filling, Literal ground, bool truth)
{
    vec_push(filling->arena, &filling->grounds, ground);
    return formula_truth(truth);
}

/* The truth of a flag or category, from the value that its attribute has. NULL if unknown. */
static const Formula *fill_by_value(Filling *filling, const Attribute *attribute, const Term *atom)
{
    const Term *told = described_value(filling->dossier, attribute->predicate, atom->args[0]);
    if (told && attribute->flag_value && attribute->flag == atom->symbol)
        return settled_by(filling, (Literal){told, true}, told->args[1] == attribute->flag_value);
    vec_each (category, &attribute->categories) {
        if (!told || category->predicate != atom->symbol)
            continue;
        bool member = false;
        vec_each (value, &category->values)
            member |= *value == told->args[1];
        return settled_by(filling, (Literal){told, true}, member);
    }
    return NULL;
}

/* From each flag and category to its attribute. */
static void *find_owners(Arena *arena, const Theory *theory)
{
    Map *owners = NEW(arena, Map);
    vec_each (statement, &theory->attributes)
        vec_each (category, &(*statement)->attribute->categories)
            *map_at(arena, owners, category->predicate) = (uintptr_t)(*statement)->attribute;
    vec_each (statement, &theory->tables)
        vec_each (column, &(*statement)->table->columns)
            if (column->attribute.flag_value)
                *map_at(arena, owners, column->attribute.flag) = (uintptr_t)&column->attribute;
    return owners;
}

static const Formula *fill_unary(Filling *filling, const Term *atom)
{
    const Attribute *owner =
        map_pointer(theory_derived(filling->dossier->theory, find_owners), atom->symbol);
    const Formula *truth = owner ? fill_by_value(filling, owner, atom) : NULL;
    return truth ? truth : formula_atom(filling->arena, atom);
}

static const Term *instantiate(const Filling *filling, const Term *term)
{
    Bank *bank = filling->dossier->theory->bank;
    return number_evaluate(bank, term_substitute(bank, term, filling->bound, filling->variables));
}

static bool has_value(const Terms *values, const Term *value)
{
    budget_spend(values->count / 8);
    vec_each (listed, values)
        if (*listed == value)
            return true;
    return false;
}

/* Whether both sides are values of an attribute that has been read. */
static bool are_rivals(const Filling *filling, const Term *equation)
{
    vec_each (ground, &filling->grounds) {
        const Attribute *attribute =
            theory_attribute(filling->dossier->theory, ground->atom->symbol);
        if (attribute && has_value(&attribute->values, equation->args[0]) &&
            has_value(&attribute->values, equation->args[1]))
            return true;
    }
    return false;
}

static const Formula *fill_atom(Filling *filling, const Term *pattern)
{
    const Dossier *dossier = filling->dossier;
    Bank *bank = dossier->theory->bank;
    const Term *atom = instantiate(filling, pattern);
    if (atom == dossier->goal)
        return formula_truth(filling->value);
    const uint64_t *told = map_find(&dossier->truths, atom->id);
    if (told)
        return settled_by(filling, (Literal){atom, *told}, *told);
    const Truth computed = number_decide(bank, atom);
    if (computed != TRUTH_UNKNOWN)
        return formula_truth(computed == TRUTH_TRUE);
    if (atom->symbol == SYMBOL_EQUAL &&
        (atom->args[0] == atom->args[1] || are_rivals(filling, atom)))
        return formula_truth(atom->args[0] == atom->args[1]);
    const Term *rival = dossier_rival(dossier, atom);
    if (rival && atom->args[1]->arity == 0 && rival->args[1]->arity == 0 && term_is_ground(atom) &&
        theory_attribute(dossier->theory, atom->symbol))
        return settled_by(filling, (Literal){rival, true}, false);
    return atom->arity == 1 ? fill_unary(filling, atom) : formula_atom(filling->arena, atom);
}

static bool is_constant(const Formula *formula)
{
    return formula->kind == FORMULA_TRUE || formula->kind == FORMULA_FALSE;
}

static const Formula *negate_if(Arena *arena, bool negate, const Formula *formula)
{
    if (!negate)
        return formula;
    if (is_constant(formula))
        return formula_truth(formula->kind == FORMULA_FALSE);
    return formula->kind == FORMULA_NOT ? formula->parts[0] : formula_not(arena, formula);
}

static const Formula *fill(Filling *filling, const Formula *formula);

/* A conjunction, a disjunction or an implication. One decisive part is the whole reason. */
static const Formula *fill_junction(Filling *filling, const Formula *formula)
{
    const bool decisive = formula->kind != FORMULA_AND;
    const size_t start = filling->grounds.count;
    Formulas open = {0};
    for (uint32_t i = 0; i < formula->count; i++) {
        const size_t own = filling->grounds.count;
        const Formula *part = negate_if(filling->arena, formula->kind == FORMULA_IMPLIES && i == 0,
                                        fill(filling, formula->parts[i]));
        if (part == formula_truth(decisive)) {
            for (size_t j = own; j < filling->grounds.count; j++)
                filling->grounds.at[start + j - own] = filling->grounds.at[j];
            filling->grounds.count -= own - start;
            return part;
        }
        if (!is_constant(part))
            vec_push(filling->arena, &open, part);
    }
    return formula_junction(filling->arena, decisive ? FORMULA_OR : FORMULA_AND, open.at,
                            open.count);
}

static const Formula *fill_equivalence(Filling *filling, const Formula *formula)
{
    const Formula *left = fill(filling, formula->parts[0]),
                  *right = fill(filling, formula->parts[1]);
    if (!is_constant(left) && !is_constant(right))
        return formula_binary(filling->arena, formula->kind, left, right);
    const Formula *constant = is_constant(left) ? left : right;
    return negate_if(filling->arena,
                     (constant->kind == FORMULA_TRUE) != (formula->kind == FORMULA_IFF),
                     constant == left ? right : left);
}

/* The one value of the variable that makes a conjunct true, if it is computed or described.
 * `told` receives the description. */
static const Term *value_in(const Filling *filling, const Formula *guard, const Term *variable,
                            const Term **told)
{
    const Term *value = NULL, *atom = guard->term;
    for (uint32_t i = 0; guard->kind == FORMULA_AND && i < guard->count && !value; i++)
        value = value_in(filling, guard->parts[i], variable, told);
    if (guard->kind != FORMULA_ATOM || atom->arity != 2)
        return value;
    const Term *source = instantiate(filling, guard_source(atom, variable));
    if (atom->symbol == SYMBOL_EQUAL && (atom->args[0] == variable || atom->args[1] == variable))
        return term_is_ground(source) ? source : NULL;
    *told = atom->args[1] == variable && theory_attribute(filling->dossier->theory, atom->symbol)
                ? described_value(filling->dossier, atom->symbol, source)
                : NULL;
    return *told ? (*told)->args[1] : NULL;
}

/* In ∃v A(c, v) ∧ … and ∀v A(c, v) ⇒ …, the one value that v can take; or NULL. */
static const Term *guarded_value(const Filling *filling, const Formula *quantified,
                                 const Term **told)
{
    const Formula *guard = quantified;
    while (guard->kind == quantified->kind)
        guard = guard->parts[0];
    if (quantified->kind == FORMULA_FORALL)
        guard = guard->kind == FORMULA_IMPLIES ? guard->parts[0] : NULL;
    return guard ? value_in(filling, guard, quantified->term, told) : NULL;
}

static const Formula *fill_quantified(Filling *filling, const Formula *formula)
{
    const Term **place = &filling->bound[variable_index(formula->term)], *before = *place;
    const Term *told = NULL;
    const Term *value = *place = before ? before : guarded_value(filling, formula, &told);
    const Formula *body = fill(filling, formula->parts[0]);
    *place = before;
    if (told && is_constant(body)) /* A comparison that decides has no grounds of its own. */
        vec_push(filling->arena, &filling->grounds, (Literal){told, true});
    if (value || is_constant(body))
        return body;
    return formula_quantify(filling->arena, formula->kind, formula->term, formula->name, body);
}

static const Formula *fill(Filling *filling, const Formula *formula)
{
    budget_spend(5);
    switch (formula->kind) {
    case FORMULA_TRUE:
    case FORMULA_FALSE:
        return formula_truth(formula->kind == FORMULA_TRUE);
    case FORMULA_ATOM:
        return fill_atom(filling, formula->term);
    case FORMULA_NOT:
        return negate_if(filling->arena, true, fill(filling, formula->parts[0]));
    case FORMULA_IFF:
    case FORMULA_XOR:
        return fill_equivalence(filling, formula);
    case FORMULA_FORALL:
    case FORMULA_EXISTS:
        return fill_quantified(filling, formula);
    default:
        return fill_junction(filling, formula);
    }
}

typedef struct {
    Filling *filling;
    const Formula *sentence;
} Head;

static bool opens_with(const Formula *sentence, const Term *variable)
{
    for (; sentence->kind == FORMULA_FORALL; sentence = sentence->parts[0])
        if (sentence->term == variable)
            return true;
    return false;
}

/* Goes on until an atom becomes the example's by binding the sentence's leading variables. */
static bool bind_head(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    const Head *head = context;
    Filling *filling = head->filling;
    const Term *goal = filling->dossier->goal;
    if (atom->symbol != goal->symbol)
        return true;
    for (uint32_t i = 0; i < filling->variables; i++)
        filling->bound[i] = NULL;
    for (uint32_t i = 0; i < atom->arity; i++)
        if (opens_with(head->sentence, atom->args[i]))
            filling->bound[variable_index(atom->args[i])] = goal->args[i];
    return term_substitute(filling->dossier->theory->bank, atom, filling->bound,
                           filling->variables) != goal;
}

Residue residue_of(Arena *arena, const Dossier *dossier, const Formula *hypothesis, bool value)
{
    const uint32_t variables = formula_variables(hypothesis);
    Filling filling = {arena, dossier, value, NEW_ARRAY(arena, const Term *, variables),
                       .variables = variables};
    Formulas sentences = {0}, open = {0};
    formula_flatten(arena, hypothesis, FORMULA_AND, &sentences);
    vec_each (sentence, &sentences) {
        if (formula_each_atom(*sentence, POLARITY_POSITIVE, bind_head,
                              &(Head){&filling, *sentence}))
            continue;
        const size_t start = filling.grounds.count;
        const Formula *left = fill(&filling, *sentence);
        if (left->kind == FORMULA_FALSE) {
            const size_t count = filling.grounds.count - start;
            return (Residue){left, {count ? filling.grounds.at + start : NULL, count, count}};
        }
        if (left->kind != FORMULA_TRUE)
            vec_push(arena, &open, left);
    }
    return (Residue){formula_junction(arena, FORMULA_AND, open.at, open.count), filling.grounds};
}
