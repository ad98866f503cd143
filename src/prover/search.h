/* The state of one search, and the parts of the prover that work on it. */
#ifndef ENTAIL_PROVER_SEARCH_H
#define ENTAIL_PROVER_SEARCH_H

#include "logic/unify.h"
#include "prover/cases.h"
#include "prover/discrimination_tree.h"
#include "prover/fingerprint.h"
#include "prover/order.h"
#include "prover/prover.h"

/* What an active unit clause says: that `left` rewrites to `right`, or else whether instances of
 * the atom `left` hold. Rules are kept after they retire, for proofs. */
typedef struct {
    Derived *clause;
    const Conditions *conditions; /* The clause's. */
    const Term *left, *right;
    /* If the equation has no direction: two of its variables whose values decide the direction of
     * an instance unless they are equal, or NULL. */
    const Term *deciding[2];
    bool oriented;
    uint32_t retired; /* The date, or 0 while it is in force. */
} UnitRule;

/* A link whose rule has retired. */
typedef struct OldLink {
    Link link;
    const struct OldLink *older;
} OldLink;

typedef struct {
    VEC(UnitRule) rules; /* From 1. */
    DiscriminationTree tree;
    Map old_links;          /* By term. */
    uint32_t clock, newest; /* The date now, and that of the latest rule. */
    uint64_t conditional_uses;
    bool has_equations, has_unoriented, has_ac;
} Units;

/* A literal of a new clause. An equation is kept as two sides until they have been rewritten. */
typedef struct {
    const Term *left, *right; /* `right` is NULL if `left` is the atom. */
    bool positive;
} DraftLiteral;

typedef struct {
    VEC(uint64_t) heap; /* Priority, then the clause's number. */
    int32_t credit;
} Queue;

typedef struct {
    Inference inference; /* Its first parent is NULL once it has been made. */
    uint32_t age;
} Deferred;

typedef struct {
    uint32_t plain, related;
} Cost;

/* The cost of a variable's value, and the work that it stands for. */
typedef struct {
    uint64_t marking; /* While this is the search's. */
    Cost cost;
    uint32_t visited;
} Weighed;

struct Prover {
    Arena *arena;
    Bank *bank;
    const ClauseSet *inputs;
    const Strategy *strategy;
    Signature signature;
    Order order;
    Unifier unifier;
    Matcher matcher;

    DerivedList clauses; /* By number. */
    DerivedList urgent;  /* Taken before any that wait in the queues. */
    Queue queues[QUEUE_COUNT];
    Queue *turn; /* The one that is to supply the next given clause. */
    VEC(Deferred) deferred;
    uint32_t age;   /* Of the next arrival. */
    uint32_t level; /* How heavy the clauses are that are given for their weight. */
    DerivedList new_units;
    Terms goal_terms; /* Compound ones, if their generalisations are cheap. */
    HashTable known;  /* The clauses that inferences have made, to drop repeats. */

    Units units;
    DiscriminationTree subsumers; /* Active clauses of two or more literals, each by one atom. */
    FingerprintIndex parts;       /* Every atom and subterm. */
    FingerprintIndex atoms[2];    /* Those that may be resolved upon, by sign. */
    FingerprintIndex unit_atoms[2], extensional[2];
    FingerprintIndex targets;   /* Subterms that may be superposed into. */
    FingerprintIndex equations; /* Sides that may be superposed from. */

    Terms samples; /* Ground terms that stand in for variables: see joinable.c. */
    struct Sharer *sharer;

    Cases cases;
    DerivedList part_names; /* Of the split clauses. */
    HashTable part_table;
    DerivedList conflicts; /* Empty clauses with conditions, which `cases` has yet to hear of. */

    /* Working space. */
    Indexes conditions, borrowed, groups;
    VEC(DraftLiteral) draft;
    Literals literals;
    Indexes eligible;
    Candidates candidates;
    VEC(Inference) displaced;
    VEC(Weighed) weighed; /* By slot. */
    uint32_t comparison;
    uint64_t marking;

    Derived *found; /* The clause to report. */
    uint32_t size_limit;
    bool reported, exhausted, incomplete, names_stated;
};

/* A set of literals that is kept on their atoms, and emptied in constant time. */
static inline void marks_clear(Search *search)
{
    search->marking += 4;
}

static inline unsigned sign_bit(bool positive)
{
    return positive ? 2 : 1;
}

/* Returns the bits of the signs with which the atom was in the set before. */
static inline unsigned mark_literal(const Search *search, Literal literal)
{
    uint64_t *mark = &note_of(literal.atom)->mark;
    const unsigned before = *mark > search->marking ? *mark - search->marking : 0;
    *mark = search->marking + (before | sign_bit(literal.positive));
    return before;
}

/* ---- prepare.c */

/* Imports the clauses, leaves out those that are not needed, and queues the rest. */
void prepare_inputs(Search *search);

/* Sets each symbol's distance from the goal, and returns each clause's. */
enum { DISTANCE_UNREACHED = UINT8_MAX };
const uint8_t *relevance_measure(Search *search, Arena *scratch, const DerivedList *clauses);

/* ---- units.c */

void units_add(Search *search, Derived *unit);
void units_remove(Search *search, const Derived *unit);

/* Makes the equation rewrite its `side`, whatever the ordering says. */
void units_define(Search *search, Derived *unit, uint32_t side);

/* The normal form of a term or of an atom that is not an equation, or else a form larger than
 * `size_limit`: shared terms can be exponentially larger than the memory that they take. */
const Term *units_rewrite(Search *search, const Term *term);

/* The rule that decides an atom in normal form, or NULL. */
const UnitRule *units_decide(Search *search, const Term *atom);

