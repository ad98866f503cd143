/* The inside of a least model.
 *
 * Evaluation is bottom-up and semi-naive, but only of what is demanded. A Demand holds the values
 * for which a predicate has been asked about, in some of its columns. Each rule runs as a Pipeline
 * guarded by those values: before it reaches a derived literal, it demands what that literal will
 * need. Demands within a recursive component join that component's fixpoint (this is the method of
 * magic sets); demands on lower ones are settled on the location, so negation sees final answers.
 */
#ifndef ENTAIL_EVAL_LEAST_TABLING_H
#define ENTAIL_EVAL_LEAST_TABLING_H

#include "eval/join/join.h"
#include "eval/least/least.h"

typedef struct Extension Extension;
typedef struct Pipeline Pipeline;
typedef VEC(Pipeline *) Pipelines;

typedef struct {
    JoinLiteral literal;
    Extension *extension; /* NULL for a test. */
} Subgoal;

/* A rule, ready for joins. */
typedef struct {
    const ProgramRule *rule; /* NULL if it only passes on facts. */
    const Argument *head;
    Subgoal *body;
    uint32_t count, variables;
} JoinRule;

typedef VEC(JoinRule) JoinRules;

typedef struct {
    Extension *extension;
    Columns columns;
    Relation *asked; /* Values for those columns. */
    int32_t settled; /* So many of those are known to be answered. */
    Columns carried; /* If any, reachability answers it. */
} Demand;

/* Predicates that depend on each other. */
typedef struct {
    VEC(Extension *) members;
    VEC(Demand *) demands; /* Those that pipelines answer; the first `started` have theirs. */
    size_t started;
    Pipelines pipelines;
    Map readers; /* From each relation that gains rows to the pipelines that read it, by index. */
    /* The pipelines that may have new rows to advance by, and to answer by. */
    VEC(Word) pending[2];
    bool recursive;
    uint32_t height; /* Of the components below it. */
} Component;

typedef struct {
    const ProgramRule *rule;
    size_t values;
} KeptReason;

struct Extension {
    Relation *answers; /* True tuples, and among them all that have been demanded. */
    bool complete, guarded;
    bool changed; /* By the options, from what the theory alone gives. */
    Component *component;
    uint32_t place; /* Among the component's members. */
    JoinRules join_rules;
    Extension *steps; /* If it is a transitive closure: that of which it is one. */
    VEC(Demand *) demands;
    Map carried;             /* What reachability_columns has given. */
    VEC(KeptReason) reasons; /* For each answer. */
};

struct LeastModel {
    Arena *arena;
    const Theory *theory;
    LeastOptions options;
    RuleBook rules;
    Map given; /* The relations of the options. */
    Map extensions;
    VEC(Component *) components; /* Each after those that it uses. */
    Join join;                   /* Joins never nest, so one serves all. */
    VEC(TermId) reason_values;
    bool ill_sorted;
    /* While one atom is asked about: its component stops as soon as it is derived. */
    const Extension *sought;
    const TermId *sought_tuple;
    VEC(TermId) found; /* Heads that wait to be added, and their values. */
};

/* A predicate gets its extension when it is first wanted, with all that it depends on. */
Extension *extension_of(LeastModel *model, Symbol predicate);
Subgoal subgoal_of(Arena *arena, LeastModel *model, Literal literal);
const Argument *arguments_of(Arena *arena, const Term *const *terms, size_t count);

/* Puts before each literal such as P(x, x) one that lists the values that x can have, where that
 * turns a demand for all of P into ground questions. `own` is the component of the head, or NULL.
 */
void join_rule_narrow(Arena *arena, LeastModel *model, JoinRule *join_rule, const Component *own);

/* The arguments in `columns`. */
const Argument *arguments_in(Arena *arena, const Argument *arguments, Columns columns);

/* `incremental` says that the values will come in many small batches. */
Demand *demand_for(LeastModel *model, Extension *extension, Columns columns, bool incremental);

/* Derives all that has been asked of the demand so far; false if it stopped at the sought atom. */
bool demand_settle(LeastModel *model, Demand *demand);

typedef struct {
    const JoinRule *join_rule;
    Relation *asked;
    const Argument *guard; /* The arguments that a row of `asked` binds. */
    Relation *target;      /* Receives the heads. */
    Extension *owner;      /* The extension of those heads, if the rule is part of a fixpoint. */
    bool incremental;
    size_t most; /* As in a LeastQuery. */
} PipelineDesign;

/* NULL if the guard and the body leave a variable unbound. */
Pipeline *pipeline_new(Arena *arena, LeastModel *model, PipelineDesign design);

/* Draws the conclusions of the rows that are new since the last call. False if there were none. */
bool pipeline_advance(Pipeline *pipeline);

/* The same, but a recursive rule leaves new questions, which lead to further ones, for later. */
bool pipeline_answer(Pipeline *pipeline);

/* The relations that gain rows while it is in use, and those that it adds to; NULL past the last.
 */
Relation *pipeline_source(const Pipeline *pipeline, uint32_t *next);
Relation *pipeline_target(const Pipeline *pipeline, size_t index);

/* Runs the component's pipelines to their fixed point; false if it stopped at the sought atom. */
bool component_settle(LeastModel *model, Component *component);

/* The columns that reachability would carry for a demand on `columns` of a recursive predicate;
 * none if it cannot answer it. */
Columns reachability_columns(LeastModel *model, const Extension *extension, Columns columns);

/* For a literal such as P(x, x) of a finished component, whose recursion passes one of those
 * columns through: that column, and in `sources` the rules from which its values come. Else -1. */
int reachability_diagonal(LeastModel *model, const Subgoal *subgoal, JoinRules *sources);
void reachability_answer(LeastModel *model, Demand *demand);

#endif
