#include "command/deduction/tstp.h"

#include "command/evidence/proof_lines.h"
#include "logic/clausify/introduction.h"
#include "logic/print_tptp.h"

/* More distinct objects than this are numbered, and not compared in pairs. */
enum { OBJECTS_IN_PAIRS = 100 };

static const Formula *objects_differ(Arena *arena, Bank *bank, const Terms *objects)
{
    if (objects->count <= OBJECTS_IN_PAIRS)
        return formula_all_different(arena, bank, objects->at, objects->count);
    const Symbol rank = symbol_fresh(bank, KIND_FUNCTION, "rank", 1);
    Formulas ranks = {0};
    vec_each (object, objects) {
        budget_spend(50);
        const Term *ranked = term_unary(bank, rank, *object);
        const Term *number = number_from_long(bank, ranks.count);
        vec_push(arena, &ranks,
                 formula_atom(arena, term_binary(bank, SYMBOL_EQUAL, ranked, number)));
    }
    return formula_junction(arena, FORMULA_AND, ranks.at, ranks.count);
}

Problem tstp_problem(Arena *arena, Bank *bank, const ProblemFile *file)
{
    Problem problem = {0};
    Formulas conjectures = {0};
    Premise denial = {.role = PREMISE_NEGATED_GOAL};
    vec_each (formula, &file->formulas) {
        const PremiseRole role =
            formula->role == ROLE_AXIOM ? PREMISE_BACKGROUND : PREMISE_NEGATED_GOAL;
        if (formula->role == ROLE_CONJECTURE) {
            vec_push(arena, &conjectures, formula->formula);
            denial.span = formula->span;
        } else {
            vec_push(arena, &problem.premises,
                     (Premise){formula->formula, role, formula->name, formula->span});
        }
    }
    denial.formula =
        formula_not(arena, formula_junction(arena, FORMULA_AND, conjectures.at, conjectures.count));
    if (conjectures.count)
        vec_push(arena, &problem.premises, denial);
    if (file->distinct.count > 1)
        vec_push(arena, &problem.premises,
                 (Premise){.formula = objects_differ(arena, bank, &file->distinct),
                           .role = PREMISE_DECLARATION});
    return problem;
}

bool tstp_denies_conjecture(const Premise *premise)
{
    return premise->role == PREMISE_NEGATED_GOAL && !premise->name;
}

/* Formulas of the file are f1, f2, … by their place in it; introductions are i1, …; clauses c1, …
 */
typedef struct {
    Text *text;
    Arena *arena;
    Bank *bank;
    TptpPrinter *printer;
    const ProblemFile *file;
    const ClauseSet *inputs;
    Indexes assumed, conjectures; /* Places in the file. */
    Map written; /* Premises, by twice their index; introductions, by that plus 1. */
} Writer;

static void write_head(const Writer *writer, const char *name, const char *role,
                       const Formula *formula)
{
    text_printf(writer->text, "fof(%s, %s, ", name, role);
    tptp_print_formula(writer->printer, writer->text, formula);
}

static void write_given(const Writer *writer, uint32_t place)
{
    const InputFormula *given = &writer->file->formulas.at[place];
    write_head(writer, string_format(writer->arena, "f%u", place + 1), given->role_name,
               given->formula);
    text_add(writer->text, ", file(");
    tptp_print_path(writer->text, given->span.source->name);
    if (given->name) {
        text_add(writer->text, ", ");
        tptp_print_label(writer->text, given->name);
    }
    text_add(writer->text, ")).\n");
}

/* Returns its name. */
static const char *write_premise(Writer *writer, uint32_t index)
{
    const Premise *premise = &writer->inputs->problem->premises.at[index];
    const bool is_new = map_add(writer->arena, &writer->written, 2 * (uint64_t)index);
    if (index < writer->assumed.count) {
        if (is_new)
            write_given(writer, writer->assumed.at[index]);
        return string_format(writer->arena, "f%u", writer->assumed.at[index] + 1);
    }
    if (!tstp_denies_conjecture(premise)) {
        if (is_new) {
            write_head(writer, "distinct", "axiom", premise->formula);
            text_add(writer->text, ", introduced(theory, [distinct_objects], [])).\n");
        }
        return "distinct";
    }
    if (is_new) {
        Strings parents = {0};
        vec_each (place, &writer->conjectures) {
            write_given(writer, *place);
            vec_push(writer->arena, &parents, string_format(writer->arena, "f%u", *place + 1));
        }
        write_head(writer, "goal", "negated_conjecture", premise->formula);
        text_printf(writer->text, ", inference(negation, [status(cth)], [%s])).\n",
                    string_join(writer->arena, &parents, ", ", ", "));
    }
    return "goal";
}

