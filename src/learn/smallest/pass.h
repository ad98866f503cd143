/* One pass over the rules that do not call the goal, by size.
 *
 * A body falls into parts that share only the head's variables, and it covers what all its parts
 * cover. So only single parts need joins (parts.c); bodies of several are combined from their
 * bitsets (conjoin.c). Whatever cannot lead to a better program is not extended. */
#ifndef ENTAIL_LEARN_SMALLEST_PASS_H
#define ENTAIL_LEARN_SMALLEST_PASS_H

#include "learn/smallest/pool.h"

/* A part that may stand beside others. */
typedef struct {
    const Body *body;
    const Word *cover;
    uint32_t length;
    Mask mentioned;   /* Of the head's variables. */
    bool dependent;   /* It needs another part to bind one of them. */
    uint8_t locals;   /* Variables. */
    uint8_t limit;    /* On the size of a rule with it. */
    uint64_t counted; /* A digest of its numbers of variables of the counted types, and rations. */
} Part;

Part part_of(const Language *language, const Body *body, const Word *cover, uint32_t limit);

enum { BATCH_BODIES = 256 };

typedef struct Parts Parts;
typedef struct Conjoiner Conjoiner;

/* What each thread has for itself. */
typedef struct {
    Arena *batch; /* For its results, until the batch has been taken in. */
    Coverer coverer;
    uint64_t work;
    bool priced, out_of_variables, out_of_length;
} PerThread;

typedef struct {
    Arena *arena;
    const Subproblem *subproblem;
    const Language *language;
    Pool *pool;
    /* In steps. Once `work` is past `allowance`, each further length gets only `quota`, which goes
     * to the most promising bodies. */
    uint64_t work, allowance, quota;
    uint64_t ahead; /* Steps that were spent on looking ahead, and are not in `work`. */

    /* For each size below `known_sizes`, the positives that no rule so small covers. */
    const Word *beyond[RULE_LITERALS + 2];
    uint32_t known_sizes;

    bool partial; /* Something was left out for want of steps or memory. */
    bool priced;  /* Something was left out for its price. */
    bool out_of_variables, out_of_length;
    PerThread *threads;
    unsigned thread_count;
    Conjoiner *conjoiner;
} Pass;

/* Runs task(0) to task(count - 1), on several threads if that is worth it. `cost` is about the
 * steps that one takes. A task must not depend on the others of its batch. */
typedef void PassTask(Pass *pass, PerThread *thread, size_t index, void *context);
void pass_share_out(Pass *pass, size_t count, size_t cost, PassTask *task, void *context);

/* Frees what the threads have made for the last batch. */
void pass_end_batch(Pass *pass);

/* Says that the pool has each rule up to this size that a better program could need. */
void pass_know_size(Pass *pass, uint32_t size);

/* The least of `limit` and the size that a rule for these positives may have, by their prices and
 * by what the other positives need. */
uint32_t pass_afford(const Pass *pass, PerThread *thread, const Word *positives, uint32_t limit);

/* The least of `ceiling` and the size beyond which a rule that holds this body, of `length`, would
 * spend more literals on keeping out its negatives than they cost. */
uint32_t pass_ceiling(const Pass *pass, uint32_t length, Mask mentioned, const Word *cover,
                      uint32_t ceiling);

/* How promising it is to extend a body with this cover. */
float pass_promise(const Pass *pass, const Word *cover);

/* The value of `work` at which the making of one kind of body should end. */
uint64_t pass_deadline(const Pass *pass);

/* How many bodies to extend in the batch that starts at number `first` of `count`; 0 if the
 * deadline has passed. Batches grow, so that neither the deadline nor the threads are ill served.
 */
size_t pass_next_batch(Pass *pass, size_t first, size_t count, uint64_t deadline);

/* What is known of single parts. It serves any number of passes over one sample. */
Parts *parts_new(Arena *arena, const Language *language, const Sample *sample);

/* Finds the parts of `length` literals, for the pool and the conjoiner; the lengths go up from 1
 * in each pass. Returns whether there may be longer ones. */
bool parts_grow(Parts *parts, Pass *pass, uint32_t length);

Conjoiner *conjoiner_new(Pass *pass);

/* Parts come in the order of their lengths. What they point to must last for the pass. */
void conjoiner_add(Pass *pass, Part part);

/* As parts_grow, for bodies of several parts. */
bool conjoiner_grow(Pass *pass, uint32_t length);

#endif
