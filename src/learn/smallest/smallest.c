/* The search goes in rounds of growing effort, in each of which every kind of program has a turn.
 * A program that one kind finds bounds the others. Effort is counted in work and never in time, so
 * a search that ends gives the same program on any machine. */
#include "learn/smallest/quest.h"

#include "learn/relational/clash.h"
#include "logic/print_prolog.h"

#define FIRST_STEPS (4 * STEPS_PER_MS)
enum { LAST_EFFORT = 16 };

size_t quest_bound(const Quest *quest)
{
    const size_t fixed = quest->helper_size + quest->task->lost.count;
    return quest->smallest->cost - MIN(quest->smallest->cost, fixed);
}

size_t quest_room(const Quest *quest)
{
    const size_t most = quest->task->max_clauses;
    return most ? most - MIN(most, quest->helper_clauses) : COST_NONE;
}

static bool uses_form(const Bodies *rules, size_t form)
{
    vec_each (rule, rules)
        for (uint32_t i = 0; i < (*rule)->count; i++)
            if (literal_form_number((*rule)->literals[i]) == form)
                return true;
    return false;
}

/* Whether the goal's rules, or those of a later invented predicate, call each invented one. */
static bool uses_helpers(const Quest *quest, const Bodies *rules)
{
    for (const Quest *called = quest; called->outer; called = called->outer) {
        const size_t form = called->language->forms.count - 1;
        bool used = uses_form(rules, form);
        for (const Quest *caller = quest; caller != called; caller = caller->outer)
            used |= uses_form(caller->helper, form);
        if (!used)
            return false;
    }
    return true;
}

static void add_rules(const RuleTask *task, const Language *language, const Bodies *rules,
                      Formulas *sentences)
{
    vec_each (rule, rules)
        vec_push(task->arena, sentences, body_sentence(task->arena, task->bank, language, *rule));
}

void quest_offer(const Quest *quest, const Language *language, const Bodies *rules,
                 size_t false_positives, size_t false_negatives)
{
    const RuleTask *task = quest->task;
    Smallest *smallest = quest->smallest;
    Candidate candidate = {
        {0}, quest->helper_size, false_positives + task->lost.count, false_negatives};
    vec_each (rule, rules)
        candidate.size += (*rule)->count + 1;
    const size_t errors = candidate.false_positives + candidate.false_negatives;
    const size_t cost = task->noisy || errors == 0 ? candidate.size + errors : COST_NONE;
    const bool nearer = smallest->history.count == 0 ||
                        (smallest->cost == COST_NONE && false_positives == 0 &&
                         false_negatives < vec_last(&smallest->history).false_negatives);
    if ((cost >= smallest->cost && !nearer) || !uses_helpers(quest, rules))
        return;
    add_rules(task, language, rules, &candidate.rules);
    for (; quest->outer; quest = quest->outer)
        add_rules(task, quest->helper_language, quest->helper, &candidate.rules);
    vec_push(task->arena, &smallest->history, candidate);
    smallest->cost = cost;
    if (cost <= smallest->enough && cost > 0)
        budget_stop(LIMIT_OVERTAKEN);
}

void quest_progress(const Quest *quest, const char *stage, size_t size)
{
    const RuleTask *task = quest->task;
    if (!arena_budget(task->arena)->progress || budget_now() < quest->smallest->next_progress)
        return;
    quest->smallest->next_progress = budget_now() + 0.2;
    const Candidate *best = &vec_last(&quest->smallest->history);
    Arena *arena = arena_new(task->arena);
    Text program = {.arena = arena};
    vec_each (rule, &best->rules)
        text_printf(&program, " %s", print_prolog(arena, task->bank, *rule));
    budget_progress(
        "%s of size %zu; best has size %zu and %s:%s", stage, size, best->size,
        string_count(arena, best->false_positives + best->false_negatives, "error", "errors"),
        text_string(&program));
    arena_free(arena);
}

bool effort_suffices(Arena *scratch, unsigned effort, Job *job, void *context)
{
    return budget_suffices(scratch, FIRST_STEPS << 2 * effort, job, context);
}

void smallest_search(Arena *scratch, void *context)
{
    Smallest *smallest = context;
    const RuleTask *task = smallest->task;
    const Quest quest = {.smallest = smallest, .task = task, .language = &task->language};
    smallest->cost = COST_NONE;
    quest_offer(&quest, quest.language, &(Bodies){0}, 0, task->positives.count);
    if (task->lost.count && !task->noisy)
        smallest->barrier = (Barrier){BARRIER_DERIVED, .negative = task->lost.at[0]};

    Direct *direct = direct_new(scratch, &quest);
    bool recursion = task->recursion, covers = true, invention = task->invention;
    for (unsigned effort = 0; (recursion || covers || invention) && !smallest->barrier.kind;
         effort = MIN(effort + 1, LAST_EFFORT)) {
        recursion = recursion && !recursion_search(scratch, &quest, effort);
        covers = covers && !direct_search(direct, effort);
        invention = invention && !invention_search(scratch, &quest, effort);
        if (smallest->cost != COST_NONE)
            continue;
        const bool over = !(recursion || covers || invention);
        Barrier barrier = direct_barrier(scratch, direct, over);
        const Clash clash = effort == 0 && barrier.kind != BARRIER_TWINS
                                ? clash_in_task(scratch, task)
                                : (Clash){0};
        if (clash.found)
            barrier = (Barrier){BARRIER_TWINS, clash.positive, .negative = clash.negative};
        if (barrier.kind == BARRIER_TWINS || over)
            smallest->barrier = barrier;
    }
    smallest->finished = true;
}
