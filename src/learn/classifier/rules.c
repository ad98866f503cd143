#include "learn/classifier/rules.h"

#include <string.h>

const Formula *class_atom(Arena *arena, const Classes *classes, uint32_t class_id)
{
    Bank *bank = classes->theory->bank;
    return formula_atom(arena,
                        term_binary(bank, classes->attribute->predicate, term_variable(bank, 0),
                                    classes->attribute->values.at[class_id]));
}

const Formula *class_define(Arena *arena, const Classes *classes, uint32_t class_id,
                            const Formula *condition)
{
    return formula_quantify(
        arena, FORMULA_FORALL, term_variable(classes->theory->bank, 0), "x",
        formula_binary(arena, FORMULA_IFF, class_atom(arena, classes, class_id), condition));
}

/* ∀x̄ head ⇔ body, ∀x̄ body ⇒ head, or ∀x̄ head. */
typedef struct {
    const Formula *sentence, *head, *body; /* `head` is NULL for any other sentence. */
    bool defines;
    uint32_t variables;
} Shape;

static Shape shape_of(const Formula *sentence, Symbol goal)
{
    Shape shape = {.sentence = sentence, .body = formula_truth(true)};
    for (; sentence->kind == FORMULA_FORALL; sentence = sentence->parts[0])
        shape.variables++;
    shape.defines = sentence->kind == FORMULA_IFF;
    const Formula *head = sentence;
    if (shape.defines || sentence->kind == FORMULA_IMPLIES) {
        const Formula *left = sentence->parts[0];
        const bool first = shape.defines && left->kind == FORMULA_ATOM &&
                           (goal == SYMBOL_NONE || left->term->symbol == goal);
        head = sentence->parts[!first];
        shape.body = sentence->parts[first];
    }
    if (head->kind == FORMULA_ATOM && (goal == SYMBOL_NONE || head->term->symbol == goal))
        shape.head = head;
    return shape;
}

/* Whether it is ∀x̄ body ⇒ ¬goal or ∀x̄ ¬goal, which no rule for the goal needs. */
static bool denies(const Formula *sentence, Symbol goal)
{
    Literal literal;
    while (sentence->kind == FORMULA_FORALL || sentence->kind == FORMULA_IMPLIES)
        sentence = sentence->parts[sentence->count - 1];
    return formula_as_literal(sentence, &literal) && !literal.positive &&
           literal.atom->symbol == goal;
}

/* The sentence's quantifiers around another body. */
static const Formula *with_matrix(Arena *arena, const Formula *sentence, const Formula *matrix)
{
    return sentence->kind == FORMULA_FORALL
               ? formula_quantify(arena, FORMULA_FORALL, sentence->term, sentence->name,
                                  with_matrix(arena, sentence->parts[0], matrix))
               : matrix;
}

static bool has_constant_value(const Term *atom)
{
    return atom->arity == 2 && term_is_ground(atom->args[1]) && atom->args[1]->arity == 0;
}

Symbol classifier_goal(Arena *arena, const Bank *bank, const Formula *hypothesis, const char *name,
                       bool *has_values)
{
    Formulas parts = {0};
    formula_flatten(arena, hypothesis, FORMULA_AND, &parts);
    Symbol goal = SYMBOL_NONE;
    *has_values = true;
    vec_each (part, &parts) {
        const Shape shape = shape_of(*part, goal);
        if (!shape.head || shape.head->term->symbol < SYMBOL_FIRST_NAMED ||
            (name && strcmp(name, symbol_name(bank, shape.head->term->symbol)) != 0))
            continue;
        goal = shape.head->term->symbol;
        *has_values &= has_constant_value(shape.head->term);
    }
    return goal;
}

typedef struct {
    Arena *arena;
    const Classes *classes;
    Symbol goal;
    Classifier classifier;
    const Term *object; /* Of the definition in hand. */
    Word *defined;
    Formulas program; /* What a rule needs beside itself. */
} Reading;

/* The earlier class that the atom gives the object, or CLASS_NONE. */
static uint32_t earlier_class(const Reading *reading, const Term *atom)
{
    const uint32_t class_id = reading->classes->attribute && atom->symbol == reading->goal &&
                                      atom->args[0] == reading->object
                                  ? class_find(reading->classes, atom->args[1])
                                  : CLASS_NONE;
    return class_id != CLASS_NONE && bitset_has(reading->defined, class_id) ? class_id : CLASS_NONE;
}

static bool is_stratified(const Reading *reading, const Formula *condition)
{
    if (condition->kind == FORMULA_ATOM)
        return condition->term->symbol != reading->goal ||
               earlier_class(reading, condition->term) != CLASS_NONE;
    if (condition->kind != FORMULA_NOT && condition->kind != FORMULA_AND &&
        condition->kind != FORMULA_OR)
        return !formula_mentions(condition, reading->goal);
    for (uint32_t i = 0; i < condition->count; i++)
        if (!is_stratified(reading, condition->parts[i]))
            return false;
    return true;
}

