/* The search goes in rounds of growing effort, in each of which every kind of program has a turn.
 * A program that one kind finds bounds the others. Effort is counted in work and never in time, so
 * a search that ends gives the same program on any machine. */
#include "learn/smallest/subproblem.h"

#include "learn/foil/foil.h"
#include "logic/print_prolog.h"

#define FIRST_STEPS (4 * STEPS_PER_MS)
enum { LAST_EFFORT = 16 };

#define GREEDY_STEPS (1000 * STEPS_PER_MS)
enum { GREEDY_STEPS_EACH = 1000, MANY_FORMS = 128 };

size_t subproblem_bound(const Subproblem *subproblem)
{
    const size_t fixed = subproblem->helper_size + subproblem->task->lost.count;
    return subproblem->smallest->cost - MIN(subproblem->smallest->cost, fixed);
}

size_t subproblem_room(const Subproblem *subproblem)
{
    const size_t most = subproblem->task->max_clauses;
    return most ? most - MIN(most, subproblem->helper_clauses) : COST_NONE;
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
static bool uses_helpers(const Subproblem *subproblem, const Bodies *rules)
{
    for (const Subproblem *called = subproblem; called->outer; called = called->outer) {
        const size_t form = called->language->forms.count - 1;
        bool used = uses_form(rules, form);
        for (const Subproblem *caller = subproblem; caller != called; caller = caller->outer)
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

static size_t cost_of(const RuleTask *task, const Candidate *candidate)
{
    const size_t errors = candidate->false_positives + candidate->false_negatives;
    return task->noisy || errors == 0 ? candidate->size + errors : COST_NONE;
}

/* Whether it costs less than the best so far; or while none fits, whether it comes nearer. */
static bool is_better(const Smallest *smallest, const Candidate *candidate)
{
    const RuleTask *task = smallest->task;
    return smallest->history.count == 0 || cost_of(task, candidate) < smallest->cost ||
           (smallest->cost == COST_NONE && candidate->false_positives == task->lost.count &&
            candidate->false_negatives < vec_last(&smallest->history).false_negatives);
}

static void keep(Smallest *smallest, const Candidate *candidate)
{
    vec_push(smallest->task->arena, &smallest->history, *candidate);
    smallest->cost = cost_of(smallest->task, candidate);
    if (smallest->cost <= smallest->enough && smallest->cost > 0)
        budget_stop(LIMIT_OVERTAKEN);
}

void subproblem_offer(const Subproblem *subproblem, const Language *language, const Bodies *rules,
                      size_t false_positives, size_t false_negatives)
{
    const RuleTask *task = subproblem->task;
    Candidate candidate = {
        {0}, subproblem->helper_size, false_positives + task->lost.count, false_negatives};
    vec_each (rule, rules)
        candidate.size += (*rule)->count + 1;
    if (!is_better(subproblem->smallest, &candidate) || !uses_helpers(subproblem, rules))
        return;
    add_rules(task, language, rules, &candidate.rules);
    for (; subproblem->outer; subproblem = subproblem->outer)
        add_rules(task, subproblem->helper_language, subproblem->helper, &candidate.rules);
    keep(subproblem->smallest, &candidate);
}

void subproblem_progress(const Subproblem *subproblem, const char *stage, size_t size)
{
    const RuleTask *task = subproblem->task;
    if (!arena_budget(task->arena)->progress || budget_now() < subproblem->smallest->next_progress)
        return;
    subproblem->smallest->next_progress = budget_now() + 0.2;
    const Candidate *best = &vec_last(&subproblem->smallest->history);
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

static void find_clash(Arena *scratch, Smallest *smallest)
{
    const Clash clash = clash_in_task(scratch, smallest->task);
    if (clash.found)
        smallest->cause =
            (Infeasibility){CAUSE_INDISCERNIBLE, clash.positive, .negative = clash.negative};
}

/* Among many forms, greed often finds a good program long before enumeration does, and bounds it.
 */
static void search_greedily(Arena *scratch, Smallest *smallest)
{
    RuleTask task = *smallest->task;
    task.recursion = false;
    Foil foil = {&task, .strict = true};
    const size_t examples = task.positives.count + task.negatives.count;
    const Limit limit =
        budget_try(scratch, GREEDY_STEPS + GREEDY_STEPS_EACH * examples, foil_search, &foil);
    const FoilProgram *found = &foil.best;
    const Candidate candidate = {found->rules, found->size,
                                 found->false_positives + task.lost.count, found->false_negatives};
    if (is_better(smallest, &candidate))
        keep(smallest, &candidate);
    if (limit != LIMIT_NONE && limit != LIMIT_STEPS)
        budget_stop(limit);
}

void smallest_search(Arena *scratch, void *context)
{
    Smallest *smallest = context;
    const RuleTask *task = smallest->task;
    const Subproblem subproblem = {.smallest = smallest, .task = task, .language = &task->language};
    smallest->cost = COST_NONE;
    subproblem_offer(&subproblem, subproblem.language, &(Bodies){0}, 0, task->positives.count);
    if (task->lost.count && !task->noisy)
        smallest->cause = (Infeasibility){CAUSE_DERIVED, .negative = task->lost.at[0]};
    else if (!task->noisy)
        find_clash(scratch, smallest);
    if (!smallest->cause.kind && task->language.forms.count > MANY_FORMS)
        search_greedily(scratch, smallest);

    Direct *direct = direct_new(scratch, &subproblem);
    bool recursion = task->recursion, covers = true, invention = task->invention;
    for (unsigned effort = 0; (recursion || covers || invention) && !smallest->cause.kind;
         effort = MIN(effort + 1, LAST_EFFORT)) {
        recursion = recursion && !recursion_search(scratch, &subproblem, effort);
        covers = covers && !direct_search(direct, effort);
        invention = invention && !invention_search(scratch, &subproblem, effort);
        if (smallest->cost != COST_NONE)
            continue;
        const bool over = !(recursion || covers || invention);
        const Infeasibility cause = direct_cause(scratch, direct, over);
        if (cause.kind == CAUSE_INDISCERNIBLE || over)
            smallest->cause = cause;
    }
    smallest->finished = true;
}
