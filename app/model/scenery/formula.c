/* Formulas: arithmetic on numbers, colours and named nodes, in a string. */
#include "base/suggest.h"
#include "base/text.h"
#include "model/random.h"
#include "model/scenery/graph.h"
#include "model/scenery/image_file.h"

enum { DEEPEST_BRACKET = 32, MOST_ARGUMENTS = 3 };

struct parser {
    struct graph *graph;
    const config_setting_t *setting;
    struct place place;
    const char *at;
    int depth;
    bool has_failed;
};

static struct value number(const struct parser *parser, double value)
{
    return value_of(KIND_NUMBER, constant(parser->graph, value));
}

/* Only the first fault is told, and the rest of the formula is dropped. */
static struct value fail(struct parser *parser, const char *problem)
{
    if (!parser->has_failed && *parser->at)
        config_fault(parser->graph->library->file, parser->setting, "%s, at '%.30s'", problem, parser->at);
    else if (!parser->has_failed)
        config_fault(parser->graph->library->file, parser->setting, "%s, at the end of the formula", problem);
    parser->has_failed = true;
    parser->at = "";
    return number(parser, 0);
}

static struct value combine(const struct parser *parser, struct value first, enum opcode code, struct value second)
{
    return value_combine(parser->graph, parser->setting, code, first, second);
}

static struct value each(const struct parser *parser, enum opcode code, struct value value)
{
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        value.of[channel] = unary(parser->graph, code, value.of[channel]);
    value.kind = value.kind == KIND_DISTANCE && code != OP_ABS ? KIND_NUMBER : value.kind;
    return value;
}

static struct value call_clamp(struct parser *parser, const struct value *in)
{
    return combine(parser, combine(parser, in[0], OP_MAX, in[1]), OP_MIN, in[2]);
}

static struct value call_mix(struct parser *parser, const struct value *in)
{
    struct value rest = combine(parser, number(parser, 1), OP_SUBTRACT, in[2]);
    return combine(parser, combine(parser, rest, OP_MULTIPLY, in[0]), OP_ADD,
                   combine(parser, in[2], OP_MULTIPLY, in[1]));
}

static struct value call_smoothstep(struct parser *parser, const struct value *in)
{
    struct value width = combine(parser, in[1], OP_SUBTRACT, in[0]);
    return each(parser, OP_EASE, combine(parser, combine(parser, in[2], OP_SUBTRACT, in[0]), OP_DIVIDE, width));
}

static struct value call_cos(struct parser *parser, const struct value *in)
{
    return each(parser, OP_SIN, combine(parser, in[0], OP_ADD, number(parser, M_PI / 2)));
}

static struct value call_rgb(struct parser *parser, const struct value *in)
{
    if (MAX(in[0].kind, MAX(in[1].kind, in[2].kind)) > KIND_DISTANCE)
        return fail(parser, "this function takes plain numbers");
    return (struct value){KIND_COLOR, {in[0].of[0], in[1].of[0], in[2].of[0]}};
}

static struct value call_length(struct parser *parser, const struct value *in)
{
    return value_of(KIND_DISTANCE, length_of(parser->graph, call_rgb(parser, in).of, 3));
}

static struct value call_random(struct parser *parser, const struct value *in)
{
    const struct operation *index = program_at(parser->graph->program, in[0].of[0]);
    if (index->code != OP_CONSTANT || !(index->constant >= 0 && index->constant <= FORM_LARGEST))
        return fail(parser, "random takes a whole number, such as random(1)");
    return number(parser, random_uniform(random_bits(parser->graph->seed, 0), (uint64_t)index->constant));
}

static const struct function {
    const char *name;
    int arguments;
    enum opcode code;
    struct value (*call)(struct parser *parser, const struct value *in); /* where no one operation does it */
} functions[] = {
    {"abs", 1, OP_ABS, NULL},           {"sqrt", 1, OP_SQRT, NULL},
    {"exp", 1, OP_EXP, NULL},           {"sin", 1, OP_SIN, NULL},
    {"min", 2, OP_MIN, NULL},           {"max", 2, OP_MAX, NULL},
    {"cos", 1, .call = call_cos},       {"clamp", 3, .call = call_clamp},
    {"mix", 3, .call = call_mix},       {"smoothstep", 3, .call = call_smoothstep},
    {"rgb", 3, .call = call_rgb},       {"point", 3, .call = call_rgb},
    {"length", 3, .call = call_length}, {"random", 1, .call = call_random},
};

static char peek(struct parser *parser)
{
    while (g_ascii_isspace(*parser->at))
        parser->at++;
    return *parser->at;
}

static bool take(struct parser *parser, char symbol)
{
    bool is_next = peek(parser) == symbol;
    parser->at += is_next;
    return is_next;
}

