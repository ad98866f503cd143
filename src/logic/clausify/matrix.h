/* A sentence without its quantifiers, in negation normal form, and the clauses that distribution
 * makes of it. */
#ifndef ENTAIL_LOGIC_CLAUSIFY_MATRIX_H
#define ENTAIL_LOGIC_CLAUSIFY_MATRIX_H

#include "logic/clausify/clausify.h"
#include "logic/name.h"

typedef struct Matrix {
    Literal literal; /* The atom is NULL unless this is a leaf; ⊥ is a disjunction of nothing. */
    bool conjunction;
    bool turns; /* A clause that passes here records `turn`. */
    Turn turn;
    const char *name; /* Of the variable that `turn` gives a universal quantifier. */
    uint32_t place;   /* As a conjunct: its index in the formula. */
    uint32_t chosen;  /* The conjunct that the next clause takes. */
    uint32_t count;
    struct Matrix *parts[];
} Matrix;

/* Gathers a clause set, leaving out tautologies and repeated literals and clauses. */
typedef struct {
    Arena *arena, *scratch;
    Bank *bank;
    ClauseSet *set;
    bool keeps_all; /* Nothing is left out after all. */
    HashTable known;
    /* The clause being made. Marks hold its stamp, so that they need no clearing. */
    uint64_t stamp;
    Map literal_marks;
    NameClaims claims;
    Literals literals;
    VEC(Turn) turns;
    Strings names; /* By the matrix's variables. */
    Terms renaming;
    Indexes variables;
} Distributor;

/* Adds the matrix's clauses, as coming from where `origin` says. There must be room for its
 * variables, and names for those of the defined literal. */
void matrix_distribute(Distributor *distributor, Matrix *matrix, InputClause origin);

/* The same for a premise that is a ground literal. */
void matrix_add_fact(Distributor *distributor, Literal fact, InputClause origin);

/* Appends the term's variables that have no place in `renaming` yet, and gives them the next. */
void matrix_number_variables(Distributor *distributor, const Term *term);

/* The term with its variables under their new numbers. */
const Term *matrix_renumber(Distributor *distributor, const Term *term);

/* Makes room for that many variables, and forgets their numbers. */
void matrix_reset_variables(Distributor *distributor, uint32_t variables);

/* Different names for the variables that were numbered, like those in `written`. */
const char *const *matrix_variable_names(Distributor *distributor, const char *const *written);

#endif
