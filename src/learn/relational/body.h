/* Rule bodies in a language, small enough to be made and compared by the million. */
#ifndef ENTAIL_LEARN_RELATIONAL_BODY_H
#define ENTAIL_LEARN_RELATIONAL_BODY_H

#include "learn/relational/language.h"

/* From the top: whether it is negated, its form's number, and four bits for each slot. */
typedef uint64_t BodyLiteral;

#define LITERAL_NEGATED (UINT64_C(1) << 63)

typedef struct {
    uint32_t count;
    uint32_t variables; /* The head's come first; the others are local. */
    BodyLiteral literals[RULE_LITERALS];
} Body;

static inline BodyLiteral literal_of_form(uint32_t form)
{
    return (BodyLiteral)form << 4 * FORM_SLOTS;
}

static inline uint32_t literal_form_number(BodyLiteral literal)
{
    return (uint32_t)(literal >> 4 * FORM_SLOTS) % FORM_LIMIT;
}

static inline const Form *literal_form(const Language *language, BodyLiteral literal)
{
    return &language->forms.at[literal_form_number(literal)];
}

/* The bits that put `variable` in `slot`. */
static inline BodyLiteral literal_slot(uint32_t slot, uint32_t variable)
{
    return (BodyLiteral)variable << 4 * (FORM_SLOTS - 1 - slot);
}

static inline uint32_t literal_variable(BodyLiteral literal, uint32_t slot)
{
    return literal >> 4 * (FORM_SLOTS - 1 - slot) & 15;
}

/* The variables in these slots. */
static inline Mask literal_variables_in(BodyLiteral literal, Mask slots)
{
    Mask variables = 0;
    mask_each (slot, slots)
        variables |= 1U << literal_variable(literal, slot);
    return variables;
}

static inline Mask literal_variables(const Language *language, BodyLiteral literal)
{
    return literal_variables_in(literal, mask_below(literal_form(language, literal)->slots));
}

static inline Body body_empty(const Language *language)
{
    return (Body){.variables = language->head.arity};
}

/* The bytes that hold it. A kept body has only those, and is copied with body_copy. */
static inline size_t body_bytes(const Body *body)
{
    return offsetof(Body, literals) + body->count * sizeof(BodyLiteral);
}

const Body *body_keep(Arena *arena, const Body *body);
void body_copy(Body *copy, const Body *body);

/* The literals in the set `chosen`, with their variables as they are. */
void body_select(const Body *body, Mask chosen, Body *part);

/* Appends the literals of `more`, giving its local variables new numbers. */
void body_append(const Language *language, Body *body, const Body *more);

Mask body_variables(const Language *language, const Body *body);
void body_types(const Language *language, const Body *body, uint32_t types[RULE_VARIABLES]);

/* Renames the local variables and sorts the literals, so that bodies that differ only in those
 * ways become the same. Returns a hash. */
uint64_t body_canonicalise(const Language *language, Body *body);

/* The variables that are bound, starting from `given`, as literals get their inputs: at most
 * `max_depth` literals away, unless that is 0. */
Mask body_bound(const Language *language, const Body *body, Mask given, uint32_t max_depth);

/* Whether that is all its variables, at the language's depth. */
bool body_is_bound(const Language *language, const Body *body, Mask given);

/* Whether it is a whole rule of the language: it holds the head's variables, binds its inputs, and
 * has the allowed numbers of variables. Its types and its links to the head are taken as right. */
bool body_is_rule(const Language *language, const Body *body);

/* Visits the body with each further literal that has one of the variables `anchors`, fits the
 * types and the limit on variables, and has no variable twice. The literal is its last. */
typedef void BodyVisitor(const Body *body, void *context);
void body_each_extension(const Language *language, const Body *body, Mask anchors,
                         BodyVisitor *visit, void *context);

/* ∀… body ⇒ head, in an order in which Prolog can run it. */
const Formula *body_sentence(Arena *arena, Bank *bank, const Language *language, const Body *body);

/* A set of canonical bodies, numbered in the order in which they came. Zeroed, it is empty. */
typedef struct {
    HashTable table;
    VEC(const Body *) bodies;
} BodySet;

enum { BODY_ABSENT = -1 };

int32_t body_set_find(const BodySet *set, const Body *body, uint64_t hash);

/* For a body that is absent. Returns its number. */
uint32_t body_set_add(Arena *arena, BodySet *set, const Body *body, uint64_t hash);

#endif
