#include "support/definite.h"

#include <string.h>

static const char *argument(Arena *arena, uint64_t *seed, uint32_t variables, bool functions)
{
    const int name = variables && random_below(seed, 6) ? "xyz"[random_below(seed, variables)]
                                                        : "ABC"[random_below(seed, 3)];
    return string_format(arena, functions && random_below(seed, 6) == 0 ? "F(%c)" : "%c", name);
}

const char *definite_atom(Arena *arena, uint64_t *seed, uint32_t variables, bool functions)
{
    const uint32_t predicate = random_below(seed, 4);
    const char *first = argument(arena, seed, variables, functions);
    if (predicate < 2)
        return string_format(arena, "%c(%s)", "PQ"[predicate], first);
    return string_format(arena, "%c(%s, %s)", "RS"[predicate - 2], first,
                         argument(arena, seed, variables, functions));
}

const char *definite_rules(Arena *arena, uint64_t *seed, uint32_t count, bool functions)
{
    Text text = {.arena = arena};
    while (count--) {
        const uint32_t conditions = random_below(seed, 12) ? 1 + random_below(seed, 3) : 0;
        text_add(&text, "∀x, y, z. ");
        for (uint32_t i = 0; i < conditions; i++)
            text_printf(&text, "%s %s ", definite_atom(arena, seed, 3, functions),
                        i + 1 < conditions ? "∧" : "⇒");
        const char *head = definite_atom(arena, seed, 2, functions);
        while (conditions == 0 && !strpbrk(head, "xy"))
            head = definite_atom(arena, seed, 2, functions);
        text_printf(&text, "%s\n", head);
    }
    return text_string(&text);
}

const char *definite_facts(Arena *arena, uint64_t *seed, uint32_t count, bool functions)
{
    Strings facts = {0};
    while (facts.count < count)
        vec_push(arena, &facts, definite_atom(arena, seed, 0, functions));
    return string_join(arena, &facts, " ∧ ", " ∧ ");
}
