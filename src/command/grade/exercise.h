/* An exercise's tasks, with what marking them needs worked out once for the whole class. */
#ifndef ENTAIL_COMMAND_GRADE_EXERCISE_H
#define ENTAIL_COMMAND_GRADE_EXERCISE_H

#include "command/command.h"
#include "course/givens.h"
#include "decide/reduce/components.h"
#include "kb/task.h"

/* The members of S or G, each as concept_text writes it. */
typedef struct {
    Strings members;
    HashTable by_text;
} MemberList;

typedef struct {
    const Statement *statement;
    Limit limit;                   /* That kept the rest from being worked out. */
    const Givens *givens;          /* For a proof. */
    MemberList boundaries[2];      /* S and G. */
    VEC(const Attribute *) places; /* Of their vectors. */
} Key;

typedef struct {
    const Call *call;
    const Theory *theory;
    Statements declarations;      /* All that an `equivalent` task may rest on. */
    Symbol goal;                  /* Of the examples that count, or SYMBOL_NONE for all. */
    Map objects;                  /* The ids of the terms that example statements classify. */
    const Components *components; /* If a task is about the examples. */
    const Givens *background;     /* If one wants a proof. */
    VEC(Key) keys;
    double worth;
    bool reveals; /* Feedback may give answers away. */
} Exercise;

/* From the call's knowledge base. Each task may take `steps`. False after an error. */
bool exercise_prepare(Call *call, uint64_t steps, Exercise *exercise);

/* ⟨?, red, [3, 5)⟩, or ∅. */
const char *concept_text(Arena *arena, const Bank *bank, const Key *key, const Concept *concept);

/* Adds the member unless it is there. The text is not copied. */
void member_list_add(Arena *arena, MemberList *list, const char *member);
bool member_list_has(const MemberList *list, const char *member);

#endif
