#include "command/command.h"

#include <stdlib.h>
#include <string.h>

const char *call_option(const Call *call, const char *name)
{
    const char *value = NULL;
    vec_each (setting, &call->settings)
        if (strcmp(setting->name, name) == 0)
            value = setting->value;
    return value;
}

bool call_flag(const Call *call, const char *name)
{
    return call_option(call, name) != NULL;
}

size_t call_count(const Call *call, const char *name, size_t otherwise)
{
    const char *value = call_option(call, name);
    return value ? strtoull(value, NULL, 10) : otherwise;
}

Exit call_refuse(Call *call, const char *fix, const char *format, ...)
{
    Text message = {.arena = call->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    diagnose(call->errors, (Span){0}, fix, "%s", text_string(&message));
    return EXIT_BAD_INPUT;
}