/* Whether the rule rewrites `term` at the top. */
bool units_apply(Search *search, const UnitRule *rule, const Term *term);

/* The link that the term had at a date, or NULL. */
const Link *units_link_at(const Search *search, const Term *term, uint32_t date);

/* ---- ac.c */

/* Notes if the unit says that a function is associative or commutative. */
void ac_detect(Search *search, const Derived *unit);

/* Whether the sides differ only by those laws, and are too large to be needed for stating them. */
bool ac_joinable(const Search *search, const Term *left, const Term *right);

/* ---- joinable.c */

/* Whether the inference, under the present bindings, is a superposition that is not prime. */
bool joinable_below_overlap(Search *search, const Inference *inference);

/* Whether the clause is an equation whose ground instances the rules seem to join. */
bool joinable_when_ground(Search *search, const Derived *clause);

/* ---- simplify.c */

/* It rests on the search's `conditions`. */
Derived *derived_new(Search *search, const Inference *inference, const Literal *literals,
                     size_t count);

/* Both disregard the order of the literals. */
uint64_t literals_hash(const Literals *literals);
bool derived_has_literals(const Derived *clause, const Literals *literals);

/* A new clause with the same literals and conditions. */
Derived *simplify_copy(Search *search, Derived *clause);

/* The newer term goes on the left, so that an equation and its mirror image are one atom. */
const Term *equation_make(Search *search, const Term *left, const Term *right);

const Term *equation_mirror(Search *search, const Term *equation);

/* Simplifies the draft into `literals`. False if it is redundant, or too large to keep. */
bool simplify_draft(Search *search);

/* The clause itself, a simpler one that replaces it, or NULL if it is redundant. The first uses
 * unit clauses only, and the second all the active clauses. */
Derived *simplify_by_units(Search *search, Derived *clause);
Derived *simplify_fully(Search *search, Derived *clause);

/* What the clause becomes by an inference that makes it redundant; NULL if that is, too. */
Derived *simplify_replace(Search *search, const Inference *inference);

/* ---- redundancy.c */

/* Works out the features, and puts the literals in the best order for matching. */
void redundancy_prepare(Derived *clause);

/* Whether `general` subsumes the clause, or cuts from it the literal put in `cut`. */
bool redundancy_compare(Search *search, const Derived *general, const Derived *specific,
                        uint32_t *cut);

/* An active clause of which that is so, or NULL. */
Derived *redundancy_find(Search *search, const Derived *clause, uint32_t *cut);

/* Lets the clause simplify others from now on, and takes out the active ones that it does. The
 * inferences that replace those are put in `displaced`. */
void redundancy_enter(Search *search, Derived *given);

void redundancy_leave(Search *search, const Derived *clause);

/* ---- conditions.c */

/* Starts `conditions` afresh from two clauses; either may be NULL. */
void conditions_inherit(Search *search, const Derived *first, const Derived *second);

/* Returns whether it is new. */
bool conditions_add(Search *search, Assumption assumption);
void conditions_borrow(Search *search, const Conditions *conditions);
bool conditions_include(const Search *search, const Conditions *conditions);
const Conditions *conditions_keep(Search *search, const Inference *inference);

/* Has the inference made again if something borrowed is given up. Returns whether that can be. */
bool conditions_freeze(Search *search, const Inference *inference);

/* Takes a clause out of the search: for good, or for as long as what is borrowed holds. */
void conditions_supersede(Search *search, Derived *clause);

/* ---- split.c */

/* Sets `groups` to the first literal of each literal's part, and returns the number of parts. */
uint32_t split_groups(Search *search, const Derived *clause);

/* The assumption that a part holds; NO_ASSUMPTION if it has no name and none is to be made. */
Assumption split_name(Search *search, const Derived *clause, uint32_t group, bool create);

/* Returns whether the clause was split, and so need not be given. */
bool split_clause(Search *search, Derived *clause);

/* Changes the assumptions to avoid the `conflicts`, and the clauses with them. */
void split_reconsider(Search *search);

/* ---- select.c */

/* Fills `eligible` with the literals that inferences may use. Returns whether one is selected. */
bool select_literals(Search *search, const Derived *clause);

/* ---- infer.c */

/* Indexes the given clause and makes all inferences between it and the active clauses. */
void infer_all(Search *search, Derived *given);

/* Looks whether one of the `new_units` contradicts an active unit, without waiting for its turn. */
void infer_unit_conflicts(Search *search);

/* ---- conclude.c */

/* The offset at which the variables of each parent are read. */
static inline uint32_t parent_offset(const Inference *inference, uint32_t parent)
{
    return parent ? inference->parents[0]->variables : 0;
}

/* Unifies what the inference unifies. The caller undoes the bindings. */
bool conclude_unify(Search *search, const Inference *inference);

/* Whether, under the present bindings, no side that is used is the lesser one. */
bool conclude_is_ordered(Search *search, const Inference *inference);

/* Fills the draft, under the present bindings. */
void conclude_draft(Search *search, const Inference *inference);

/* ---- cost.c */

enum { PROFILE_COST_LIMIT = (1 << 24) - 1 };

typedef struct {
    uint32_t plain, related; /* Costs. */
    uint32_t depth;
    bool from_goal, has_variables, has_positive;
} Profile;

Profile profile_of_clause(Search *search, const Derived *clause);

/* Of a resolution or superposition under the present bindings, before it is simplified. */
Profile profile_of_conclusion(Search *search, const Inference *inference);

/* ---- queue.c */

void queue_add(Search *search, Derived *clause);

/* Simplifies the draft, and queues it unless it is redundant or known. */
void queue_conclusion(Search *search, const Inference *inference);

/* The next clause to be given. NULL if it built a deferred one instead, or has set `exhausted`. */
Derived *queue_take(Search *search);

#endif
