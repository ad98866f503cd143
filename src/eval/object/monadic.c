#include "eval/object/monadic.h"

#include "logic/number.h"

/* A variable that stands for the subject's value of an attribute. */
typedef struct Binding {
    const Term *variable;
    const Attribute *attribute;
    const struct Binding *outer;
} Binding;

typedef struct {
    Arena *arena;
    Lexicon *lexicon;
    Map *uses;
    const Term *subject;
    const Binding *bindings;
    bool failed;
} Translator;

static bool is_constant(const Term *term)
{
    return term->arity == 0 && !term_is_variable(term);
}

static Wire fail(Translator *translator)
{
    translator->failed = true;
    return WIRE_TRUE;
}

static const Attribute *attribute_behind(const Translator *translator, const Term *variable)
{
    for (const Binding *binding = translator->bindings; binding; binding = binding->outer)
        if (binding->variable == variable)
            return binding->attribute;
    return NULL;
}

static void use(const Translator *translator, const Attribute *attribute, unsigned how)
{
    *map_at(translator->arena, translator->uses, attribute->predicate) |= how;
}

static Wire translate_value(Translator *translator, const Attribute *attribute, const Term *value)
{
    if (!lexicon_admits(translator->lexicon, attribute, value))
        return fail(translator);
    if (!number_value(translator->lexicon->theory->bank, value))
        use(translator, attribute, USE_NAMED);
    return lexicon_test(translator->lexicon, attribute, SYMBOL_EQUAL, value);
}

static Symbol converse(Symbol relation)
{
    static const Symbol converses[] = {SYMBOL_EQUAL, SYMBOL_GREATER, SYMBOL_GREATER_EQUAL,
                                       SYMBOL_LESS, SYMBOL_LESS_EQUAL};
    return converses[relation];
}

static Wire translate_relation(Translator *translator, const Term *atom)
{
    Lexicon *lexicon = translator->lexicon;
    const bool turned = !term_is_variable(atom->args[0]);
    const Attribute *attribute = attribute_behind(translator, atom->args[turned]);
    const Term *other = atom->args[!turned];
    if (!attribute || !is_constant(other))
        return fail(translator);
    /* A name that is not among the values might be another name for one of them. */
    if (atom->symbol == SYMBOL_EQUAL && lexicon_lists(lexicon, attribute, other))
        return translate_value(translator, attribute, other);
    const uint64_t *uses = map_find(&lexicon->uses, attribute->predicate);
    if (!number_value(lexicon->theory->bank, other) || (uses && *uses & USE_NAMED))
        return fail(translator);
    use(translator, attribute, USE_COMPARED);
    return lexicon_test(lexicon, attribute, turned ? converse(atom->symbol) : atom->symbol, other);
}

static Wire translate_unary(Translator *translator, Symbol predicate)
{
    Lexicon *lexicon = translator->lexicon;
    const Group *group = map_pointer(&lexicon->groups, predicate);
    if (theory_is_closed(lexicon->theory, predicate))
        return fail(translator);
    if (!group)
        return lexicon_holds(lexicon, trait_of(predicate, NULL));
    Wire any = WIRE_FALSE;
    vec_each (value, &group->values)
        any = circuit_or(&lexicon->circuit, any,
                         translate_value(translator, group->attribute, *value));
    return any;
}

static Wire translate_atom(Translator *translator, const Term *atom)
{
    const Theory *theory = translator->lexicon->theory;
    if (atom->symbol == SYMBOL_EQUAL || symbol_is_comparison(atom->symbol))
        return translate_relation(translator, atom);
    if (atom->symbol < SYMBOL_FIRST_NAMED || atom->arity == 0 || atom->arity > 2 ||
        atom->args[0] != translator->subject)
        return fail(translator);
    if (atom->arity == 1)
        return translate_unary(translator, atom->symbol);
    const Attribute *attribute = theory_attribute(theory, atom->symbol);
    const Term *second = atom->args[1];
    if (attribute && attribute_behind(translator, second) == attribute)
        return WIRE_TRUE;
    if (attribute)
        return translate_value(translator, attribute, second);
    if (!is_constant(second) || theory_is_closed(theory, atom->symbol))
        return fail(translator);
    return lexicon_holds(translator->lexicon, trait_of(atom->symbol, second));
}

/* The first atom of a named predicate; given `second`, the first binary one that ends in it. */
static const Term *first_atom(const Formula *formula, const Term *second)
{
    budget_spend(1);
    if (formula->kind == FORMULA_ATOM) {
        const Term *atom = formula->term;
        const bool fits = second ? atom->arity == 2 && atom->args[1] == second : atom->arity > 0;
        return fits && atom->symbol >= SYMBOL_FIRST_NAMED ? atom : NULL;
    }
    const Term *atom = NULL;
    for (uint32_t i = 0; !atom && i < formula->count; i++)
        atom = first_atom(formula->parts[i], second);
    return atom;
}

/* Whether the formula has this truth wherever `guard` is false, whatever the other atoms are. */
static bool is_forced(const Formula *formula, const Term *guard, bool truth)
{
    budget_spend(1);
    switch (formula->kind) {
    case FORMULA_ATOM:
        return formula->term == guard && !truth;
    case FORMULA_NOT:
        return is_forced(formula->parts[0], guard, !truth);
    case FORMULA_FORALL:
    case FORMULA_EXISTS:
        return is_forced(formula->parts[0], guard, truth);
    case FORMULA_AND:
    case FORMULA_OR:
    case FORMULA_IMPLIES:
        break;
    default:
        return false;
    }
    const bool one_suffices = truth != (formula->kind == FORMULA_AND);
    for (uint32_t i = 0; i < formula->count; i++) {
        const bool turned = formula->kind == FORMULA_IMPLIES && i == 0;
        if (is_forced(formula->parts[i], guard, truth != turned) == one_suffices)
            return one_suffices;
    }
    return !one_suffices;
}

