#include "eval/object/kleene.h"

#include "eval/object/cases.h"
#include "logic/formula.h"

#include <string.h>

/* A block's intermediate sets should stay in the nearest caches. */
enum { BLOCK_BYTES = 1 << 17, LEAST_BLOCK_WORDS = 32, MOST_BLOCK_WORDS = 256 };

/* Past these, a condition's cases cost more than solving for the members that need them. */
enum { MOST_CASES = 64, MOST_GATES_IN_CASES = 4000 };

/* From so many gates and values on, it pays to look which values a block has at all. */
enum { MANY_GATES = 500, MANY_VALUES = 200 };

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
static Indexes find_dependent(Arena *scratch, const Coverage *coverage, const Cone *cone, Wire root,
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
    Indexes dependent = {0};
    for (size_t i = 1; i < cone->count; i++) {
        const uint32_t test = cone->at[i].right;
        if (!gate_is_input(cone->at[i]) || bounds[i].sure == bounds[i].maybe)
            continue;
        keys.count = 0;
        coverage_keys(scratch, coverage, test, &keys);
        if (polarities[i] == POLARITY_BOTH || !is_free(coverage_probe(coverage, test)) ||
            shares_a_key(&sharing, &keys))
            vec_push(scratch, &dependent, i);
    }
    return dependent;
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
    const Cone cone = circuit_cone(scratch, &coverage->individuals->abstraction->circuit, &root, 1);
    Circuit program = {.arena = scratch};
    Bounds *own = NEW_ARRAY(scratch, Bounds, cone.count),
           *bounds = NEW_ARRAY(scratch, Bounds, cone.count);
    for (size_t i = 1; i < cone.count; i++)
        if (gate_is_input(cone.at[i]))
            own[i] = bounds_of_test(&program, coverage_probe(coverage, cone.at[i].right),
                                    cone.at[i].right);
    const Indexes dependent = find_dependent(scratch, coverage, &cone, root, own);
    const Cases cases = cases_find(scratch, coverage, cone, &dependent,
                                   MIN(MOST_CASES, MOST_GATES_IN_CASES / cone.count));
    Wire any_unknown = WIRE_FALSE;
    vec_each (gate, &dependent)
        if (!cases.digits[*gate].ways)
            any_unknown = circuit_or(&program, any_unknown, unknown_in(&program, own[*gate]));
    Bounds some = {WIRE_FALSE, WIRE_FALSE};
    for (uint32_t number = 0; number < cases.count; number++) {
        const Bounds one = bounds_in_case(&program, cone, root, &cases, number,
                                          memcpy(bounds, own, cone.count * sizeof *own));
        some.sure = circuit_or(&program, some.sure, one.sure);
        some.maybe = circuit_or(&program, some.maybe, one.maybe);
    }
    outputs[OUT_OPEN] = circuit_and(&program, any_unknown, unknown_in(&program, some));
    outputs[OUT_POSSIBLE] = circuit_and(&program, some.maybe, wire_not(outputs[OUT_OPEN]));
    return circuit_cone(scratch, &program, outputs, OUT_COUNT);
}

/* For each code of a column, the last block that had it, by one more than its first word. */
typedef struct {
    const Column *column;
    uint32_t *last;
} LastBlocks;

typedef struct {
    const Probe *probe; /* NULL for a gate that reads other gates. */
    bool maybe, needed;
    uint32_t code;
    const uint32_t *last; /* Its column's last blocks, if it asks for just `code` of many. */
} Load;

typedef struct {
    const Coverage *coverage;
    const Kernels *kernels;
    Cone program;
    Load *loads;     /* By gate. */
    Operand *values; /* For each gate, in the block in hand. */
    Word *space;     /* `block` words for each gate, and as many to spare. The first are ones. */
    size_t block;
    VEC(LastBlocks) last_blocks;
} Interpreter;

static Operand value_of(const Interpreter *interpreter, Wire wire)
{
    const Operand value = interpreter->values[wire_gate(wire)];
    return wire_is_negated(wire) ? complement(value) : value;
}

static Word *spare_of(const Interpreter *interpreter)
{
    return interpreter->space + interpreter->program.count * interpreter->block;
}

/* Takes room from `*room` only if neither side is all or nothing. */
static Operand run_gate(const Interpreter *interpreter, Gate gate, size_t words, Word **room)
{
    const Operand left = value_of(interpreter, gate.left),
                  right = value_of(interpreter, gate.right);
    if (left.words == interpreter->space)
        return left.flip ? left : right;
    if (right.words == interpreter->space)
        return right.flip ? right : left;
    *room += interpreter->block;
    interpreter->kernels->meet(*room, left, right, words);
    return operand(*room);
}

static bool is_empty(const Load *load, uint32_t block)
{
    return load->last && load->last[load->code] != block &&
           (load->last[CELL_UNKNOWN] != block || (!load->maybe && !load->probe->sure));
}

static void run_block(const Interpreter *interpreter, size_t first, size_t words)
{
    const size_t start = first * WORD_BITS,
                 count = MIN(words * WORD_BITS, interpreter->coverage->size - start);
    vec_each (seen, &interpreter->last_blocks)
        for (size_t i = start; i < start + count; i++)
            seen->last[column_cell(seen->column, i)] = first + 1;
    Word *room = interpreter->space;
    for (size_t i = 1; i < interpreter->program.count; i++) {
        const Load *load = &interpreter->loads[i];
        const Probe *probe = load->probe;
        if (!load->needed)
            continue;
        if (!probe) {
            interpreter->values[i] =
                run_gate(interpreter, interpreter->program.at[i], words, &room);
        } else if (is_empty(load, first + 1)) {
            interpreter->values[i] = value_of(interpreter, WIRE_FALSE);
        } else if (probe->sure) {
            interpreter->values[i] = operand((load->maybe ? probe->maybe : probe->sure) + first);
        } else {
            room += interpreter->block;
            kleene_load(probe, load->maybe, start, count, room, spare_of(interpreter));
            interpreter->values[i] = operand(room);
        }
    }
    budget_spend(interpreter->program.count * (1 + words / 32));
}

