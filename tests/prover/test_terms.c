/* The orderings and indexes, against their definitions. */
#include "prover/search.h"
#include "support/draw.h"

enum { TERMS = 400 };

static void check_ordering(Order *order, Draw *draw, size_t *related)
{
    Signature *signature = (Signature *)order->signature;
    const Term *terms[3], *values[2];
    draw->variables = 2;
    for (size_t i = 0; i < COUNT(terms); i++)
        terms[i] = signature_import(signature, draw_term(draw, 3));
    draw->variables = 0;
    for (size_t v = 0; v < COUNT(values); v++)
        values[v] = signature_import(signature, draw_term(draw, 2));
    Bank *bank = signature->bank;
    const Term *left = term_substitute(bank, terms[0], values, 2);
    const Term *right = term_substitute(bank, terms[1], values, 2);
    assert_int_not_equal(order_terms(order, left, right), ORDER_UNRELATED);
    for (uint32_t i = 0; i < terms[0]->arity; i++)
        assert_true(order_greater(order, terms[0], terms[0]->args[i]));
    if (!order_greater(order, terms[0], terms[1]))
        return;
    ++*related;
    assert_false(order_greater(order, terms[1], terms[0]));
    assert_true(order_greater(order, left, right));
    assert_true(!order_greater(order, terms[1], terms[2]) ||
                order_greater(order, terms[0], terms[2]));
    assert_true(order_greater(order, term_substitute(bank, terms[2], terms, 1),
                              term_substitute(bank, terms[2], terms + 1, 1)) ||
                !term_contains(terms[2], term_variable(bank, 0)));
}

static void every_ordering_is_a_simplification_ordering_total_on_ground_terms(void **state)
{
    Fixture *fixture = *state;
    Draw draw = {fixture->arena, fixture->bank, 3, .variables = 0};
    for (uint32_t choice = 0; choice < ORDERING_COUNT * PRECEDENCE_COUNT; choice++) {
        const Strategy strategy = {.ordering = choice % ORDERING_COUNT,
                                   .precedence = choice / ORDERING_COUNT};
        Signature signature;
        signature_init(&signature, fixture->arena, fixture->bank, false, SYMBOL_NONE);
        for (int i = 0; i < 60; i++)
            signature_count(&signature,
                            (Literal){signature_import(&signature, draw_term(&draw, 3)), true},
                            i == 0);
        signature_rank(&signature, &strategy);
        Order order = {.signature = &signature, .strategy = &strategy};
        size_t related = 0;
        for (int round = 0; round < 600; round++)
            check_ordering(&order, &draw, &related);
        assert_true(related > 100);
    }
}

static bool note_item(uint32_t item, void *offered)
{
    ((bool *)offered)[item] = true;
    return false;
}

static void the_tree_finds_exactly_the_newer_generalisations(void **state)
{
    Fixture *fixture = *state;
    Draw draw = {fixture->arena, fixture->bank, 4, .variables = 3};
    Matcher matcher = {.arena = fixture->arena};
    DiscriminationTree tree = {.arena = fixture->arena};
    const Term *terms[TERMS];
    for (uint32_t i = 0; i < TERMS; i++)
        tree_insert(&tree, terms[i] = draw_term(&draw, 3), (TreeEntry){.date = i + 1, .item = i});
    for (uint32_t i = 0; i < TERMS; i += 3)
        tree_remove(&tree, terms[i], i);
    for (uint32_t since = 0; since < TERMS; since++) {
        const Term *query = draw_term(&draw, 4);
        bool offered[TERMS] = {0};
        tree_find(&tree, query, &(TreeQuery){since, NULL, note_item, offered});
        for (uint32_t i = 0; i < TERMS; i++) {
            assert_int_equal(offered[i], i % 3 && i >= since && match(&matcher, terms[i], query));
            matcher_undo(&matcher, 0);
        }
    }
}

static bool is_among(const Candidates *found, const Term *term)
{
    vec_each (candidate, found)
        if ((*candidate)->term == term)
            return true;
    return false;
}

static void fingerprints_miss_no_unifiable_term_or_instance(void **state)
{
    Fixture *fixture = *state;
    Draw draw = {fixture->arena, fixture->bank, 5, .variables = 2};
    Unifier unifier = {.arena = fixture->arena};
    Matcher matcher = {.arena = fixture->arena};
    FingerprintIndex index = {.arena = fixture->arena};
    Derived clause = {.state = STATE_ACTIVE};
    Candidates unifiable = {0}, instances = {0};
    const Term *terms[TERMS];
    size_t offered = 0;
    for (uint32_t count = 0; count < TERMS; count++) {
        const Term *query = terms[count] = draw_term(&draw, 5);
        fingerprint_insert(&index, query, (Occurrence){.clause = &clause}, true);
        fingerprint_find(&index, query, RETRIEVE_UNIFIABLE, &unifiable);
        fingerprint_find(&index, query, RETRIEVE_INSTANCES, &instances);
        offered += instances.count;
        for (uint32_t i = 0; i <= count; i++) {
            assert_true(!unify(&unifier, query, 0, terms[i], 2) || is_among(&unifiable, terms[i]));
            assert_true(!match(&matcher, query, terms[i]) || is_among(&instances, terms[i]));
            unifier_undo(&unifier, 0);
            matcher_undo(&matcher, 0);
        }
    }
    assert_true(offered < TERMS * TERMS / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_ordering_is_a_simplification_ordering_total_on_ground_terms),
        TEST(the_tree_finds_exactly_the_newer_generalisations),
        TEST(fingerprints_miss_no_unifiable_term_or_instance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
