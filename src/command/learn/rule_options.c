#include "command/learn/rule_options.h"

RuleTask *learning_rule_task(const Learning *learning)
{
    static const char *const limits[] = {"max-vars", "max-body", "max-clauses"};
    Call *call = learning->call;
    for (size_t i = 0; i < COUNT(limits); i++) {
        if (call_count(call, limits[i], 1) == 0) {
            call_refuse(call, "give 1 or more", "--%s 0 allows no rule", limits[i]);
            return NULL;
        }
    }
    const RuleOptions options = {.noisy = call_flag(call, "noisy"),
                                 .recursion = call_flag(call, "recursion"),
                                 .invention = call_flag(call, "invent"),
                                 .max_vars = call_count(call, limits[0], 0),
                                 .max_body = call_count(call, limits[1], 0),
                                 .max_clauses = MIN(call_count(call, limits[2], 0), UINT16_MAX),
                                 .use = &learning->use};
    RuleTask *task =
        rule_task_new(call->arena, learning->theory, learning->goal, options, call->errors);
    for (size_t i = 0; task && i < task->notes.count; i++)
        vec_push(call->reader->scratch, &call->reader->notes, task->notes.at[i]);
    return task;
}
