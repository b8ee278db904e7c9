// The syntax tree. The parser builds it, and the checker completes it in place: names are resolved, every expression
// gets a type, conversions become explicit, operators become operations, and constants are folded.
#pragma once

#include "core/basic/basic.h"
#include "core/basic/bytecode.h"
#include "core/basic/compiler/token.h"

typedef struct Expression Expression;
typedef struct Function Function;
typedef struct Statement Statement;
typedef struct Type Type;
typedef struct Variable Variable;
typedef ARRAY(Expression *) Expressions;
typedef ARRAY(Statement *) Block;
typedef ARRAY(Variable *) Variables;

// A position in the code, to which jumps may be emitted before it is known.
typedef struct {
    int32_t position;
    bool is_placed;
    IntArray waiting_jumps;
} Target;

typedef struct {
    struct Name *name;
    SourcePlace place;
    Function *owner;
    int32_t data_index; // how many Data items come before it
    Target target;
} Label;

// There is one of these for each name, whatever its letter case, and it holds what the name means in each namespace.
typedef struct Name {
    const char *text; // as first written
    int32_t length;
    TokenKind token; // TOKEN_NAME unless it is a keyword

    Variable *global; // or a Const, or a Dim array; for the name "type\field", the field
    Variable *local;  // counts only if it belongs to the function being checked
    Variable *main_local;
    Function *function;
    Type *type;
    Label *label; // counts only as `local` does
    Label *main_label;
    const BasicCommand *command;
    const BasicConstant *constant;
    const char *unsupported_command;

    SourcePlace first_dim; // nowhere until the parser has passed one
    bool is_assigned;      // so it is the program's variable and not a built-in constant
} Name;

typedef enum {
    TYPE_NONE = VALUE_NONE,
    TYPE_INT = VALUE_INT,
    TYPE_FLOAT = VALUE_FLOAT,
    TYPE_STRING = VALUE_STRING,
    TYPE_NULL,
    TYPE_OBJECT,
    TYPE_ARRAY, // one with square brackets
} TypeKind;

struct Type {
    TypeKind kind;
    Name *name;
    SourcePlace place; // of its declaration, or else its first mention
    bool is_declared;
    int32_t index;
    Variables fields;
    const Type *element;
    int32_t length;
};

extern const Type type_none, type_int, type_float, type_string, type_null;

static inline bool type_is_number(const Type *type) {
    return type->kind == TYPE_INT || type->kind == TYPE_FLOAT;
}

static inline bool type_is_object(const Type *type) {
    return type->kind == TYPE_OBJECT || type->kind == TYPE_NULL;
}

typedef enum {
    VARIABLE_IMPLICIT, // a local that was made by mentioning it
    VARIABLE_LOCAL,
    VARIABLE_PARAMETER,
    VARIABLE_GLOBAL,
    VARIABLE_CONST,
    VARIABLE_DIM,
    VARIABLE_FIELD,
} VariableKind;

struct Variable {
    VariableKind kind;
    Name *name;
    SourcePlace place;
    const Type *type;        // for a Dim array, its elements'
    Expression *upper_bound; // in square brackets, or NULL
    Expression *value;       // its initialiser or default, or NULL
    Function *owner;
    int32_t rank;
    bool is_set, is_read, is_read_before_set;
    int32_t slot;       // for a field, its offset
    int32_t shape_slot; // a Dim array's pairs of operands for FLATTEN_INDEX
};

typedef enum {
    EXPRESSION_CONSTANT,
    EXPRESSION_VARIABLE,
    EXPRESSION_FIELD,       // left\name
    EXPRESSION_ELEMENT,     // left[right]
    EXPRESSION_DIM_ELEMENT, // name(arguments)
    EXPRESSION_CALL,        // of `function`, once checked
    EXPRESSION_COMMAND,     // only after checking
    EXPRESSION_OPERATOR,    // only before checking: `token` with left, right and tag as it needs them
    EXPRESSION_OPERATION,   // only after checking: `opcode` with left, right and tag as it needs them
} ExpressionKind;

struct Expression {
    ExpressionKind kind;
    TokenKind token;
    Opcode opcode;
    int32_t height;
    SourcePlace place;
    const Type *type, *tag;
    Name *name;
    Expression *left, *right;
    Expressions arguments;
    union {
        Number number;
        StringView string;
        Variable *variable;
        const Function *function;
        const BasicCommand *command;
    };
    bool calls_function; // so it may change globals
    bool is_harmless;    // it can neither fail nor change anything, so leaving it out cannot be noticed
    bool is_boolean;     // it is 0 or 1
};

// An If or ElseIf with its one condition, or a Case with its values.
typedef struct {
    Expressions tests;
    Block body;
} Branch;

typedef enum {
    STATEMENT_ASSIGN,   // target = value
    STATEMENT_EVALUATE, // value: a call, Delete or Insert
    STATEMENT_DECLARE,  // variable; checking turns one with an initialiser into an assignment
    STATEMENT_DIM,      // target
    STATEMENT_READ,     // target; checking turns it into an assignment
    STATEMENT_IF,       // branches, or else body
    STATEMENT_SELECT,   // value, branches, or else body
    STATEMENT_WHILE,    // body, until
    STATEMENT_REPEAT,   // body, until if it has one
    STATEMENT_FOR,      // target = value, limit, step, body; checking gives `advance` and `until`
    STATEMENT_FOR_EACH, // target = value, body; the same
    STATEMENT_EXIT,
    STATEMENT_RETURN, // value, if it has one
    STATEMENT_LABEL,  // this and the rest: label, found by name
    STATEMENT_GOTO,
    STATEMENT_GOSUB,
    STATEMENT_RESTORE,
} StatementKind;

struct Statement {
    StatementKind kind;
    SourcePlace place;
    Expression *target, *value, *limit, *step;
    Expression *advance; // the target's next value
    Expression *until;
    ARRAY(Branch) branches;
    Block body;
    Variable *variable;
    Name *name;
    Label *label;
};

struct Function {
    Name *name; // NULL for the main program
    SourcePlace place;
    const Type *result;
    Variables parameters, locals;
    int32_t required_count;
    ARRAY(Label *) labels;
    Block body;
    int32_t index;
};
