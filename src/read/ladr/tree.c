/* From a run of items to a tree, by the precedences of the operators. */
#include "read/ladr/operators.h"

typedef struct {
    LadrParser *parser;
    Item *next;
    Span run;
    uint32_t depth; /* Of the calls. */
} Cursor;

/* A node with the precedence of its outermost operator, or 0. */
typedef struct {
    const Node *node;
    unsigned precedence;
} Operand;

/* The next item. Of a run of signs that is the longest declared symbol, or else one sign. */
static Item *peek(Cursor *cursor)
{
    Item *item = cursor->next;
    if (!item || item->kind != ITEM_SIGNS)
        return item;
    const LadrDialect *dialect = cursor->parser->dialect;
    const Name text = ladr_text(item->span);
    size_t size = MIN(text.size, dialect->longest_sign);
    for (; size > 1 && !map_find(&dialect->operators, hash_bytes(text.at, size)); size--)
        budget_spend(1 + size / 8);
    if (size < text.size) {
        item->next = arena_copy(cursor->parser->scratch, item, sizeof *item);
        item->span.end = item->next->span.start = item->span.start + size;
    }
    return item;
}

static Item *take(Cursor *cursor)
{
    Item *item = peek(cursor);
    budget_spend(5);
    cursor->next = item->next;
    return item;
}

/* Quotes make a symbol ordinary. */
static Operator operator_at(const Cursor *cursor, const Item *item)
{
    return item && item->kind < ITEM_QUOTED ? ladr_operator(cursor->parser, ladr_text(item->span))
                                            : (Operator){.bits = 0};
}

static Node *node_of(const Cursor *cursor, const Item *item)
{
    Node *node = NEW(cursor->parser->scratch, Node);
    *node = (Node){.name = ladr_unquoted(item),
                   .quoted = item->kind == ITEM_QUOTED,
                   .meaning = operator_at(cursor, item).meaning,
                   .depth = 1,
                   .span = item->span};
    return node;
}

static bool add_argument(const Cursor *cursor, Node *node, const Node *argument)
{
    if (!argument)
        return false;
    vec_push(cursor->parser->scratch, &node->args, argument);
    node->depth = MAX(node->depth, argument->depth + 1);
    node->span.start = MIN(node->span.start, argument->span.start);
    node->span.end = MAX(node->span.end, argument->span.end);
    return node->depth <= NESTING_LIMIT || ladr_refuse_depth(cursor->parser, node->span);
}

static Operand read_operators(Cursor *cursor, unsigned most);

static const Node *read_run(LadrParser *parser, Item *run, uint32_t depth)
{
    Cursor cursor = {parser, run->inside, run->span, depth};
    const Node *node = read_operators(&cursor, TOP_PRECEDENCE).node;
    if (!node || !cursor.next)
        return node;
    const Node *last = node;
    while (last->args.count && last->span.end == vec_last(&last->args)->span.end &&
           !(last->meaning >= MEANS_ALL && last->meaning <= MEANS_EXISTS &&
             vec_last(&last->args)->args.count == 0))
        last = vec_last(&last->args);
    ladr_refuse_symbol(parser, peek(&cursor)->span, last);
    return NULL;
}

static const Node *with_arguments(const Cursor *cursor, Node *node, const Item *brackets)
{
    for (Item *run = brackets->inside; run; run = run->next)
        if (!add_argument(cursor, node, read_run(cursor->parser, run, cursor->depth)))
            return NULL;
    node->span.end = brackets->span.end;
    return node;
}

static const Node *read_bracketed(const Cursor *cursor, const Item *item)
{
    if (item->kind != ITEM_GROUP) {
        Node *list = node_of(cursor, item);
        list->meaning = item->kind == ITEM_LIST ? MEANS_LIST : MEANS_OPEN_LIST;
        return with_arguments(cursor, list, item);
    }
    if (!item->inside->next)
        return read_run(cursor->parser, item->inside, cursor->depth);
    diagnose(cursor->parser->reader->errors, item->span,
             "join formulas with &, and give each variable its own quantifier: all x all y",
             "only the arguments of a symbol have commas between them");
    return NULL;
}

/* Whether a prefix operator has an operand, and not arguments as in -(a, b). */
static bool operand_follows(Cursor *cursor)
{
    const Item *item = peek(cursor);
    return item && (item->kind != ITEM_GROUP || !item->inside->next);
}

/* Prover9 wants brackets around an operand of higher precedence, as in -(all x P(x)). Without
 * them, a prefix can mean only one thing, and is read so. */