/* The condition without its conjuncts that deny earlier classes. Those classes are counted. */
static const Formula *own_condition(const Reading *reading, const Formula *condition,
                                    size_t *excluded)
{
    Formulas parts = {0}, own = {0};
    Map classes = {0};
    formula_flatten(reading->arena, condition, FORMULA_AND, &parts);
    vec_each (part, &parts) {
        Literal literal;
        const uint32_t class_id = formula_as_literal(*part, &literal) && !literal.positive
                                      ? earlier_class(reading, literal.atom)
                                      : CLASS_NONE;
        if (class_id == CLASS_NONE)
            vec_push(reading->arena, &own, *part);
        else
            map_add(reading->arena, &classes, class_id);
    }
    *excluded = classes.entries.count;
    return *excluded ? formula_junction(reading->arena, FORMULA_AND, own.at, own.count) : condition;
}

static void add_disjuncts(Reading *reading, const Shape *shape, uint32_t class_id)
{
    Arena *arena = reading->arena;
    Classifier *classifier = &reading->classifier;
    size_t excluded;
    const Formula *own = own_condition(reading, shape->body, &excluded);
    classifier->is_list &= excluded == classifier->definitions.count;
    Formulas disjuncts = {0};
    formula_flatten(arena, own, FORMULA_OR, &disjuncts);
    vec_each (disjunct, &disjuncts) {
        if ((*disjunct)->kind == FORMULA_FALSE)
            continue;
        const bool otherwise = reading->classes->attribute &&
                               own_condition(reading, *disjunct, &excluded)->kind == FORMULA_TRUE;
        const Formula *rule = formula_binary(arena, FORMULA_IMPLIES, *disjunct, shape->head),
                      *alone = formula_binary(arena, FORMULA_IFF, shape->head, *disjunct);
        vec_push(arena, &classifier->rules,
                 (ClassRule){class_id, with_matrix(arena, shape->sentence, rule), reading->object,
                             *disjunct, with_matrix(arena, shape->sentence, alone), otherwise});
    }
}

/* A rule that calls the goal, or a predicate that does, is judged with the rules before it. */
static void add_rule(Reading *reading, const Shape *shape, uint32_t class_id,
                     const Formulas *helpers)
{
    Arena *arena = reading->arena;
    bool recursive = formula_mentions(shape->body, reading->goal);
    Formulas needed = {0};
    vec_each (helper, helpers) {
        recursive |= formula_mentions(*helper, reading->goal);
        vec_push(arena, &needed, *helper);
    }
    for (size_t i = 0; recursive && i < reading->program.count; i++)
        vec_push(arena, &needed, reading->program.at[i]);
    vec_push(arena, &needed, shape->sentence);
    vec_push(arena, &reading->program, shape->sentence);
    const bool plain = reading->object && needed.count == 1 && !recursive;
    vec_push(arena, &reading->classifier.rules,
             (ClassRule){class_id, shape->sentence, plain ? reading->object : NULL, shape->body,
                         formula_junction(arena, FORMULA_AND, needed.at, needed.count), false});
}

Classifier classifier_read(Arena *arena, const Classes *classes, const Formula *hypothesis)
{
    const Attribute *attribute = classes->attribute;
    Reading reading = {arena, classes, attribute ? attribute->predicate : classes->goal,
                       .classifier.is_list = true, .defined = bitset_new(arena, classes->count)};
    Classifier *classifier = &reading.classifier;
    Formulas parts = {0}, helpers = {0};
    formula_flatten(arena, hypothesis, FORMULA_AND, &parts);
    vec_each (part, &parts)
        if (!shape_of(*part, reading.goal).head && !denies(*part, reading.goal))
            vec_push(arena, &helpers, *part);
    vec_each (part, &parts) {
        const Shape shape = shape_of(*part, reading.goal);
        const Term *head = shape.head ? shape.head->term : NULL;
        const uint32_t class_id = !head       ? CLASS_NONE
                                  : attribute ? class_find(classes, head->args[1])
                                              : true;
        if (class_id == CLASS_NONE)
            continue;
        const bool of_one_object = head->arity == (attribute ? 2U : 1U) && shape.variables == 1 &&
                                   term_is_variable(head->args[0]);
        reading.object = of_one_object ? head->args[0] : NULL;
        if (!shape.defines) {
            add_rule(&reading, &shape, class_id, &helpers);
            continue;
        }
        add_disjuncts(&reading, &shape, class_id);
        if (!of_one_object || bitset_has(reading.defined, class_id) ||
            !is_stratified(&reading, shape.body))
            continue;
        vec_push(arena, &classifier->definitions,
                 (ClassDefinition){class_id, reading.object, shape.body});
        bitset_add(reading.defined, class_id);
    }
    if (classifier->definitions.count < parts.count)
        classifier->definitions.count = 0;
    classifier->is_list &= classifier->definitions.count && classifier->rules.count &&
                           vec_last(&classifier->rules).otherwise &&
                           vec_last(&classifier->rules).condition->kind == FORMULA_TRUE;
    return *classifier;
}
