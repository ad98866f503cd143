/* The solver's state: ground terms and atoms in normal form, and the clauses that CaDiCaL has over
 * those atoms. */
#ifndef ENTAIL_ARITHMETIC_ABSTRACTION_H
#define ENTAIL_ARITHMETIC_ABSTRACTION_H

#include "arithmetic/solver.h"
#include "logic/arithmetic/constraint.h"
#include "logic/arithmetic/sorts.h"
#include "sat/sat.h"

typedef enum {
    NODE_NUMERAL,
    NODE_SUM,         /* Its parts are its monomials. */
    NODE_PRODUCT,     /* A factor and a monomial. */
    NODE_FLOOR,       /* What it is the floor of. */
    NODE_APPLICATION, /* Its arguments, as for the next. */
    NODE_PREDICATE,
    NODE_INTEGER,    /* What it says is an integer. */
    NODE_EQUATION,   /* Its sides, of which neither is a sum. */
    NODE_CONSTRAINT, /* Any other equation, or a comparison: its monomials. */
} NodeKind;

typedef struct Node Node;
typedef VEC(Node *) Nodes;

struct Node {
    const Term *term;
    NodeKind kind;
    uint32_t count;
    Node **parts;
    uint32_t generation; /* How many instantiations led to it. */
    int literal;         /* Of an atom. */
    struct Form *form;   /* An equation or comparison relates this to `bound`; see linear.h. */
    Rational bound;
    Indexes lemmas; /* Those that are needed wherever it is relevant. */
    Rational value; /* Of a number: the last that it had. */
    bool has_value;
    uint32_t round; /* The last in which it was relevant. The rest is about that round. */
    struct {
        bool holds;
        bool numeric;
        Node *integer;         /* The atom that says so. */
        Node *class, *next;    /* By congruence closure; the members form a ring. */
        uint32_t size;         /* Of the class that it stands for. */
        Node *toward, *reason; /* A tree that spans the class, with each edge's equation or NULL. */
        Node *leader;          /* The node that stands for all of its value. */
        bool redundant;        /* An earlier application has arguments of the same values. */
        Nodes members, uses; /* Of a leader: applications with its value, or with it as argument. */
        uint32_t column;     /* In the simplex, plus one. */
    } now;
};

typedef struct {
    Node *atom;
    bool positive;
} Assertion;

typedef VEC(Assertion) Assertions;

/* A clause of CaDiCaL's, with the step that gives it before it is normalised. */
typedef struct {
    Step step;
    const Term *const *values; /* For the variables of an input clause. */
    uint32_t count;
    const Assertion *literals;
} Lemma;

struct Solver {
    Arena *arena;
    Bank *bank;
    const ClauseSet *clauses;
    const ClauseSet *given; /* What a model must satisfy: `clauses` may be unfolded from it. */
    bool seeks_model;
    Algebra algebra;
    Sorts sorts;
    Sat *sat;

    Map nodes;        /* By term id. */
    Nodes atoms;      /* By variable. */
    Nodes pending;    /* New ones, whose axioms are still to be added. */
    Map declarations; /* From a symbol to the clauses that each of its applications brings. */
    HashTable form_table;
    VEC(struct Form *) forms;
    VEC(Lemma) lemmas;
    HashTable lemma_table;
    Indexes needed;      /* The lemmas that are needed in every round. */
    Nodes splits;        /* Atoms that are relevant in every round. */
    Assertions guesses;  /* Assumed until they fail. */
    uint32_t generation; /* Of the nodes that are made now. */
    uint64_t additions;  /* Of lemmas, splits and guesses. */
    uint32_t spread;     /* The values that new arguments have been given. */

    uint32_t round;
    Arena *scratch;                /* For this round, as are these: */
    Algebra sums;                  /* For polynomials that are not kept. */
    Nodes relevant;                /* Each after its parts. */
    HashTable signatures, numbers; /* Into `relevant`: by the arguments' leaders, and by value. */
    Map applications;              /* Symbol to the Nodes that are not redundant. */

    struct Instantiation *instantiation;
    uint64_t steps, model_steps; /* Taken in all, and for candidate models. */
    uint32_t refinements;        /* Rounds since the last instantiation. */
    uint32_t failures;           /* Rounds that added nothing. */
    const Model *model;
};

static inline bool node_is_atom(const Node *node)
{
    return node->kind >= NODE_PREDICATE;
}

static inline bool node_is_application(const Node *node)
{
    return node->kind == NODE_APPLICATION || node->kind == NODE_PREDICATE;
}

static inline bool node_is_relevant(const Solver *solver, const Node *node)
{
    return node && node->round == solver->round;
}

static inline int assertion_literal(Assertion assertion)
{
    return assertion.positive ? assertion.atom->literal : -assertion.atom->literal;
}

static inline Literal node_literal(const Node *atom)
{
    return (Literal){atom->term, atom->now.holds};
}

/* The term must be ground and normal. */
Node *node_of(Solver *solver, const Term *term);

/* Its atom is NULL where arithmetic alone settles it, and then `positive` tells how. */
Assertion assertion_of(Solver *solver, Literal literal);

Literal relation(Solver *solver, const Term *left, Symbol symbol, const Term *right);

/* Each returns whether the solver has gained something. A lemma with a `guard` is needed wherever
 * that is relevant: one of its literals is then relevant too. One without only excludes. */
bool add_instance(Solver *solver, uint32_t input, const Term *const *values, Node *guard);
bool add_lemma(Solver *solver, Rule rule, const Literals *literals, const Certificate *certificate,
               Node *guard);
bool add_number_axioms(Solver *solver, const Term *subject, Node *guard);

/* The clause that the addends' facts are not all true, nor the `conditions`, which may be NULL. */
bool add_addition(Solver *solver, const Addend *addends, size_t count, const Literals *conditions,
                  Node *guard);

void add_pending_axioms(Solver *solver);

/* Starts a round: finds atoms whose values in CaDiCaL's model make the needed lemmas true. */
void mark_relevant(Solver *solver);

#endif
