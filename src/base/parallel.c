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
} Group;

typedef struct {
    Group *group;
    Arena *arena;
    unsigned number;
    Limit limit;
    bool started;
    pthread_t thread;
} Thread;

unsigned parallel_width(const Arena *arena, size_t tasks)
{
    size_t width = MIN(arena_budget(arena)->threads, tasks);
    while (width > 1 && !memory_is_available((width - 1) * (STACK_BYTES + HEAP_BYTES)))
        width /= 2;
    return width ? (unsigned)width : 1;
}

static void thread_work(Arena *scratch, void *context)
{
    (void)scratch;
    const Thread *thread = context;
    if (thread->group->worker(thread->arena, thread->number, thread->group->context))
        thread->group->overtaken = true;
}

static void *thread_run(void *context)
{
    Thread *thread = context;
    Group *group = thread->group;
    thread->limit =
        budget_race(thread->arena, group->steps, &group->overtaken, thread_work, thread);
    if (thread->limit == LIMIT_FAULT)
        group->overtaken = true;
    return NULL;
}

static void thread_start(Thread *thread)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    thread->started = pthread_create(&thread->thread, &attributes, thread_run, thread) == 0;
    pthread_attr_destroy(&attributes);
}

Limit parallel_run(Arena *arena, unsigned count, Worker *worker, void *context)
{
    assert(count > 0);
    Group group = {worker, context, budget_steps_left(), false};
    Thread *threads = NEW_ARRAY(arena, Thread, count);
    for (unsigned i = 0; i < count; i++)
        threads[i] = (Thread){.group = &group, .arena = arena_new(arena), .number = i};
    for (unsigned i = 1; i < count; i++)
        thread_start(&threads[i]);

    Limit limit = LIMIT_NONE;
    for (unsigned i = 0; i < count; i++) {
        if (threads[i].started)
            pthread_join(threads[i].thread, NULL);
        else
            thread_run(&threads[i]);
        if (limit == LIMIT_NONE || threads[i].limit == LIMIT_FAULT)
            limit = threads[i].limit;
    }
    if (limit == LIMIT_FAULT)
        budget_stop(limit);
    return group.overtaken ? LIMIT_NONE : limit;
}
