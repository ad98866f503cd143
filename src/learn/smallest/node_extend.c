/* A part is tried only if all that remains of it without any one literal can still be extended, and
 * it can cover only the examples that all those cover. In a pass that leaves nothing out, a part
 * that has not been met has been ruled out. */
#include "learn/smallest/node.h"
#include "learn/smallest/redundancy.h"

typedef struct {
    const Parts *parts;
    const Pass *pass;
    PerThread *thread;
    Drafts drafts;
    /* The body being extended: its variables, and those that nothing binds yet. */
    const Node *source;
    Mask held, pending;
    /* The extension: the variables of each literal, and the covers of its pieces. */
    Mask variables[RULE_LITERALS];
    VEC(const Word *) inherited;
} Drafter;

static Mask pending_variables(const Pass *pass, const Body *body)
{
    const Language *language = pass->language;
    if (!language->directed)
        return 0;
    return body_variables(language, body) & ~body_bound(language, body, language_head(language));
}

/* Takes over the bounds of a smaller part within the draft. False if they rule the draft out. */
static bool inherit(Drafter *drafter, Body *piece, Draft *draft)
{
    const Parts *parts = drafter->parts;
    const int32_t number =
        body_set_find(&parts->bodies, piece, body_canonicalise(parts->language, piece));
    budget_spend(10);
    const Node *node = number == BODY_ABSENT ? NULL : &parts->nodes.at[number];
    const bool met = node && node->pass == parts->pass;
    if (!met && !drafter->pass->partial && !pending_variables(drafter->pass, piece))
        return false;
    if (!node)
        return true;
    draft->ceiling = MIN(draft->ceiling, node->ceiling);
    draft->limit = MIN(draft->limit, met ? node->limit : node->ceiling);
    if (draft->limit <= draft->body->count)
        return false;
    vec_push(drafter->thread->batch, &drafter->inherited, node->cover);
    return true;
}

/* Inherits from what remains without each literal from `first` to before `end`. */
static bool inherit_without(Drafter *drafter, Draft *draft, uint32_t first, uint32_t end)
{
    const Body *body = draft->body;
    const Mask head = language_head(drafter->parts->language);
    for (uint32_t left_out = first; left_out < end; left_out++) {
        /* Pieces without the new literal have had their say through the body being extended. */
        const Mask linked = linked_literals(
            drafter->variables, mask_below(body->count) ^ 1U << left_out, head, body->count - 1);
        Mask held = 0;
        mask_each (i, linked)
            held |= drafter->variables[i];
        Body piece;
        body_select(body, linked, &piece);
        if (held & head && !inherit(drafter, &piece, draft))
            return false;
    }
    return true;
}

/* A variable that is not bound yet must be the next thing seen to. */
static bool is_next_step(const Drafter *drafter, const Body *body)
{
    const BodyLiteral added = body->literals[body->count - 1];
    const Form *form = literal_form(drafter->parts->language, added);
    if (!drafter->pending)
        return true;
    return literal_variables_in(added, mask_below(form->slots) & ~form->inputs) & drafter->pending;
}

/* Most extensions fail at the first piece that is looked up, and most others have been met. */
static void consider(const Body *extended, void *context)
{
    Drafter *drafter = context;
    const Parts *parts = drafter->parts;
    const size_t bytes = parts->sample->words * sizeof(Word);
    const uint32_t last = extended->count - 1;
    drafter->variables[last] = literal_variables(parts->language, extended->literals[last]);
    /* A body that lacks a variable of the head needs one more literal at least. */
    const Mask lacking =
        parts->language->head_required & ~(drafter->held | drafter->variables[last]);
    if (drafter->source->limit < extended->count + 1 + (lacking != 0) ||
        !is_next_step(drafter, extended))
        return;
    Draft draft = {extended, 0, NULL, drafter->source->ceiling, drafter->source->limit};
    drafter->inherited.count = 0;
    if (!inherit_without(drafter, &draft, 0, MIN(last, 1)))
        return;
    Body body;
    body_copy(&body, extended);
    budget_spend(10);
    draft.hash = body_canonicalise(parts->language, &body);
    const int32_t known = body_set_find(&parts->bodies, &body, draft.hash);
    if (known != BODY_ABSENT &&
        (parts->nodes.at[known].pass == parts->pass || !parts->nodes.at[known].cover))
        return;
    if (!inherit_without(drafter, &draft, 1, last))
        return;
    Arena *arena = drafter->thread->batch;
    draft.body = body_keep(arena, &body);
    draft.cover = known == BODY_ABSENT ? arena_copy(arena, drafter->source->cover, bytes) : NULL;
    for (size_t i = 0; i < drafter->inherited.count && draft.cover; i++)
        bitset_and(draft.cover, draft.cover, drafter->inherited.at[i], parts->sample->words);
    vec_push(arena, &drafter->drafts, draft);
}

static Drafter drafter_of(const Parts *parts, const Pass *pass, PerThread *thread,
                          const Node *source, const Body *body)
{
    Drafter drafter = {parts, pass, thread, .source = source,
                       .pending = pending_variables(pass, body)};
    for (uint32_t i = 0; i < body->count; i++)
        drafter.held |= drafter.variables[i] = literal_variables(pass->language, body->literals[i]);
    thread->out_of_length |= body->count + 1 == pass->language->max_body;
    thread->out_of_variables |= body->variables == pass->language->max_vars;
    return drafter;
}

Drafts node_extend(const Parts *parts, const Pass *pass, PerThread *thread, uint32_t number)
{
    const Language *language = pass->language;
    const Body empty = body_empty(language);
    const Body *body = number == NODE_ROOT ? &empty : parts->bodies.bodies.at[number];
    Drafter drafter = drafter_of(
        parts, pass, thread, number == NODE_ROOT ? &parts->root : &parts->nodes.at[number], body);
    const Mask anchors =
        body->count ? drafter.held & ~language_head(language) : language_head(language);
    body_each_extension(&parts->offering, body, anchors, consider, &drafter);
    return drafter.drafts;
}

static void consider_option(const Body *extended, void *context)
{
    Drafter *drafter = context;
    const uint32_t last = extended->count - 1;
    drafter->variables[last] =
        literal_variables(drafter->parts->language, extended->literals[last]);
    Draft draft = {extended, 0, NULL, drafter->source->ceiling, drafter->source->limit};
    drafter->inherited.count = 0;
    if (!inherit_without(drafter, &draft, 0, last))
        return;
    draft.body = body_keep(drafter->thread->batch, extended);
    vec_push(drafter->thread->batch, &drafter->drafts, draft);
}

Drafts node_options(const Parts *parts, const Pass *pass, PerThread *thread, uint32_t number)
{
    const Body *body = parts->bodies.bodies.at[number];
    Drafter drafter = drafter_of(parts, pass, thread, &parts->nodes.at[number], body);
    body_each_extension(&parts->offering, body, mask_below(body->variables), consider_option,
                        &drafter);
    return drafter.drafts;
}