/* `known` maps columns to their last blocks. */
static const uint32_t *last_blocks_for(Arena *scratch, Interpreter *interpreter, Map *known,
                                       const Probe *probe)
{
    const size_t values = probe->column ? probe->column->attribute.values.count : 0;
    if (interpreter->program.count < MANY_GATES || values < MANY_VALUES ||
        probe->codes.low != probe->codes.high)
        return NULL;
    uint32_t *last = map_pointer(known, (uintptr_t)probe->column);
    if (!last) {
        last = NEW_ARRAY(scratch, uint32_t, values + 1);
        *map_at(scratch, known, (uintptr_t)probe->column) = (uintptr_t)last;
        vec_push(scratch, &interpreter->last_blocks, (LastBlocks){probe->column, last});
    }
    return last;
}

/* A number is tested as x ≤ c ∧ ¬(x < c). Gives that as one probe, or NULL for any other gate. */
static const Probe *as_one_value(Arena *scratch, const Interpreter *interpreter, Gate gate)
{
    const Gate *gates = interpreter->program.at;
    const Wire upper = wire_is_negated(gate.left) ? gate.right : gate.left,
               lower = wire_is_negated(gate.left) ? gate.left : gate.right;
    if (interpreter->program.count < MANY_GATES || wire_is_negated(upper) ||
        !wire_is_negated(lower) || !gate_is_input(gates[wire_gate(upper)]) ||
        !gate_is_input(gates[wire_gate(lower)]))
        return NULL;
    const Probe *within = coverage_probe(interpreter->coverage, gates[wire_gate(upper)].right / 2),
                *below = coverage_probe(interpreter->coverage, gates[wire_gate(lower)].right / 2);
    if (!within->column || within->column != below->column || within->column->unknown > 0 ||
        within->codes.low != 1 || below->codes.low != 1 ||
        within->codes.high != below->codes.high + UINT64_C(1))
        return NULL;
    const Probe one = {within->column, .codes = {within->codes.high, within->codes.high}};
    return arena_copy(scratch, &one, sizeof one);
}

static void find_loads(Arena *scratch, Interpreter *interpreter, const Wire outputs[OUT_COUNT])
{
    Load *loads = interpreter->loads;
    Map known = {0};
    for (size_t i = 0; i < OUT_COUNT; i++)
        loads[wire_gate(outputs[i])].needed = true;
    for (size_t i = interpreter->program.count; i-- > 1;) {
        const Gate gate = interpreter->program.at[i];
        if (!loads[i].needed)
            continue;
        const Probe *probe = gate_is_input(gate)
                                 ? coverage_probe(interpreter->coverage, gate.right / 2)
                                 : as_one_value(scratch, interpreter, gate);
        if (probe)
            loads[i] = (Load){probe, gate_is_input(gate) && gate.right % 2, true, probe->codes.low,
                              last_blocks_for(scratch, interpreter, &known, probe)};
        else
            loads[wire_gate(gate.left)].needed = loads[wire_gate(gate.right)].needed = true;
    }
}

static Interpreter interpreter_new(Arena *scratch, const Coverage *coverage, Cone program,
                                   const Wire outputs[OUT_COUNT])
{
    const size_t fitting = BLOCK_BYTES / sizeof(Word) / program.count / 8 * 8;
    const size_t block =
        MIN(MIN(MAX(fitting, LEAST_BLOCK_WORDS), MOST_BLOCK_WORDS), coverage->words);
    Interpreter interpreter = {coverage,
                               kernels_best(),
                               program,
                               NEW_ARRAY(scratch, Load, program.count),
                               NEW_ARRAY(scratch, Operand, program.count),
                               arena_alloc(scratch, (program.count + 1) * block * sizeof(Word)),
                               .block = block};
    interpreter.values[0] = operand(memset(interpreter.space, 0xff, block * sizeof(Word)));
    find_loads(scratch, &interpreter, outputs);
    return interpreter;
}

const Word *kleene_evaluate(Arena *scratch, const Coverage *coverage, Wire condition,
                            const Word *members, Word *possible)
{
    Wire outputs[OUT_COUNT];
    const Cone program = compile(scratch, coverage, condition, outputs);
    const Interpreter interpreter = interpreter_new(scratch, coverage, program, outputs);
    Word *open = outputs[OUT_OPEN] == WIRE_FALSE ? NULL : bitset_new(scratch, coverage->size);
    Word *found = spare_of(&interpreter);
    for (size_t first = 0, words; first < coverage->words; first += words) {
        words = MIN(interpreter.block, coverage->words - first);
        if (bitset_next(members + first, words * WORD_BITS, 0) == words * WORD_BITS)
            continue;
        run_block(&interpreter, first, words);
        const Operand asked = operand(members + first);
        interpreter.kernels->meet(found, asked, value_of(&interpreter, outputs[OUT_POSSIBLE]),
                                  words);
        bitset_or(possible + first, possible + first, found, words);
        if (open)
            interpreter.kernels->meet(open + first, asked,
                                      value_of(&interpreter, outputs[OUT_OPEN]), words);
    }
    return open && bitset_next(open, coverage->size, 0) < coverage->size ? open : NULL;
}