static struct value parse_color(struct parser *parser)
{
    struct value color = value_of(KIND_COLOR, constant(parser->graph, 0));
    if (strspn(parser->at, "0123456789abcdefABCDEF") != 6)
        return fail(parser, "a colour has six digits, as in #ff8040");
    for (int channel = 0; channel < 3; channel++, parser->at += 2) {
        int byte = 16 * g_ascii_xdigit_value(parser->at[0]) + g_ascii_xdigit_value(parser->at[1]);
        color.of[channel] = constant(parser->graph, srgb_decode(byte / 255.0));
    }
    return color;
}

bool formula_reserves(const char *name)
{
    return (strlen(name) == 1 && strchr("xyzr", g_ascii_tolower(*name))) || g_ascii_strcasecmp(name, "pi") == 0;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST_BRACKET

static struct value parse_sum(struct parser *parser);

static struct value parse_call(struct parser *parser, const struct function *function)
{
    struct value in[MOST_ARGUMENTS] = {0};
    for (int i = 0; i < function->arguments; i++) {
        in[i] = parse_sum(parser);
        if (!take(parser, i + 1 < function->arguments ? ',' : ')')) {
            g_autofree char *problem = g_strdup_printf("%s takes %d value%s and a closing bracket", function->name,
                                                       function->arguments, function->arguments > 1 ? "s" : "");
            return fail(parser, problem);
        }
    }
    if (function->call)
        return function->call(parser, in);
    return function->arguments == 1 ? each(parser, function->code, in[0])
                                    : combine(parser, in[0], function->code, in[1]);
}

static struct value parse_name(struct parser *parser)
{
    const char *start = parser->at;
    while (g_ascii_isalnum(*parser->at) || *parser->at == '_')
        parser->at++;
    g_autofree char *name = g_ascii_strdown(start, parser->at - start);
    if (take(parser, '(')) {
        struct suggestion suggestion = {.typed = name};
        for (const struct function *function = functions; function < functions + G_N_ELEMENTS(functions); function++) {
            if (strcmp(function->name, name) == 0)
                return parse_call(parser, function);
            suggestion_offer(&suggestion, function->name);
        }
        struct error err;
        suggestion_refuse(&suggestion, "function", &err);
        parser->at = start;
        return fail(parser, err.message);
    }
    if (!formula_reserves(name))
        return graph_named(parser->graph, name, parser->setting, parser->place);
    if (*name == 'p')
        return number(parser, M_PI);
    const slot *at = parser->place.at;
    return value_of(KIND_DISTANCE, *name == 'r' ? length_of(parser->graph, at, 3) : at[*name - 'x']);
}

static struct value parse_atom(struct parser *parser)
{
    double value;
    const char *rest;
    if (take(parser, '(')) {
        struct value inner = parse_sum(parser);
        return take(parser, ')') ? inner : fail(parser, "a closing bracket is missing");
    }
    if (take(parser, '#'))
        return parse_color(parser);
    if (g_ascii_isalpha(peek(parser)))
        return parse_name(parser);
    if (!number_parse(parser->at, &value, &rest))
        return fail(parser, "a number or a name is missing");
    parser->at = rest;
    return number(parser, value);
}

/* -a^b is -(a^b), and a^b^c is a^(b^c). */
static struct value parse_power(struct parser *parser)
{
    if (parser->depth == DEEPEST_BRACKET)
        return fail(parser, "too many brackets lie within one another");
    parser->depth++;
    struct value value =
        take(parser, '-') ? combine(parser, number(parser, 0), OP_SUBTRACT, parse_power(parser)) : parse_atom(parser);
    if (take(parser, '^'))
        value = combine(parser, value, OP_POWER, parse_power(parser));
    parser->depth--;
    return value;
}

static struct value parse_product(struct parser *parser)
{
    struct value value = parse_power(parser);
    for (bool times; (times = take(parser, '*')) || take(parser, '/');)
        value = combine(parser, value, times ? OP_MULTIPLY : OP_DIVIDE, parse_power(parser));
    return value;
}

static struct value parse_sum(struct parser *parser)
{
    struct value value = parse_product(parser);
    for (bool plus; (plus = take(parser, '+')) || take(parser, '-');)
        value = combine(parser, value, plus ? OP_ADD : OP_SUBTRACT, parse_product(parser));
    return value;
}

// NOLINTEND(misc-no-recursion)

struct value formula_value(struct graph *graph, const config_setting_t *setting, struct place place)
{
    struct parser parser = {
        .graph = graph, .setting = setting, .place = place, .at = config_setting_get_string(setting)};
    struct value value = parse_sum(&parser);
    if (peek(&parser) == ',')
        return fail(&parser, "use a decimal point, and rgb(r, g, b) for a colour");
    return peek(&parser) ? fail(&parser, "one of + - * / ^ is missing") : value;
}
