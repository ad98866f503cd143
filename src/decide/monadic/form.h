/* A theory taken apart into laws that hold for every object and what is told of single objects.
 *
 * Without equality or relations between objects, nothing forces two names together or rules out a
 * copy of an object. Such a theory therefore has a model exactly if each object can meet the laws
 * on its own; the objects of which nothing is told, attribute values among them, are copies. */
#ifndef ENTAIL_DECIDE_MONADIC_FORM_H
#define ENTAIL_DECIDE_MONADIC_FORM_H

#include "decide/checker/objects.h"
#include "decide/evidence.h"
#include "eval/object/coverage.h"

typedef struct {
    Individuals *individuals;
    uint32_t member;
} Place;

typedef struct {
    const Theory *theory;
    /* If not, the rest holds only what could be read, and the coverages are not for use. */
    bool exact;
    Abstraction *abstraction;
    size_t background_tests; /* The first so many tests are the theory's own. */
    Individuals examples;    /* A member for each, by its number. */
    Individuals others;      /* The objects of no example. Without examples, 0 is any object. */
    Coverage *of_examples, *of_others;
    Map members[2]; /* By an object's id, but for rows: in `examples`, and in `others`. */
    bool mixed;     /* Some description has closed facts or speaks of other objects. */

    const Theory *component; /* See monadic_other_component. */
    Map component_predicates;
    Solution of_component, of_objects; /* Status and evidence, once they have been found. */

    /* What holds of one object cannot bear on another, as it does through an equation of two names
     * or the value of a quotient by zero. */
    bool independent;
    bool consistent;
    size_t impossible; /* If not: an example whose object cannot exist, or the number of them. */
} MonadicForm;

/* Made once for a theory. Its abstraction and coverages grow with use, on one thread at a time. */
MonadicForm *form_of(const Theory *theory);

/* The checker's own reading of the theory, given the other component; NULL if it has none. */
const Objects *form_objects(const Theory *theory);

/* Unknown unless it is exact. If the object that cannot exist is an example's, `clash` receives
 * its examples. */
Status form_consistency(Arena *arena, const MonadicForm *form, Indexes *clash);

/* The conditions of a hypothesis that is made of laws; false for any other. */
bool form_read_laws(Arena *scratch, const MonadicForm *form, const Formula *sentence,
                    Wire *condition);

/* For a part of a sentence that is a condition on one constant or free variable: that term. Else
 * NULL. `uses`, in `arena`, is shared by the parts of one sentence. */
const Term *form_read_condition(Arena *arena, const MonadicForm *form, const Formula *part,
                                Map *uses, Wire *condition);

/* False if nothing is told of the object. */
bool form_find(MonadicForm *form, const Term *object, Place *place);

/* Appends the examples that are about the same object as this one, itself included. */
void form_examples_of(Arena *arena, const MonadicForm *form, size_t example, Indexes *examples);

#endif