static Wire translate(Translator *translator, const Formula *formula);

/* Where only the subject's own value matters, ∃v is "has one, and" and ∀v is "if it has one".
 * Any other variable is left unbound, and fails where it is used. */
static Wire translate_quantifier(Translator *translator, const Formula *formula)
{
    Lexicon *lexicon = translator->lexicon;
    const Formula *body = formula->parts[0];
    const bool every = formula->kind == FORMULA_FORALL;
    const Term *guard =
        formula->term == translator->subject ? NULL : first_atom(body, formula->term);
    if (!guard)
        return translate(translator, body);
    const Binding binding = {formula->term, theory_attribute(lexicon->theory, guard->symbol),
                             translator->bindings};
    if (!binding.attribute || !is_forced(body, guard, every))
        return fail(translator);
    translator->bindings = &binding;
    const Wire inside = translate(translator, body);
    translator->bindings = binding.outer;
    const Wire has_value = lexicon_has_value(lexicon, binding.attribute);
    return every ? circuit_or(&lexicon->circuit, wire_not(has_value), inside)
                 : circuit_and(&lexicon->circuit, has_value, inside);
}

static Wire translate(Translator *translator, const Formula *formula)
{
    Circuit *circuit = &translator->lexicon->circuit;
    if (formula->kind == FORMULA_ATOM)
        return translate_atom(translator, formula->term);
    if (formula_is_quantified(formula))
        return translate_quantifier(translator, formula);
    if (formula->count == 0)
        return wire_signed(WIRE_TRUE, formula->kind == FORMULA_TRUE);
    Wire wire = translate(translator, formula->parts[0]);
    if (formula->kind == FORMULA_NOT || formula->kind == FORMULA_IMPLIES)
        wire = wire_not(wire);
    for (uint32_t i = 1; i < formula->count && !translator->failed; i++) {
        const Wire next = translate(translator, formula->parts[i]);
        if (formula->kind == FORMULA_AND)
            wire = circuit_and(circuit, wire, next);
        else if (formula->kind == FORMULA_OR || formula->kind == FORMULA_IMPLIES)
            wire = circuit_or(circuit, wire, next);
        else
            wire = wire_signed(circuit_iff(circuit, wire, next), formula->kind == FORMULA_IFF);
    }
    return wire;
}

/* The subject's quantifier must stand in a prefix of quantifiers that all act alike. */
static About read_prefix(const Formula *sentence, const Term *subject)
{
    About about = ABOUT_SEVERAL;
    for (bool positive = true;; sentence = sentence->parts[0]) {
        if (sentence->kind == FORMULA_NOT) {
            positive = !positive;
            continue;
        }
        const About here =
            positive == (sentence->kind == FORMULA_FORALL) ? ABOUT_EVERY : ABOUT_SOME;
        if (!formula_is_quantified(sentence) || (about != ABOUT_SEVERAL && about != here))
            return ABOUT_SEVERAL;
        about = here;
        if (sentence->term == subject)
            return about;
    }
}

Reading monadic_read(Arena *arena, Lexicon *lexicon, const Formula *sentence, Map *uses)
{
    const Term *atom = first_atom(sentence, NULL), *subject = atom ? atom->args[0] : NULL;
    Reading reading = {ABOUT_EVERY, NULL, WIRE_TRUE};
    if (subject && is_constant(subject))
        reading = (Reading){ABOUT_ONE, subject, WIRE_TRUE};
    else if (subject)
        reading.about = read_prefix(sentence, subject);
    if (reading.about == ABOUT_SEVERAL)
        return reading;
    Translator translator = {arena, lexicon, uses, subject, NULL, false};
    reading.condition = translate(&translator, sentence);
    return translator.failed ? (Reading){.about = ABOUT_SEVERAL} : reading;
}

bool monadic_predicate(Lexicon *lexicon, Symbol predicate, Wire *condition)
{
    Translator translator = {lexicon->arena, lexicon, &lexicon->uses, NULL, NULL, false};
    *condition = translate_unary(&translator, predicate);
    return !translator.failed;
}

bool monadic_setting(const Lexicon *lexicon, Literal literal, Setting *setting)
{
    const Theory *theory = lexicon->theory;
    const Term *atom = literal.atom, *value = atom->arity == 2 ? atom->args[1] : NULL;
    if (atom->symbol < SYMBOL_FIRST_NAMED || atom->arity == 0 || atom->arity > 2 ||
        atom->depth != 2 || !term_is_ground(atom) || theory_is_closed(theory, atom->symbol))
        return false;
    const Group *group = value ? NULL : map_pointer(&lexicon->groups, atom->symbol);
    const Attribute *attribute = value ? theory_attribute(theory, atom->symbol) : NULL;
    if (!group && !attribute) {
        *setting = (Setting){trait_of(atom->symbol, value),
                             literal.positive ? CODE_TRUE : CODE_FALSE, false};
        return true;
    }
    if (!literal.positive || (group && group->values.count != 1))
        return false;
    if (group) {
        attribute = group->attribute;
        value = group->values.at[0];
    }
    *setting = (Setting){trait_of(attribute->predicate, NULL), value->id,
                         !attribute->complete && !number_value(theory->bank, value)};
    return lexicon_admits(lexicon, attribute, value);
}
