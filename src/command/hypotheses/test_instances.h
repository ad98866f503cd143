/* The objects of the file that `predict --on` names. */
#ifndef ENTAIL_COMMAND_HYPOTHESES_TEST_INSTANCES_H
#define ENTAIL_COMMAND_HYPOTHESES_TEST_INSTANCES_H

#include "command/command.h"
#include "logic/number.h"

typedef struct {
    const Theory *known;  /* Of the other files. */
    const Theory *theory; /* Of all, with an example for each object; those come last. */
    size_t first, count;
    bool classified; /* They are the file's own examples or rows. */
} TestInstances;

/* They are the file's rows and examples of the goal, or if it has none, the constants that its
 * facts are about. Theories taken from the knowledge base before are no longer valid. False after
 * an error. */
bool test_instances_read(Call *call, const char *path, Symbol goal, TestInstances *instances);

/* The class that the file itself gives, counting the objects from 0. */
Truth test_instance_class(const TestInstances *instances, size_t index);

#endif
