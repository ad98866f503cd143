/* Writing a file for the user without losing what it held. */
#ifndef ENTAIL_COMMAND_SAVING_H
#define ENTAIL_COMMAND_SAVING_H

#include "command/command.h"

/* For a command's table of options. */
// clang-format off
#define FORCE_OPTION {"force", OPTION_FLAG, NULL, "Replace the saved file whatever it holds"}
// clang-format on

/* The source that some of the statements have from that file, however it is spelled; or NULL. */
const Source *saving_loaded_from(const Statements *statements, const char *path);

/* Whether the file may be written: it is new or empty, or is loaded as it now stands, or entail
 * wrote it and it is unchanged, or there is --force. Else it records an error. */
bool saving_may_replace(Call *call, const char *path);

/* If it may, replaces the file whole or not at all. A last line is added, by which entail knows the
 * file again. False after recording an error. */
bool saving_write(Call *call, const char *path, const char *text);

#endif
