#include "logic/naming.h"

#include "logic/name.h"

#include <string.h>

static Spelling *spelling_find(const Naming *naming, Name name)
{
    if (naming->spellings.count == 0)
        return NULL;
    for (HashProbe probe = hash_probe(hash_bytes(name.at, name.size));
         hash_next(&naming->spelling_table, &probe);)
        if (name_equal(name_of(naming->spellings.at[probe.index].name), name))
            return &naming->spellings.at[probe.index];
    return NULL;
}

bool naming_claim(Naming *naming, uint32_t variable, const char *name)
{
    Spelling *known = spelling_find(naming, name_of(name));
    if (known && known->in_scope)
        return false;
    if (known) {
        known->in_scope = true;
    } else {
        hash_insert(naming->scratch, &naming->spelling_table, hash_bytes(name, strlen(name)),
                    naming->spellings.count);
        vec_push(naming->scratch, &naming->spellings, (Spelling){name, true});
    }
    while (naming->names.count <= variable)
        vec_push(naming->scratch, &naming->names, NULL);
    naming->names.at[variable] = name;
    return true;
}

static const char *usual_name(Arena *arena, size_t index)
{
    static const char *const letters[] = {"x", "y", "z", "u", "v", "w"};
    const char *letter = letters[index % COUNT(letters)];
    return index < COUNT(letters) ? letter
                                  : string_format(arena, "%s%zu", letter, index / COUNT(letters));
}

const char *naming_of_variable(Naming *naming, uint32_t variable)
{
    if (variable >= naming->names.count || !naming->names.at[variable])
        for (size_t i = variable; !naming_claim(naming, variable, usual_name(naming->scratch, i));)
            i++;
    return naming->names.at[variable];
}

/* Whether the reader would take a constant for a variable, or for arithmetic on one. */
static bool looks_variable(const Naming *naming, Name name)
{
    for (Name part; name_next_part(&name, &part);) {
        const size_t digits = MIN(strspn(part.at, "0123456789"), part.size);
        if (name_is_variable(part) ||
            spelling_find(naming, (Name){part.at + digits, part.size - digits}))
            return true;
    }
    return false;
}

/* Whether the reader might take a proposition for a predicate and its variables, as in Fx. */
static bool looks_like_atom(const Naming *naming, Name name)
{
    for (size_t i = 1; name_is_run_together(name) && i < name.size; i++)
        if (map_find(&naming->quantified, (unsigned char)name.at[i]))
            return true;
    return false;
}

bool naming_needs_quotes(const Naming *naming, Symbol symbol)
{
    const SymbolInfo *info = symbol_info(naming->bank, symbol);
    if (symbol < SYMBOL_FIRST_NAMED || info->kind == KIND_NUMBER)
        return false;
    if (!name_is_plain(info->name) || spelling_find(naming, name_of(info->name)))
        return true;
    if (info->kind == KIND_PREDICATE)
        return info->arity ? strcmp(info->name, symbol_name(naming->bank, SYMBOL_IS_NUMBER)) == 0
                           : looks_like_atom(naming, name_of(info->name));
    if (info->arity > 0)
        return false;
    const uint64_t *occurrences = map_find(&naming->letters, symbol);
    return looks_variable(naming, name_of(info->name)) ||
           (naming->has_choice && occurrences && *occurrences > 1);
}

static bool lacks_value(const Term *atom, Polarity polarity, void *variable)
{
    (void)polarity;
    return atom->arity != 2 || atom->args[1] != variable;
}

/* The reader refuses a variable in the place of a value that has its name. */
static bool passes_for_value(const Naming *naming, const Formula *quantified, const char *name)
{
    return symbol_find(naming->bank, KIND_FUNCTION, name, strlen(name), 0) != SYMBOL_NONE &&
           !formula_each_atom(quantified, POLARITY_BOTH, lacks_value, (void *)quantified->term);
}

const char *naming_bind(Naming *naming, const Formula *quantified)
{
    const uint32_t variable = variable_index(quantified->term);
    const char *name =
        quantified->name && name_is_plain(quantified->name) ? quantified->name : NULL;
    for (size_t i = 0; !name || passes_for_value(naming, quantified, name) ||
                       !naming_claim(naming, variable, name);) {
        budget_spend(10);
        name = usual_name(naming->scratch, i++);
    }
    if (!name[1])
        map_add(naming->scratch, &naming->quantified, (unsigned char)name[0]);
    return name;
}

void naming_claim_all(Naming *naming, const char *const *names, uint32_t count)
{
    for (uint32_t i = 0; names && i < count; i++)
        if (!names[i] || !naming_claim(naming, i, names[i]))
            naming_of_variable(naming, i);
}

void naming_release(Naming *naming, const Formula *quantified)
{
    const char **name = &naming->names.at[variable_index(quantified->term)];
    if (*name)
        spelling_find(naming, name_of(*name))->in_scope = false;
    *name = NULL;
}

void naming_count(Naming *naming, Symbol symbol)
{
    if (name_is_letter(name_of(symbol_name(naming->bank, symbol))))
        ++*map_at(naming->scratch, &naming->letters, symbol);
}

bool naming_is_capital_variable(const Bank *bank, const Term *term)
{
    if (term_is_variable(term) || term->arity)
        return false;
    const Name name = name_of(symbol_name(bank, term->symbol));
    return name.at[0] >= 'U' && name.at[0] <= 'Z' && name_letter_length(name) == name.size;
}
