/* Finite worlds, and the truth of sentences in them. A world with numbers stands for an infinite
 * one: see extent.h. */
#ifndef ENTAIL_LOGIC_MODEL_MODEL_H
#define ENTAIL_LOGIC_MODEL_MODEL_H

#include "logic/clausify/clausify.h"
#include "logic/model/extent.h"

typedef uint32_t Element;

enum { ELEMENT_NONE = INT32_MAX };

/* What holds where a table has no row: the head, or that it has the value, for all values of its
 * variables that meet the condition. The head's arguments settle those values, and the condition
 * never leads back to the head's symbol. Of a function's defaults the first that applies counts. */
typedef struct {
    const Term *head, *value;
    const Formula *condition;
    const Formula *sentence; /* All of that, closed. */
    uint32_t variables;      /* As in formula_variables, of the sentence. */
} Default;

typedef VEC(Default) Defaults;

/* The tuples of which a predicate holds, or a function's table. */
typedef struct {
    Symbol symbol;
    uint32_t arity;
    uint32_t width; /* Of a row: the arguments, then a function's value. */
    uint32_t count;
    Indexes rows;
    Element
        otherwise; /* A function's value where it has no row; 1 for a predicate of everything. */
    HashTable table;
    uint64_t **columns; /* For each argument of a predicate: element << 32 | row, sorted. */
    Defaults defaults;  /* Only in a sorted world. */
} Extension;

typedef struct Model {
    Arena *arena;
    const Bank *bank;       /* Both must outlive it. */
    const Problem *problem; /* What it was made for. */
    VEC(Extent) elements;
    Indexes gaps;   /* In increasing order; none in a world without numbers. */
    Map names;      /* Constant or listed number to element. */
    Map extensions; /* Other symbol to Extension. */

    /* NULL, or the clauses that give the world its sorts (domain.h). Then sentences are evaluated
     * by eliminating quantifiers, and one gap stands for all that is not listed. */
    const ClauseSet *sorted;
    /* In a sorted world: terms such as [x, x], whose functions build a different object, a tuple,
     * from any numbers in the place of x. The `low` of a listed tuple is the term that builds it.
     */
    Terms shapes;
    Map tuples; /* From such a term's id to its element. */
} Model;

/* A world without elements or tables, but otherwise like `model`. */
Model *model_like(Arena *arena, const Bank *bank, const Model *model);

/* A world is built by these, and then finished. Gaps must be added in increasing order, and
 * with the listed numbers they must cover the rationals. */
Model *model_new(Arena *arena, const Bank *bank, const Problem *problem);
Element model_add_element(Model *model, Extent extent);
void model_name(Model *model, Symbol constant, Element element);
Extension *model_interpret(Model *model, Symbol symbol);
void model_add_row(Model *model, Extension *extension, const Element *row);
void model_finish(Model *model);
void model_finish_extension(Model *model, Extension *extension);

/* ELEMENT_NONE for a constant that it does not know. An unlisted number gives its gap. */
Element model_element(const Model *model, Symbol constant);

/* Whether the term is a tuple of numerals, of one of the world's shapes. */
bool model_builds(const Model *model, const Bank *bank, const Term *term);

/* The gap that an unlisted number, which may be of a fork of the model's bank, lies in. */
Element model_gap(const Model *model, mpq_srcptr number);

static inline const Element *extension_row(const Extension *extension, size_t row)
{
    return extension->width ? extension->rows.at + row * extension->width : NULL;
}

/* The row with these arguments, or NULL. */
const Element *extension_find(const Extension *extension, const Element *args);

/* A function's value, or 1 and 0 for whether a predicate holds. */
Element extension_at(const Extension *extension, const Element *args);

/* Evaluates a closed sentence as it was written. Unknown if the model does not interpret one of
 * its symbols, or cannot speak for the arithmetic in it. */
Truth model_evaluate(Arena *scratch, const Model *model, const Formula *sentence);

/* Changes the predicate of a sentence with a defined_atom, just where that makes the sentence true.
 * The world is finished, has no numbers, and interprets all its symbols. */
void model_define(Arena *scratch, Model *model, const Formula *definition);

/* The same as model_evaluate for all the premises together, and for unique names if the problem has
 * them. False shows a fault in whatever made the model; unknown only that the model is no evidence.
 */
Truth model_satisfies(Arena *scratch, const Model *model, const Problem *problem);

#endif
