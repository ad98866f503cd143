#include "decide/chain/backward.h"

typedef struct Consumer Consumer;

typedef struct {
    Literal literal;
    Lemmas answers;
    VEC(Consumer *) consumers;
    bool proved; /* As it stands, so further answers could add nothing. */
    uint32_t number;
} Goal;

struct Consumer {
    Inference *inference; /* NULL for the task of opening `owner`. */
    Goal *owner, *awaited;
    size_t seen; /* Of the awaited goal's answers. */
    bool queued;
    Consumer *next;
};

struct Backward {
    Chainer *chainer;
    Goal *top;
    Map goals, answered;
    Consumer *first, *last; /* The queue. */
    Literals dead_ends;
};

static void enqueue(Backward *search, Consumer *consumer)
{
    if (consumer->queued)
        return;
    consumer->queued = true;
    consumer->next = NULL;
    *(search->first ? &search->last->next : &search->first) = consumer;
    search->last = consumer;
}

static Goal *goal_for(Backward *search, Literal literal)
{
    Arena *arena = search->chainer->arena;
    literal = chainer_canonical(search->chainer, literal);
    Goal *goal = map_pointer(&search->goals, literal_key(literal));
    if (goal)
        return goal;
    goal = NEW(arena, Goal);
    *goal = (Goal){.literal = literal, .number = search->goals.entries.count};
    *map_at(arena, &search->goals, literal_key(literal)) = (uintptr_t)goal;
    Consumer *opening = NEW(arena, Consumer);
    opening->owner = goal;
    enqueue(search, opening);
    return goal;
}

static void add_answer(Backward *search, Goal *goal, Inference *lemma)
{
    Arena *arena = search->chainer->arena;
    const Term *atom = lemma->literal.atom;
    const bool astray =
        term_is_ground(goal->literal.atom) && term_is_ground(atom) && atom != goal->literal.atom;
    if (astray || !map_add(arena, &search->answered, (uint64_t)goal->number << 32 | atom->id)) {
        inference_release(search->chainer, lemma);
        return;
    }
    vec_push(arena, &goal->answers, lemma);
    goal->proved = atom == goal->literal.atom;
    budget_spend(20 + goal->consumers.count);
    vec_each (consumer, &goal->consumers)
        enqueue(search, *consumer);
}

/* `inference` works for `owner`, and may be NULL. */
static void file_inference(Backward *search, Goal *owner, Inference *inference)
{
    if (!inference)
        return;
    if (inference_is_lemma(inference)) {
        add_answer(search, owner, inference);
        return;
    }
    Arena *arena = search->chainer->arena;
    Goal *awaited = goal_for(search, inference->literal);
    Consumer *consumer = NEW(arena, Consumer);
    *consumer = (Consumer){.inference = inference, .owner = owner, .awaited = awaited};
    vec_push(arena, &awaited->consumers, consumer);
    if (awaited->answers.count)
        enqueue(search, consumer);
}

static void open_goal(Backward *search, Goal *goal)
{
    Chainer *chainer = search->chainer;
    Unifiables rules = literal_index_find(&chainer->base->heads, goal->literal);
    bool applied = false;
    for (uint32_t i; !goal->proved && unifiables_next(&rules, &i);) {
        Inference *inference =
            inference_for_goal(chainer, &chainer->base->rules.at[i], goal->literal.atom);
        applied |= inference != NULL;
        file_inference(search, goal, inference);
    }
    if (!applied && goal != search->top)
        vec_push(chainer->arena, &search->dead_ends, goal->literal);
}

Backward *backward_new(Chainer *chainer, Literal goal)
{
    Backward *search = NEW(chainer->arena, Backward);
    search->chainer = chainer;
    search->top = goal_for(search, goal);
    return search;
}

bool backward_step(Backward *search)
{
    Consumer *consumer = search->first;
    if (!consumer || search->top->proved)
        return false;
    search->first = consumer->next;
    consumer->queued = false;
    if (!consumer->inference) {
        open_goal(search, consumer->owner);
        return true;
    }
    const Lemmas *answers = &consumer->awaited->answers;
    for (const size_t count = answers->count; consumer->seen < count && !consumer->owner->proved;)
        file_inference(
            search, consumer->owner,
            inference_extend(search->chainer, consumer->inference, answers->at[consumer->seen++]));
    return true;
}

const Lemmas *backward_answers(const Backward *search)
{
    return &search->top->answers;
}

const Literals *backward_dead_ends(const Backward *search)
{
    return &search->dead_ends;
}
