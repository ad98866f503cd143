#include "logic/unify.h"

/* Bindings can chain terms to any depth, though each term is bounded. */
static void check_depth(uint32_t depth)
{
    if (depth > TERM_DEPTH_LIMIT)
        budget_stop(LIMIT_DEPTH);
}

static void slots_cover(Unifier *unifier, size_t count)
{
    if (count <= unifier->slots.count)
        return;
    vec_reserve(unifier->arena, &unifier->trail, count);
    while (unifier->slots.count < count)
        vec_push(unifier->arena, &unifier->slots, (Slot){0});
}

static Slot *slot_of(const Unifier *unifier, const Term *variable, uint32_t offset)
{
    return &unifier->slots.at[offset + variable_index(variable)];
}

/* Each bound slot is entered once, so shared bindings do not make the check exponential. */
static bool occurs(Unifier *unifier, const Slot *wanted, const Term *term, uint32_t offset,
                   uint32_t depth)
{
    while (term_is_variable(term)) {
        Slot *slot = slot_of(unifier, term, offset);
        if (slot == wanted)
            return true;
        if (!slot->binding.term || slot->visited == unifier->check)
            return false;
        slot->visited = unifier->check;
        term = slot->binding.term;
        offset = slot->binding.offset;
    }
    check_depth(depth);
    budget_spend(1);
    for (uint32_t i = 0; i < term->arity; i++)
        if (!term_is_ground(term->args[i]) &&
            occurs(unifier, wanted, term->args[i], offset, depth + 1))
            return true;
    return false;
}

static bool bind(Unifier *unifier, Binding variable, Binding value)
{
    Slot *slot = slot_of(unifier, variable.term, variable.offset);
    if (term_is_variable(value.term)) {
        if (slot == slot_of(unifier, value.term, value.offset))
            return true;
    } else if (!term_is_ground(value.term)) {
        unifier->check++;
        if (occurs(unifier, slot, value.term, value.offset, 0))
            return false;
    }
    slot->binding = value;
    unifier->trail.at[unifier->trail.count++] = variable.offset + variable_index(variable.term);
    return true;
}

static bool unify_parts(Unifier *unifier, Binding left, Binding right, uint32_t depth)
{
    left = unifier_follow(unifier, left);
    right = unifier_follow(unifier, right);
    if (term_is_variable(left.term))
        return bind(unifier, left, right);
    if (term_is_variable(right.term))
        return bind(unifier, right, left);
    if (left.term->symbol != right.term->symbol)
        return false;
    if (term_is_ground(left.term) && term_is_ground(right.term))
        return left.term == right.term;
    if (left.term == right.term && left.offset == right.offset)
        return true;
    check_depth(depth);
    budget_spend(2);
    for (uint32_t i = 0; i < left.term->arity; i++)
        if (!unify_parts(unifier, (Binding){left.term->args[i], left.offset},
                         (Binding){right.term->args[i], right.offset}, depth + 1))
            return false;
    return true;
}

bool unify(Unifier *unifier, const Term *left, uint32_t left_offset, const Term *right,
           uint32_t right_offset)
{
    slots_cover(unifier, MAX(left_offset + left->variables, right_offset + right->variables));
    const size_t mark = unifier_mark(unifier);
    if (unify_parts(unifier, (Binding){left, left_offset}, (Binding){right, right_offset}, 0))
        return true;
    unifier_undo(unifier, mark);
    return false;
}

static const Term *image_of(Unifier *unifier, Bank *bank, const Term *term, uint32_t offset,
                            uint32_t depth);

static const Term *variable_image(Unifier *unifier, Bank *bank, const Term *variable,
                                  uint32_t offset, uint32_t depth)
{
    Slot *slot = slot_of(unifier, variable, offset);
    if (slot->imaged == unifier->conclusion)
        return slot->image;
    if (slot->binding.term) {
        const Binding value = unifier_follow(unifier, slot->binding);
        slot->image = image_of(unifier, bank, value.term, value.offset, depth);
    } else {
        slot->image = term_variable(bank, unifier->renaming ? unifier->renamed++
                                                            : offset + variable_index(variable));
    }
    slot->imaged = unifier->conclusion;
    return slot->image;
}

static const Term *image_of(Unifier *unifier, Bank *bank, const Term *term, uint32_t offset,
                            uint32_t depth)
{
    if (term_is_ground(term))
        return term;
    if (term_is_variable(term))
        return variable_image(unifier, bank, term, offset, depth);
    check_depth(depth);
    budget_spend(3);
    TermDraft draft;
    const Term **args = term_draft(bank, &draft, term);
    for (uint32_t i = 0; i < term->arity; i++)
        args[i] = image_of(unifier, bank, term->args[i], offset, depth + 1);
    return term_finish(bank, &draft, term);
}

const Term *unifier_resolve(Unifier *unifier, Bank *bank, const Term *term, uint32_t offset)
{
    unifier_conclude(unifier);
    unifier->renaming = false;
    return unifier_apply(unifier, bank, term, offset);
}

void unifier_conclude(Unifier *unifier)
{
    unifier->conclusion++;
    unifier->renamed = 0;
    unifier->renaming = true;
}

const Term *unifier_apply(Unifier *unifier, Bank *bank, const Term *term, uint32_t offset)
{
    slots_cover(unifier, offset + term->variables);
    return image_of(unifier, bank, term, offset, 0);
}

static inline bool match_variable(Matcher *matcher, const Term *variable, const Term *target)
{
    const Term **value = &matcher->values.at[variable_index(variable)];
    if (*value)
        return *value == target;
    *value = target;
    matcher->trail.at[matcher->trail.count++] = variable_index(variable);
    return true;
}

/* `pattern` is not a variable. */
static bool match_parts(Matcher *matcher, const Term *pattern, const Term *target)
{
    if (term_is_ground(pattern))
        return pattern == target;
    if (pattern->symbol != target->symbol || pattern->size > target->size)
        return false;
    budget_spend(1);
    for (uint32_t i = 0; i < pattern->arity; i++) {
        const Term *part = pattern->args[i];
        if (!(term_is_variable(part) ? match_variable(matcher, part, target->args[i])
                                     : match_parts(matcher, part, target->args[i])))
            return false;
    }
    return true;
}

bool match(Matcher *matcher, const Term *pattern, const Term *target)
{
    if (matcher->values.count < pattern->variables) {
        vec_reserve(matcher->arena, &matcher->trail, pattern->variables);
        while (matcher->values.count < pattern->variables)
            vec_push(matcher->arena, &matcher->values, NULL);
    }
    if (term_is_variable(pattern))
        return match_variable(matcher, pattern, target);
    const size_t mark = matcher_mark(matcher);
    if (match_parts(matcher, pattern, target))
        return true;
    matcher_undo(matcher, mark);
    return false;
}
