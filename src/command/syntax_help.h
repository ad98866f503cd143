/* `help syntax`: the notation on one page. */
#ifndef ENTAIL_COMMAND_SYNTAX_HELP_H
#define ENTAIL_COMMAND_SYNTAX_HELP_H

#include "report/report.h"

/* The data gains `syntax`, a list of {"topic", "meaning", "examples"}. */
void describe_syntax(Report *report);

#endif