static void write_definition_source(const Writer *writer, Symbol symbol)
{
    const bool names = symbol_info(writer->bank, symbol)->kind == KIND_PREDICATE;
    text_printf(writer->text, ", introduced(definition, [new_symbols(%s, [",
                names ? "naming" : "skolem");
    tptp_print_symbol(writer->printer, writer->text, symbol);
    text_add(writer->text, "])], [])).\n");
}

static const char *write_introduction(Writer *writer, uint32_t index)
{
    const char *name = string_format(writer->arena, "i%u", index + 1);
    if (!map_add(writer->arena, &writer->written, 2 * (uint64_t)index + 1))
        return name;
    const Introduction *introduction = &writer->inputs->introductions.at[index];
    write_head(writer, name, "plain",
               introduction_sentence(writer->arena, writer->bank, introduction));
    write_definition_source(writer, introduction->head->symbol);
    return name;
}

/* Writes what the line rests on, unless that is done, and returns the names. */
static Strings write_parents(Writer *writer, const ProofLine *line)
{
    Arena *arena = writer->arena;
    Strings parents = {0};
    vec_each (number, &line->parents)
        vec_push(arena, &parents, string_format(arena, "c%u", *number));
    if (line->step->rule != RULE_INPUT)
        return parents;
    const InputClause *input = &writer->inputs->clauses.at[line->step->input];
    if (!input->defined.atom)
        vec_push(arena, &parents, write_premise(writer, input->premise));
    Indexes used = {0};
    introductions_used(arena, writer->inputs, input, &used);
    vec_each (index, &used)
        vec_push(arena, &parents, write_introduction(writer, *index));
    return parents;
}

/* Splitting needs both directions of the definition, of which the clause shows one. */
static void write_naming(Writer *writer, const Clause *clause, size_t number)
{
    Arena *arena = writer->arena;
    const Term *name = clause->literals[0].atom;
    const Clause *named = clause_new(arena, clause->literals + 1, clause->count - 1);
    write_head(writer, string_format(arena, "c%zu", number), "plain",
               formula_binary(arena, FORMULA_IFF, formula_atom(arena, name),
                              clause_formula(arena, writer->bank, named)));
    write_definition_source(writer, name->symbol);
}

static void write_line(Writer *writer, const ProofLine *line, size_t number)
{
    if (line->step->rule == RULE_NAMING) {
        write_naming(writer, line->clause, number);
        return;
    }
    const Strings parents = write_parents(writer, line);
    const Step *step = line->step;
    const bool input = step->rule == RULE_INPUT;
    const bool from_goal = input && writer->inputs->clauses.at[step->input].from_goal;
    budget_spend(50);
    text_printf(writer->text, "cnf(c%zu, %s, ", number, from_goal ? "negated_conjecture" : "plain");
    tptp_print_clause(writer->printer, writer->text, line->clause);
    text_printf(writer->text, ", inference(%s, [status(thm)], [%s])).\n",
                input ? "clausification" : rule_name(step->rule),
                string_join(writer->arena, &parents, ", ", ", "));
}

void tstp_derivation(Text *text, const ProblemFile *file, const Proof *proof)
{
    Arena *arena = arena_new(text->arena);
    Bank *bank = bank_fork(arena, proof->bank);
    Writer writer = {.text = text,
                     .arena = arena,
                     .bank = bank,
                     .printer = tptp_printer_new(arena, bank, file->format == FORMAT_TPTP),
                     .file = file,
                     .inputs = proof->inputs};
    for (size_t i = 0; i < file->formulas.count; i++) {
        Indexes *places =
            file->formulas.at[i].role == ROLE_CONJECTURE ? &writer.conjectures : &writer.assumed;
        vec_push(arena, places, i);
    }
    const ProofLines laid_out = proof_lines(arena, bank, proof);
    for (size_t i = 0; i < laid_out.lines.count; i++)
        write_line(&writer, &laid_out.lines.at[i], i + 1);
    arena_free(arena);
}
