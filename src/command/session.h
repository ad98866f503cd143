/* What lasts from one command to the next: the knowledge base, and how it came to be. */
#ifndef ENTAIL_COMMAND_SESSION_H
#define ENTAIL_COMMAND_SESSION_H

#include "command/arguments.h"

typedef struct {
    double seconds;
    size_t megabytes;
    unsigned threads;
} Limits;

struct Session {
    Arena *arena;
    Kb *kb;
    VEC(KbMark) changes; /* The state before each. */
    Map places; /* For `load`: from the hash of a loaded file's name to that of its real path. */
    Map tried;  /* For `save`: see session_tried. */
    Limits defaults; /* Zero where the built-in one holds. */
    Limits in_force;
    Settings settings;  /* They stand before each command's own. */
    Arguments question; /* The last command that `why` can explain, and its words. */
    const char *offer;  /* What the last learner left for `adopt`, or NULL. */
    size_t told_after;  /* The count of statements before `told`. */
    const char *told;   /* The statements just typed, which the next line may continue. */
};

Session *session_new(Arena *arena);

/* Keeps a copy of `text`, or NULL, in one of the session's strings. */
void session_remember(Session *session, const char **place, const char *text);

/* Whether `load` was given the file, with or without success, since it was last saved. */
bool session_tried(const Session *session, const char *path);
void session_set_tried(Session *session, const char *path, bool tried);

/* To be called once by a command that does more than add statements, before it does. */
void session_will_change(Session *session);

/* False if there is nothing to undo. */
bool session_undo(Session *session);

/* Runs the command that the arguments name, within their limits, and leaves its result in
 * call->report. It unwinds only if there is no memory even for that. */
Exit session_run(Call *call, const Arguments *arguments);

#endif
