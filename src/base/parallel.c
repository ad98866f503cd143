#include "base/parallel.h"

#include <pthread.h>

/* Recursion over the deepest terms allowed needs more than some systems give a thread. */
enum { STACK_BYTES = 16 << 20 };

/* The address space that glibc needs to give a thread a heap. Without, each block is a mapping. */
enum { HEAP_BYTES = 128 << 20 };

typedef struct {
    Worker *worker;
    void *context;
    uint64_t steps;
    atomic_bool overtaken;
} Team;

typedef struct {
    Team *team;
    Arena *arena;
    unsigned number;
    Limit limit;
    bool started;
    pthread_t thread;
} Member;

unsigned parallel_width(const Arena *arena, size_t tasks)
{
    size_t width = MIN(arena_budget(arena)->threads, tasks);
    while (width > 1 && !memory_is_available((width - 1) * (STACK_BYTES + HEAP_BYTES)))
        width /= 2;
    return width ? (unsigned)width : 1;
}

static void member_work(Arena *scratch, void *context)
{
    (void)scratch;
    const Member *member = context;
    if (member->team->worker(member->arena, member->number, member->team->context))
        member->team->overtaken = true;
}

static void *member_run(void *context)
{
    Member *member = context;
    Team *team = member->team;
    member->limit = budget_race(member->arena, team->steps, &team->overtaken, member_work, member);
    if (member->limit == LIMIT_FAULT)
        team->overtaken = true;
    return NULL;
}

static void member_start(Member *member)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    member->started = pthread_create(&member->thread, &attributes, member_run, member) == 0;
    pthread_attr_destroy(&attributes);
}

Limit parallel_run(Arena *arena, unsigned count, Worker *worker, void *context)
{
    Team team = {worker, context, budget_steps_left(), false};
    Member *members = NEW_ARRAY(arena, Member, count);
    for (unsigned i = 0; i < count; i++)
        members[i] = (Member){.team = &team, .arena = arena_new(arena), .number = i};
    for (unsigned i = 1; i < count; i++)
        member_start(&members[i]);

    Limit limit = LIMIT_NONE;
    for (unsigned i = 0; i < count; i++) {
        if (members[i].started)
            pthread_join(members[i].thread, NULL);
        else
            member_run(&members[i]);
        if (limit == LIMIT_NONE || members[i].limit == LIMIT_FAULT)
            limit = members[i].limit;
    }
    if (limit == LIMIT_FAULT)
        budget_stop(limit);
    return team.overtaken ? LIMIT_NONE : limit;
}
