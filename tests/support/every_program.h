/* The least costs of tiny tasks, by an enumeration that prunes nothing and shares no code with the
 * learners. Values are 0 to 7; a relation is a set of the numbers 8 × first + second. */
#ifndef ENTAIL_TESTS_SUPPORT_EVERY_PROGRAM_H
#define ENTAIL_TESTS_SUPPORT_EVERY_PROGRAM_H

#include "base/hash.h"

enum { VALUES = 8, VARIABLES = 4, PREDICATES = 6, EXAMPLES = 10, NONE = 100000, LITERALS = 80 };

typedef struct {
    unsigned arity;
    uint64_t holds;
    unsigned types[2];
    bool inputs[2];
} Predicate;

typedef struct {
    Predicate head, predicates[PREDICATES];
    unsigned count, values, max_vars, max_body, max_clauses, max_depth;
    bool typed, directed, noisy, non_datalog;
    unsigned counted; /* If not 0: one more than the exact number of variables of type 1. */
    unsigned examples, tuples[EXAMPLES], copies[EXAMPLES], positive;
} World;

typedef struct {
    unsigned predicate, variables[2];
} Atom;

/* What a rule derives is `holds`. `calls` says whether it has the world's last predicate. */
typedef struct {
    Atom body[6];
    unsigned length;
    uint64_t holds;
    bool calls;
} Rule;

typedef VEC(Rule) Rules;

/* Every rule that the world allows. */
Rules list_rules(Arena *arena, const World *world);

/* What a rule of three variables derives. */
uint64_t consequences(const World *world, const Rule *rule);

/* Leaves the model in the world's last predicate, too. */
uint64_t least_model(World *world, const Rule *const *program, unsigned count);

/* With at most `clauses` of the rules, or any number for 0. */
size_t least_plain_cost(const World *world, const Rules *rules, unsigned clauses);

/* Of the programs that add rules from `first` on to `count` rules of this `size`. */
size_t least_recursive_cost(World *world, const Rules *rules, const Rule **program, unsigned count,
                            size_t first, size_t size);

/* With one invented predicate of this arity. */
size_t least_inventive_cost(Arena *arena, const World *world, unsigned arity);

#endif
