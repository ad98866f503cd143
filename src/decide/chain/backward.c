#include "decide/chain/backward.h"

/* To meet the goal P(1), a rule for P(u + v) must try all u and v, which may be endless and is
 * seldom meant. Work that comes of such a guess gets a small share while there is other work. */
enum { GUESSWORK_SHARE = 16 };

typedef struct Consumer Consumer;

typedef struct {
    Literal literal;
    Lemmas answers;
    VEC(Consumer *) consumers;
    bool proved;  /* As it stands, so further answers could add nothing. */
    bool guessed; /* Only guesses wait for it. */
    uint32_t number;
} Goal;

struct Consumer {
    Inference *inference; /* NULL for the task of opening `owner`. */
    Goal *owner, *awaited;
    size_t seen; /* Of the awaited goal's answers. */
    bool queued, guessed;
    Consumer *next;
};

typedef struct {
    Consumer *first, *last;
    uint64_t steps; /* Spent on its tasks. */
} Queue;

struct Backward {
    Chainer *chainer;
    Goal *top;
    Map goals, answered;
    Queue plain, guesswork;
    Literals dead_ends;
    ChainRules stored; /* For the goal being opened. */
};

static bool is_guesswork(const Consumer *consumer)
{
    return consumer->guessed || consumer->owner->guessed;
}

static void enqueue(Backward *search, Consumer *consumer)
{
    if (consumer->queued)
        return;
    consumer->queued = true;
    consumer->next = NULL;
    Queue *queue = is_guesswork(consumer) ? &search->guesswork : &search->plain;
    *(queue->first ? &queue->last->next : &queue->first) = consumer;
    queue->last = consumer;
}

static Goal *goal_for(Backward *search, Literal literal, bool guessed)
{
    Arena *arena = search->chainer->arena;
    literal = chainer_canonical(search->chainer, literal);
    Goal *goal = map_pointer(&search->goals, literal_code(literal));
    if (goal) {
        goal->guessed &= guessed;
        return goal;
    }
    goal = NEW(arena, Goal);
    *goal = (Goal){.literal = literal, .guessed = guessed, .number = search->goals.entries.count};
    *map_at(arena, &search->goals, literal_code(literal)) = (uintptr_t)goal;
    Consumer *opening = NEW(arena, Consumer);
    opening->owner = goal;
    enqueue(search, opening);
    return goal;
}

static void add_answer(Backward *search, Goal *goal, Inference *lemma)
{
    Arena *arena = search->chainer->arena;
    const Term *atom = lemma->literal.atom;
    const bool mismatched =
        term_is_ground(goal->literal.atom) && term_is_ground(atom) && atom != goal->literal.atom;
    if (mismatched || !map_add(arena, &search->answered, (uint64_t)goal->number << 32 | atom->id)) {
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
static void file_inference(Backward *search, Goal *owner, Inference *inference, bool guessed)
{
    if (!inference)
        return;
    if (inference_is_lemma(inference)) {
        add_answer(search, owner, inference);
        return;
    }
    Arena *arena = search->chainer->arena;
    Consumer *consumer = NEW(arena, Consumer);
    *consumer = (Consumer){.inference = inference, .owner = owner, .guessed = guessed};
    Goal *awaited = consumer->awaited =
        goal_for(search, inference->literal, is_guesswork(consumer));
    vec_push(arena, &awaited->consumers, consumer);
    if (awaited->answers.count)
        enqueue(search, consumer);
}

/* Whether the rule applies. */
static bool try_rule(Backward *search, Goal *goal, const ChainRule *rule)
{
    Inference *inference = inference_for_goal(search->chainer, rule, goal->literal.atom);
    file_inference(search, goal, inference, search->chainer->guessed);
    return inference != NULL;
}

static void open_goal(Backward *search, Goal *goal)
{
    Chainer *chainer = search->chainer;
    Unifiables rules = literal_index_find(&chainer->base->heads, goal->literal);
    bool applied = false;
    for (uint32_t i; !goal->proved && unifiables_next(&rules, &i);)
        applied |= try_rule(search, goal, &chainer->base->rules.at[i]);
    if (goal->proved)
        return;
    rulebase_fetch(chainer->arena, chainer->base, goal->literal, &search->stored);
    for (size_t i = 0; !goal->proved && i < search->stored.count; i++)
        applied |= try_rule(search, goal, search->stored.at[i]);
    if (!applied && goal != search->top)
        vec_push(chainer->arena, &search->dead_ends, goal->literal);
}

Backward *backward_new(Chainer *chainer, Literal goal)
{
    Backward *search = NEW(chainer->arena, Backward);
    search->chainer = chainer;
    search->top = goal_for(search, goal, false);
    return search;
}

static void pass_answers(Backward *search, Consumer *consumer)
{
    const Lemmas *answers = &consumer->awaited->answers;
    for (const size_t count = answers->count; consumer->seen < count && !consumer->owner->proved;) {
        const Inference *lemma = answers->at[consumer->seen++];
        file_inference(search, consumer->owner,
                       inference_extend(search->chainer, consumer->inference, lemma),
                       consumer->guessed);
    }
}

bool backward_step(Backward *search)
{
    const bool due = search->guesswork.steps * GUESSWORK_SHARE < search->plain.steps;
    Queue *queue = search->guesswork.first && (due || !search->plain.first) ? &search->guesswork
                                                                            : &search->plain;
    Consumer *consumer = queue->first;
    if (!consumer || search->top->proved)
        return false;
    queue->first = consumer->next;
    consumer->queued = false;
    const uint64_t before = budget_meter.steps;
    if (consumer->inference)
        pass_answers(search, consumer);
    else
        open_goal(search, consumer->owner);
    queue->steps += budget_meter.steps - before;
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
