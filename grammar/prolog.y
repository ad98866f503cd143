/* Prolog's terms, with the standard operators. The scanner has already settled which names are
 * operators and which commas separate arguments. */

%define api.prefix {prolog_yy}
%define api.token.prefix {PROLOG_TOKEN_}
%define api.pure full
%define api.value.type {PrologTerm}
%define parse.error custom
%expect 0
%lex-param {void *scanner}
%parse-param {void *scanner} {PrologParser *parser}

%code requires {
#include "read/prolog/syntax.h"
}

%code {
/* Past this, the scanner or prolog_apply refuses the nesting first. */
#define YYMAXDEPTH (8 * NESTING_LIMIT)
#define YYINITDEPTH 64
#define YYSTACK_USE_ALLOCA 1
#define CHECK(made) if (!(made)) YYERROR

int prolog_yylex(PrologTerm *token, void *scanner);

static void prolog_yyerror(void *scanner, PrologParser *parser, const char *message)
{
    (void)scanner, (void)message;
    prolog_scan_error(parser, NULL, "this clause is nested too deeply");
}
}

%token LEAF FUNCTOR SEPARATOR END

%nonassoc NECK DIRECTIVE
%precedence DECLARATION
%right OR
%right THEN
%right AND
%precedence NOT
%nonassoc RELATION
%left SUM
%left PRODUCT
%right POWER SIGN

%%

clauses:
    %empty
  | clauses term END { prolog_clause(parser, &$2); }
  | clauses error END { yyerrok; parser->arguments.count = 0; }
  ;

term:
    LEAF
  | FUNCTOR '(' arguments ')' { CHECK(prolog_apply(parser, &$$, $1, $3.arity, $4.end)); }
  | '(' term ')' { $$ = $2; }
  | '[' ']' { CHECK(prolog_apply(parser, &$$, $1, 0, $2.end)); }
  | '[' arguments ']' { CHECK(prolog_apply(parser, &$$, $1, $2.arity, $3.end)); }
  | '{' term '}' { CHECK(prolog_operate(parser, &$$, NULL, $1, $2)); $$.end = $3.end; }
  | DIRECTIVE term { CHECK(prolog_operate(parser, &$$, NULL, $1, $2)); }
  | DECLARATION term { CHECK(prolog_operate(parser, &$$, NULL, $1, $2)); }
  | NOT term { CHECK(prolog_operate(parser, &$$, NULL, $1, $2)); }
  | SIGN term { CHECK(prolog_operate(parser, &$$, NULL, $1, $2)); }
  | term NECK term { CHECK(prolog_operate(parser, &$$, &$1, $2, $3)); }
  | term OR term { CHECK(prolog_operate(parser, &$$, &$1, $2, $3)); }
  | term THEN term { CHECK(prolog_operate(parser, &$$, &$1, $2, $3)); }
  | term AND term { CHECK(prolog_operate(parser, &$$, &$1, $2, $3)); }
  | term RELATION term { CHECK(prolog_operate(parser, &$$, &$1, $2, $3)); }
  | term SUM term { CHECK(prolog_operate(parser, &$$, &$1, $2, $3)); }
  | term PRODUCT term { CHECK(prolog_operate(parser, &$$, &$1, $2, $3)); }
  | term POWER term { CHECK(prolog_operate(parser, &$$, &$1, $2, $3)); }
  ;

arguments:
    term { vec_push(parser->arena, &parser->arguments, $1); $$.arity = 1; }
  | arguments SEPARATOR term { vec_push(parser->arena, &parser->arguments, $3); $$.arity++; }
  ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, void *scanner, PrologParser *parser)
{
    (void)scanner;
    yysymbol_kind_t first = YYSYMBOL_YYEMPTY, expected[YYNTOKENS];
    if (yypcontext_expected_tokens(context, expected, YYNTOKENS) > 0)
        first = expected[expected[0] == YYSYMBOL_YYEOF];
    prolog_unexpected(parser, first == YYSYMBOL_LEAF);
    return 0;
}