static Operand read_operand(Cursor *cursor)
{
    if (!peek(cursor)) {
        diagnose(cursor->parser->reader->errors, cursor->run, "complete it, or remove the operator",
                 "the last operator here has no operand");
        return (Operand){0};
    }
    const Item *item = take(cursor);
    if (item->kind > ITEM_QUOTED)
        return (Operand){read_bracketed(cursor, item), 0};
    const Operator sign = operator_at(cursor, item);
    Node *node = node_of(cursor, item);
    const bool quantifies = (sign.meaning == MEANS_ALL || sign.meaning == MEANS_EXISTS) &&
                            cursor->next && cursor->next->kind == ITEM_WORD && cursor->next->next;
    if (quantifies)
        add_argument(cursor, node, node_of(cursor, take(cursor)));
    if (quantifies ||
        (sign.unary_precedence && sign.unary_fixity <= PREFIX_PAREN && operand_follows(cursor))) {
        const unsigned precedence = quantifies ? QUANTIFIER_PRECEDENCE : sign.unary_precedence;
        const Operand body = read_operators(cursor, precedence);
        return (Operand){add_argument(cursor, node, body.node) ? node : NULL,
                         MAX(precedence, body.precedence)};
    }
    if (sign.meaning == MEANS_ALL || sign.meaning == MEANS_EXISTS)
        node->meaning = MEANS_NOTHING;
    if (cursor->next && cursor->next->kind == ITEM_GROUP)
        return (Operand){with_arguments(cursor, node, take(cursor)), 0};
    return (Operand){node, 0};
}

static Operand refuse_grouping(const Cursor *cursor, const Item *sign, const Node *left)
{
    Arena *scratch = cursor->parser->scratch;
    const char *first = string_copy(scratch, left->name.at, left->name.size);
    const char *second = span_text(scratch, sign->span);
    diagnose(cursor->parser->reader->errors, sign->span,
             string_format(scratch, "add brackets: (a %s b) %s c, or a %s (b %s c)", first, second,
                           first, second),
             "nothing says whether `%s` or `%s` applies first", first, second);
    return (Operand){0};
}

/* A symbol that is both is infix if something that is not just an operator follows. */
static bool is_infix(const Cursor *cursor, const Item *item, Operator sign)
{
    if (!sign.binary_precedence || !sign.unary_precedence || sign.unary_fixity < POSTFIX)
        return sign.binary_precedence != 0;
    Cursor ahead = *cursor;
    ahead.next = item->next;
    const Item *after = peek(&ahead);
    const Operator next = operator_at(cursor, after);
    return after && (after->kind != ITEM_SIGNS || !next.binary_precedence ||
                     (next.unary_precedence && next.unary_fixity <= PREFIX_PAREN));
}

static bool chains(Operator sign)
{
    return sign.binary_fixity == INFIX_RIGHT &&
           (sign.meaning == MEANS_AND || sign.meaning == MEANS_OR);
}

static Operand read_infix(Cursor *cursor, Operator sign, const Node *left)
{
    Node *node = node_of(cursor, take(cursor));
    const unsigned most =
        sign.binary_precedence - (sign.binary_fixity != INFIX_RIGHT || chains(sign));
    bool sound = add_argument(cursor, node, left) &&
                 add_argument(cursor, node, read_operators(cursor, most).node);
    while (sound && chains(sign) && operator_at(cursor, peek(cursor)).bits == sign.bits) {
        take(cursor);
        sound = add_argument(cursor, node, read_operators(cursor, most).node);
    }
    return (Operand){sound ? node : NULL, sign.binary_precedence};
}

/* Reads an operand, and then the operators up to the precedence `most`. */
static Operand read_operators(Cursor *cursor, unsigned most)
{
    if (++cursor->depth > NESTING_LIMIT) {
        ladr_refuse_depth(cursor->parser, cursor->next ? cursor->next->span : cursor->run);
        return (Operand){0};
    }
    Operand left = read_operand(cursor);
    for (const Item *item; left.node && (item = peek(cursor));) {
        const Operator sign = operator_at(cursor, item);
        const bool infix = is_infix(cursor, item, sign);
        const unsigned precedence = infix                          ? sign.binary_precedence
                                    : sign.unary_fixity >= POSTFIX ? sign.unary_precedence
                                                                   : 0;
        if (precedence == 0 || precedence > most)
            break;
        const bool repeats =
            infix ? sign.binary_fixity == INFIX_LEFT : sign.unary_fixity == POSTFIX;
        if (left.precedence > precedence - !repeats)
            return refuse_grouping(cursor, item, left.node);
        if (infix) {
            left = read_infix(cursor, sign, left.node);
        } else {
            Node *node = node_of(cursor, take(cursor));
            left = (Operand){add_argument(cursor, node, left.node) ? node : NULL, precedence};
        }
    }
    cursor->depth--;
    return left;
}

const Node *ladr_tree(LadrParser *parser, Item *run)
{
    return read_run(parser, run, 0);
}
