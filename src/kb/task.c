#include "kb/task.h"

const char *const task_kind_names[TASK_KINDS] = {"equivalent", "explains", "proves", "boundaries"};
