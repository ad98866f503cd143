#include "eval/object/kleene.h"

#include "eval/object/cases.h"
#include "logic/formula.h"

#include <string.h>

/* A block's intermediate sets should stay in the nearest caches. */
enum { BLOCK_BYTES = 1 << 17, LEAST_BLOCK_WORDS = 32, MOST_BLOCK_WORDS = 256 };

/* Past these, a condition's cases cost more than solving for the members that need them. */
enum { MOST_CASES = 64, MOST_GATES_IN_CASES = 4000 };

/* Where a condition is surely true and where it may be, as wires of a program. A program's inputs
 * are sets: twice a test's number, plus one for its "maybe" set. */
typedef struct {
    Wire sure, maybe;
} Bounds;

void kleene_load(const Probe *probe, bool maybe, size_t first, size_t count, Word *out, Word *spare)
{
    const Column *column = probe->column;
    const void *cells = (const char *)column->cells + first * column->width;
    bitset_select(out, cells, column->width, count, probe->codes);
    if (maybe) {
        bitset_select(spare, cells, column->width, count, (Range){CELL_UNKNOWN, CELL_UNKNOWN});
        bitset_or(out, out, spare, bitset_words(count));
    }
}

static Bounds bounds_of_test(Circuit *program, const Probe *probe, uint32_t test)
{
    if (!probe->column && !probe->sure)
        return (Bounds){WIRE_FALSE, WIRE_TRUE};
    const bool known = probe->sure ? probe->sure == probe->maybe : probe->column->unknown == 0;
    const Wire sure = circuit_input(program, 2 * test);
    return (Bounds){sure, known ? sure : circuit_input(program, 2 * test + 1)};
}

static Bounds bounds_of_wire(const Bounds *gates, Wire wire)
{
    const Bounds bounds = gates[wire_gate(wire)];
    return wire_is_negated(wire) ? (Bounds){wire_not(bounds.maybe), wire_not(bounds.sure)} : bounds;
}

static Wire unknown_in(Circuit *program, Bounds bounds)
{
    return circuit_and(program, bounds.maybe, wire_not(bounds.sure));
}

static void pass_polarity(uint8_t *polarities, Wire wire, Polarity polarity)
{
    const bool turned = wire_is_negated(wire) && polarity != POLARITY_BOTH;
    polarities[wire_gate(wire)] |= turned ? polarity ^ POLARITY_BOTH : polarity;
}

/* Whether each member between the test's sets can go either way, if no other test is asked. */
static bool is_free(const Probe *probe)
{
    return probe->derived || (!probe->joint && probe->cluster == CLUSTER_NONE);
}

static bool shares_a_key(const Map *sharing, const Keys *keys)
{
    vec_each (key, keys)
        if (*map_find(sharing, *key) > 1)
            return true;
    return false;
}

/* If each unknown test occurs with one sign and is independent of the others, all can go the
 * favourable way at once, and "maybe" is exact. This gives the gates of the other tests. */
static Indexes find_tangled(Arena *scratch, const Coverage *coverage, const Cone *cone, Wire root,
                            const Bounds *bounds)
{
    uint8_t *polarities = NEW_ARRAY(scratch, uint8_t, cone->count);
    Map sharing = {0};
    Keys keys = {0};
    pass_polarity(polarities, root, POLARITY_POSITIVE);
    for (size_t i = cone->count; i-- > 1;) {
        const Gate gate = cone->at[i];
        if (!gate_is_input(gate)) {
            pass_polarity(polarities, gate.left, polarities[i]);
            pass_polarity(polarities, gate.right, polarities[i]);
        } else if (bounds[i].sure != bounds[i].maybe) {
            coverage_keys(scratch, coverage, gate.right, &keys);
        }
    }
    vec_each (key, &keys)
        ++*map_at(scratch, &sharing, *key);
    Indexes tangled = {0};
    for (size_t i = 1; i < cone->count; i++) {
        const uint32_t test = cone->at[i].right;
        if (!gate_is_input(cone->at[i]) || bounds[i].sure == bounds[i].maybe)
            continue;
        keys.count = 0;
        coverage_keys(scratch, coverage, test, &keys);
        if (polarities[i] == POLARITY_BOTH || !is_free(coverage_probe(coverage, test)) ||
            shares_a_key(&sharing, &keys))
            vec_push(scratch, &tangled, i);
    }
    return tangled;
}

enum { OUT_POSSIBLE, OUT_OPEN, OUT_COUNT };

/* `bounds` has the tests' own, and receives those of the other gates. */
static Bounds bounds_in_case(Circuit *program, Cone cone, Wire root, const Cases *cases,
                             uint32_t number, Bounds *bounds)
{
    for (size_t i = 1; i < cone.count; i++) {
        const Gate gate = cone.at[i];
        if (!gate_is_input(gate)) {
            const Bounds a = bounds_of_wire(bounds, gate.left),
                         b = bounds_of_wire(bounds, gate.right);
            bounds[i].sure = circuit_and(program, a.sure, b.sure);
            bounds[i].maybe = circuit_and(program, a.maybe, b.maybe);
        } else if (cases->digits[i].ways) {
            const Wire set =
                digit_passes(cases->digits[i], number) ? bounds[i].maybe : bounds[i].sure;
            bounds[i] = (Bounds){set, set};
        }
    }
    return bounds_of_wire(bounds, root);
}

