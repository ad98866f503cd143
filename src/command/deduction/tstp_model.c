/* A finite model as a TPTP interpretation: its domain, its functions and its predicates. */
#include "command/deduction/tstp.h"

#include "logic/print_tptp.h"

#include <string.h>

typedef struct {
    Text *text;
    const Model *model;
    TptpPrinter *printer;
    const char **elements;
} Writer;

/* An element is written as the distinct object that names it, or else as a new one. */
static const char **name_elements(Arena *arena, const Model *model)
{
    const char **names = NEW_ARRAY(arena, const char *, model->elements.count);
    vec_each (entry, &model->names.entries)
        if (symbol_name(model->bank, entry->key)[0] == '"')
            names[model_element(model, entry->key)] = symbol_name(model->bank, entry->key);
    for (size_t i = 0, next = 1; i < model->elements.count; i++) {
        while (!names[i]) {
            const char *name = string_format(arena, "\"%zu\"", next++);
            if (symbol_find(model->bank, KIND_FUNCTION, name, strlen(name), 0) == SYMBOL_NONE)
                names[i] = name;
        }
    }
    return names;
}

static bool is_users(const Writer *writer, Symbol symbol)
{
    const SymbolInfo *info = symbol_info(writer->model->bank, symbol);
    return symbol >= SYMBOL_FIRST_NAMED && !info->introduced && info->name[0] != '"';
}

static void open_formula(const Writer *writer, const char *role, Symbol symbol)
{
    budget_spend(30);
    text_printf(writer->text, "fof(symbol%u, %s,\n    ", symbol - SYMBOL_FIRST_NAMED + 1, role);
}

/* With NULL for `row`, the arguments are variables. */
static void write_application(const Writer *writer, const Extension *extension, const Element *row)
{
    tptp_print_symbol(writer->printer, writer->text, extension->symbol);
    for (uint32_t i = 0; i < extension->arity; i++) {
        text_add(writer->text, i ? "," : "(");
        if (row)
            text_add(writer->text, writer->elements[row[i]]);
        else
            text_printf(writer->text, "X%u", i + 1);
    }
    text_add(writer->text, extension->arity ? ")" : "");
}

static void write_prefix(const Writer *writer, const Extension *extension)
{
    for (uint32_t i = 0; i < extension->arity; i++)
        text_printf(writer->text, "%sX%u", i ? "," : "! [", i + 1);
    text_add(writer->text, "] : (");
}

/* The disjunction that says that the variables are the arguments of one of the rows. */
static void write_rows(const Writer *writer, const Extension *extension)
{
    text_add(writer->text, extension->count ? "" : "$false");
    for (size_t row = 0; row < extension->count; row++) {
        budget_spend(10 * (uint64_t)extension->arity);
        text_add(writer->text, row ? "\n    | (" : "\n    ( (");
        for (uint32_t i = 0; i < extension->arity; i++)
            text_printf(writer->text, "%sX%u = %s", i ? " & " : "", i + 1,
                        writer->elements[extension_row(extension, row)[i]]);
        text_add(writer->text, ")");
    }
    text_add(writer->text, extension->count ? " )" : "");
}

static void write_predicate(const Writer *writer, const Extension *extension)
{
    open_formula(writer, "fi_predicates", extension->symbol);
    if (extension->arity)
        write_prefix(writer, extension);
    else if (extension->count == 0)
        text_add(writer->text, "~ ");
    write_application(writer, extension, NULL);
    if (extension->arity) {
        text_add(writer->text, extension->count ? " <=>" : " <=> ");
        write_rows(writer, extension);
    }
    text_add(writer->text, extension->arity ? ")).\n" : ").\n");
}

static bool is_total(const Writer *writer, const Extension *extension)
{
    uint64_t cells = 1;
    for (uint32_t i = 0; i < extension->arity && cells <= extension->count; i++)
        cells *= writer->model->elements.count;
    return cells == extension->count;
}

static void write_function(const Writer *writer, const Extension *extension)
{
    open_formula(writer, "fi_functors", extension->symbol);
    const char *before = "( ";
    for (size_t i = 0; i < extension->count; i++, before = "\n    & ") {
        const Element *row = extension_row(extension, i);
        budget_spend(10 * (uint64_t)extension->width);
        text_add(writer->text, before);
        write_application(writer, extension, row);
        text_printf(writer->text, " = %s", writer->elements[row[extension->arity]]);
    }
    if (!is_total(writer, extension)) {
        text_add(writer->text, before);
        write_prefix(writer, extension);
        write_application(writer, extension, NULL);
        text_printf(writer->text, " = %s | ", writer->elements[extension->otherwise]);
        write_rows(writer, extension);
        text_add(writer->text, ")");
    }
    text_add(writer->text, " )).\n");
}

void tstp_model(Text *text, const Model *model)
{
    const Writer writer = {text, model, tptp_printer_new(text->arena, model->bank, true),
                           name_elements(text->arena, model)};
    text_add(text, "fof(domain, fi_domain, ! [X] : (");
    for (size_t i = 0; i < model->elements.count; i++)
        text_printf(text, "%sX = %s", i ? " | " : "", writer.elements[i]);
    text_add(text, ")).\n");
    vec_each (entry, &model->names.entries) {
        if (!is_users(&writer, entry->key))
            continue;
        open_formula(&writer, "fi_functors", entry->key);
        tptp_print_symbol(writer.printer, text, entry->key);
        text_printf(text, " = %s).\n", writer.elements[model_element(model, entry->key)]);
    }
    vec_each (entry, &model->extensions.entries) {
        const Extension *extension = map_pointer(&model->extensions, entry->key);
        if (!is_users(&writer, entry->key))
            continue;
        if (symbol_info(model->bank, entry->key)->kind == KIND_PREDICATE)
            write_predicate(&writer, extension);
        else
            write_function(&writer, extension);
    }
}
