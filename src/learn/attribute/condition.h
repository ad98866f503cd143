/* Conditions on one feature of an example, and conjunctions of them. A condition on an unknown
 * cell is neither true nor false. */
#ifndef ENTAIL_LEARN_ATTRIBUTE_CONDITION_H
#define ENTAIL_LEARN_ATTRIBUTE_CONDITION_H

#include "decide/local/features.h"
#include "logic/number.h"

/* Without a term it reads `symbol`(x). With one, the value stands to it in the relation `symbol`:
 * equality or a comparison. */
typedef struct {
    const Feature *feature;
    Range codes; /* Where that holds. */
    Symbol symbol;
    const Term *term;
    bool negated;
} Condition;

typedef VEC(Condition) Conditions;
typedef VEC(Conditions) Conjunctions;

/* Whether it is tested by thresholds. */
static inline bool feature_is_numeric(const Feature *feature)
{
    return feature->ordered && feature->column.attribute.numeric;
}

/* Whether it is tested as P(x) and ¬P(x): a unary predicate, or a yes/no column. */
bool feature_is_boolean(const Feature *feature);

Condition condition_is(const Feature *feature, uint32_t code);

/* That a unary predicate holds at these of the attribute's values. False if the values are not
 * neighbours. */
bool condition_in(const Feature *feature, Symbol predicate, const Terms *values,
                  Condition *condition);

/* For a feature whose values are ordered. */
Condition condition_compare(const Bank *bank, const Feature *feature, Symbol comparison,
                            const Term *number);

static inline Condition condition_not(Condition condition)
{
    condition.negated = !condition.negated;
    return condition;
}

static inline Truth condition_truth(const Condition *condition, size_t row)
{
    const uint32_t code = column_cell(&condition->feature->column, row);
    return code == CELL_UNKNOWN ? TRUTH_UNKNOWN
                                : (Truth)(range_has(condition->codes, code) != condition->negated);
}

/* Among the values that the examples have. */
bool condition_implies(const Condition *a, const Condition *b);

/* Which of `count` rows from `first` on are known to give the condition this truth. */
void condition_select(const Condition *condition, bool truth, size_t first, size_t count,
                      Word *out);

/* A copy with one more condition, and without those that this makes needless. */
Conditions conjunction_with(Arena *arena, const Conditions *conjunction, Condition condition);

/* About the variable 0. Bounds on one attribute share their ∃. */
const Formula *conjunction_formula(Arena *arena, const Features *features,
                                   const Conditions *conjunction);

#endif