static Cone compile(Arena *scratch, const Coverage *coverage, Wire root, Wire outputs[OUT_COUNT])
{
    const Cone cone = circuit_cone(scratch, &coverage->population->lexicon->circuit, &root, 1);
    Circuit program = {.arena = scratch};
    Bounds *own = NEW_ARRAY(scratch, Bounds, cone.count),
           *bounds = NEW_ARRAY(scratch, Bounds, cone.count);
    for (size_t i = 1; i < cone.count; i++)
        if (gate_is_input(cone.at[i]))
            own[i] = bounds_of_test(&program, coverage_probe(coverage, cone.at[i].right),
                                    cone.at[i].right);
    const Indexes tangled = find_tangled(scratch, coverage, &cone, root, own);
    const Cases cases = cases_find(scratch, coverage, cone, &tangled,
                                   MIN(MOST_CASES, MOST_GATES_IN_CASES / cone.count));
    Wire entangled = WIRE_FALSE;
    vec_each (gate, &tangled)
        if (!cases.digits[*gate].ways)
            entangled = circuit_or(&program, entangled, unknown_in(&program, own[*gate]));
    Bounds some = {WIRE_FALSE, WIRE_FALSE};
    for (uint32_t number = 0; number < cases.count; number++) {
        const Bounds one = bounds_in_case(&program, cone, root, &cases, number,
                                          memcpy(bounds, own, cone.count * sizeof *own));
        some.sure = circuit_or(&program, some.sure, one.sure);
        some.maybe = circuit_or(&program, some.maybe, one.maybe);
    }
    outputs[OUT_OPEN] = circuit_and(&program, entangled, unknown_in(&program, some));
    outputs[OUT_POSSIBLE] = circuit_and(&program, some.maybe, wire_not(outputs[OUT_OPEN]));
    return circuit_cone(scratch, &program, outputs, OUT_COUNT);
}

typedef struct {
    const Coverage *coverage;
    const Kernels *kernels;
    Cone program;
    const Probe **probes; /* For each input. */
    const Word **values;  /* For each gate, in the block in hand. */
    Word *space;          /* `block` words for each gate, and as many to spare. */
    size_t block;
} Machine;

static Operand value_of(const Machine *machine, Wire wire)
{
    return (Operand){machine->values[wire_gate(wire)], -(Word)wire_is_negated(wire)};
}

static Word *spare_of(const Machine *machine)
{
    return machine->space + machine->program.count * machine->block;
}

static void run_block(const Machine *machine, size_t first, size_t words)
{
    for (size_t i = 1; i < machine->program.count; i++) {
        const Gate gate = machine->program.at[i];
        const Probe *probe = machine->probes[i];
        Word *out = machine->space + i * machine->block;
        machine->values[i] = out;
        if (!probe)
            machine->kernels->meet(out, value_of(machine, gate.left), value_of(machine, gate.right),
                                   words);
        else if (probe->sure)
            machine->values[i] = (gate.right % 2 ? probe->maybe : probe->sure) + first;
        else
            kleene_load(probe, gate.right % 2, first * WORD_BITS,
                        MIN(words * WORD_BITS, machine->coverage->size - first * WORD_BITS), out,
                        spare_of(machine));
    }
    budget_spend(machine->program.count * (1 + words / 32));
}

static Machine machine_new(Arena *scratch, const Coverage *coverage, Cone program)
{
    const size_t fitting = BLOCK_BYTES / sizeof(Word) / program.count / 8 * 8;
    const size_t block =
        MIN(MIN(MAX(fitting, LEAST_BLOCK_WORDS), MOST_BLOCK_WORDS), coverage->words);
    const Machine machine = {coverage,
                             kernels_best(),
                             program,
                             NEW_ARRAY(scratch, const Probe *, program.count),
                             NEW_ARRAY(scratch, const Word *, program.count),
                             arena_alloc(scratch, (program.count + 1) * block * sizeof(Word)),
                             block};
    machine.values[0] = memset(machine.space, 0xff, block * sizeof(Word));
    for (size_t i = 1; i < program.count; i++)
        if (gate_is_input(program.at[i]))
            machine.probes[i] = coverage_probe(coverage, program.at[i].right / 2);
    return machine;
}

const Word *kleene_evaluate(Arena *scratch, const Coverage *coverage, Wire condition,
                            const Word *members, Word *possible)
{
    Wire outputs[OUT_COUNT];
    const Machine machine =
        machine_new(scratch, coverage, compile(scratch, coverage, condition, outputs));
    Word *open = outputs[OUT_OPEN] == WIRE_FALSE ? NULL : bitset_new(scratch, coverage->size);
    Word *found = spare_of(&machine);
    for (size_t first = 0, words; first < coverage->words; first += words) {
        words = MIN(machine.block, coverage->words - first);
        if (bitset_next(members + first, words * WORD_BITS, 0) == words * WORD_BITS)
            continue;
        run_block(&machine, first, words);
        const Operand asked = operand(members + first);
        machine.kernels->meet(found, asked, value_of(&machine, outputs[OUT_POSSIBLE]), words);
        bitset_or(possible + first, possible + first, found, words);
        if (open)
            machine.kernels->meet(open + first, asked, value_of(&machine, outputs[OUT_OPEN]),
                                  words);
    }
    return open && bitset_next(open, coverage->size, 0) < coverage->size ? open : NULL;
}
