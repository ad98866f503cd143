#include "learn/smallest/catalogue.h"

#include "learn/smallest/redundancy.h"

Catalogue *catalogue_new(Arena *arena, const RuleTask *task, const Language *language,
                         bool recursive)
{
    Catalogue *catalogue = NEW(arena, Catalogue);
    *catalogue = (Catalogue){arena, task, *language, recursive, .coverer.join.arena = arena};
    if (recursive)
        catalogue->language = language_with(
            arena, language, form_new(arena, task->bank, &language->head, NULL, NULL));
    catalogue->language.head_required = language_head(language);
    /* With no negative to keep out, one literal for each variable of the head does all that more
     * do. */
    if (task->negatives.count == 0 && !catalogue->language.directed && language->shrinkable)
        catalogue->language.max_body = MIN(language->max_body, language->head.arity);
    const Body empty = body_empty(language);
    vec_push(arena, &catalogue->frontier, body_keep(arena, &empty));
    return catalogue;
}

static Mask recursive_literals(const Catalogue *catalogue, const Body *body)
{
    Mask calls = 0;
    for (uint32_t i = 0; i < body->count && catalogue->recursive; i++)
        calls |=
            (Mask)(literal_form_number(body->literals[i]) == catalogue->language.forms.count - 1)
            << i;
    return calls;
}

bool catalogue_is_recursive(const Catalogue *catalogue, const Body *body)
{
    return recursive_literals(catalogue, body) != 0;
}

/* A call on the head's own arguments adds nothing. A task with a bias is meant for Prolog, so it
 * also goes without the calls that Popper leaves out for making Prolog loop. */
static bool is_allowed_call(const Catalogue *catalogue, BodyLiteral call)
{
    const Language *language = &catalogue->language;
    const Mask inputs = literal_form(language, call)->inputs;
    Mask unmoved = 0;
    for (uint32_t slot = 0; slot < language->head.arity; slot++)
        unmoved |= (Mask)(literal_variable(call, slot) == slot) << slot;
    if (!catalogue->task->theory->bias)
        return unmoved != language_head(language);
    if (language->head.arity == 2 &&
        (literal_variable(call, 0) == 1 || literal_variable(call, 1) == 0))
        return false;
    return literal_variables(language, call) & ~language_head(language) &&
           (!inputs || __builtin_popcount(inputs) > 2 || inputs & ~unmoved);
}

/* Whether the other literals can hold together, and none follows from the rest. */
static bool is_worthwhile(Catalogue *catalogue, const Body *body, Mask calls)
{
    Language anywhere = catalogue->language;
    anywhere.head.arity = 0;
    Body rest;
    body_select(body, ~calls, &rest);
    coverer_plan(&catalogue->coverer, &anywhere, &rest, 0);
    if (!join_first(&catalogue->coverer.join))
        return false;
    Mask variables[RULE_LITERALS];
    for (uint32_t i = 0; i < rest.count; i++)
        variables[i] = literal_variables(&anywhere, rest.literals[i]);
    for (uint32_t i = 0; i < rest.count; i++) {
        if (!literal_is_removable(&catalogue->language, &rest, variables, i))
            continue;
        rest.literals[i] ^= LITERAL_NEGATED;
        coverer_plan(&catalogue->coverer, &anywhere, &rest, 0);
        rest.literals[i] ^= LITERAL_NEGATED;
        if (!join_first(&catalogue->coverer.join))
            return false;
    }
    return true;
}

static void consider(const Body *extended, void *context)
{
    Catalogue *catalogue = context;
    const Mask calls = recursive_literals(catalogue, extended), last = 1U << (extended->count - 1);
    if (calls & last &&
        (calls != last || !is_allowed_call(catalogue, extended->literals[extended->count - 1])))
        return;
    Body body;
    body_copy(&body, extended);
    const uint64_t hash = body_canonicalise(&catalogue->language, &body);
    budget_spend(10);
    if (body_set_find(&catalogue->seen, &body, hash) != BODY_ABSENT)
        return;
    body_set_add(catalogue->arena, &catalogue->seen, &body, hash);
    if (!is_worthwhile(catalogue, extended, calls))
        return;
    const Body *kept = vec_last(&catalogue->seen.bodies);
    vec_push(catalogue->arena, &catalogue->frontier, kept);
    if (body_is_rule(&catalogue->language, kept))
        vec_push(catalogue->arena, &catalogue->rules, kept);
}

bool catalogue_grow(Catalogue *catalogue)
{
    if (catalogue->length == catalogue->language.max_body)
        return false;
    Bodies sources = catalogue->frontier;
    catalogue->frontier = (Bodies){0};
    catalogue->length++;
    vec_each (source, &sources)
        body_each_extension(&catalogue->language, *source, mask_below((*source)->variables),
                            consider, catalogue);
    vec_release(catalogue->arena, &sources);
    return catalogue->frontier.count > 0;
}

static void plan(Catalogue *catalogue, const Body *body, Relation *head, Mask wanted)
{
    if (catalogue->recursive)
        vec_last(&catalogue->language.forms).relation = head;
    coverer_plan(&catalogue->coverer, &catalogue->language, body, wanted);
    budget_spend(10 * body->count);
}

void catalogue_plan(Catalogue *catalogue, const Body *body, Relation *head)
{
    catalogue->coverer.delta = NULL;
    plan(catalogue, body, head, 0);
}

/* Semi-naive: with one call in a rule, each round reads only the rows that the last one added. */
bool catalogue_derive(Catalogue *catalogue, const Bodies *rules, Relation *model,
                      Relation *forbidden)
{
    Join *join = &catalogue->coverer.join;
    RowRange *delta = &catalogue->delta;
    catalogue->coverer.delta = delta;
    *delta = (RowRange){0, 0};
    for (bool first = true; first || delta->start < delta->end; first = false) {
        vec_each (rule, rules) {
            if (catalogue_is_recursive(catalogue, *rule) == first)
                continue;
            plan(catalogue, *rule, model, language_head(&catalogue->language));
            for (bool found = join_first(join); found; found = join_next(join)) {
                const int32_t known = model->count;
                budget_spend(3);
                if (relation_add(model, join->values) == known && forbidden &&
                    relation_find(forbidden, join->values) != ROW_NONE)
                    return false;
            }
        }
        *delta = (RowRange){delta->end, model->count};
    }
    return true;
}

bool extensions_add(Arena *arena, Extensions *extensions, const Relation *relation, size_t size,
                    size_t rules)
{
    uint64_t key = 0, check = 0;
    for (int32_t row = 0; row < relation->count; row++) {
        const uint64_t hash =
            hash_bytes(relation_row(relation, row), relation->arity * sizeof(TermId));
        key += hash;
        check += hash_mix(hash_mix(0, hash), hash >> 17);
    }
    budget_spend((uint64_t)relation->count);
    for (HashProbe probe = hash_probe(key); hash_next(&extensions->table, &probe);) {
        const KnownExtension *known = &extensions->known.at[probe.index];
        if (known->check == check && known->size <= size && known->rules <= rules)
            return false;
    }
    vec_push(arena, &extensions->known, (KnownExtension){check, size, rules});
    hash_insert(arena, &extensions->table, key, (uint32_t)extensions->known.count - 1);
    return true;
}
