/* Interval arithmetic. Rounding keeps order, so the ends are found in the same precision as the values. */
#include "model/scenery/arithmetic.h"
#include "model/scenery/program.h"

static const struct interval ANYTHING = {-INFINITY, INFINITY};

static bool is_zero(struct interval a)
{
    return a.low == 0 && a.high == 0;
}

static struct interval of_corners(float (*function)(float, float), struct interval a, struct interval b)
{
    float corners[] = {function(a.low, b.low), function(a.low, b.high), function(a.high, b.low),
                       function(a.high, b.high)};
    struct interval result = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        if (isnan(corners[i]))
            return ANYTHING;
        result = (struct interval){lesser(corners[i], result.low), greater(corners[i], result.high)};
    }
    return result;
}

static float product(float a, float b)
{
    return a * b;
}

static struct interval magnitude(struct interval a)
{
    return (struct interval){greater(greater(a.low, -a.high), 0), greater(-a.low, a.high)};
}

static struct interval quotient(struct interval a, struct interval b)
{
    if (is_zero(a) || is_zero(b))
        return (struct interval){0, 0};
    return b.low <= 0 && b.high >= 0 ? ANYTHING : of_corners(safe_quotient, a, b);
}

static struct interval power(struct interval base, struct interval exponent)
{
    bool has_pole = base.low <= 0 && base.high > 0 && exponent.low <= 0;
    return has_pole ? (struct interval){0, INFINITY} : of_corners(safe_power, base, exponent);
}

static struct interval bound(const struct program *program, const struct operation *operation,
                             const struct interval inputs[3])
{
    struct interval a = inputs[0], b = inputs[1];
    switch (operation->code) {
    case OP_COORDINATE:
        break;
    case OP_CONSTANT:
        return (struct interval){operation->constant, operation->constant};
    case OP_ABS:
        return magnitude(a);
    case OP_SQUARE:
        return of_corners(product, magnitude(a), magnitude(a));
    case OP_SQRT:
        return (struct interval){safe_root(a.low), safe_root(a.high)};
    case OP_EXP:
        return (struct interval){expf(a.low), expf(a.high)};
    case OP_SIN:
        return a.low == a.high ? (struct interval){sinf(a.low), sinf(a.low)} : (struct interval){-1, 1};
    case OP_EASE:
        return (struct interval){eased(a.low), eased(a.high)};
    case OP_CURVE:
        return curve_bound(program->tables->pdata[operation->table], a);
    case OP_ADD:
        return (struct interval){a.low + b.low, a.high + b.high};
    case OP_SUBTRACT:
        return (struct interval){a.low - b.high, a.high - b.low};
    case OP_MULTIPLY:
        return is_zero(a) || is_zero(b) ? (struct interval){0, 0} : of_corners(product, a, b);
    case OP_DIVIDE:
        return quotient(a, b);
    case OP_MIN:
        return (struct interval){lesser(a.low, b.low), lesser(a.high, b.high)};
    case OP_MAX:
        return (struct interval){greater(a.low, b.low), greater(a.high, b.high)};
    case OP_POWER:
        return power(a, b);
    case OP_NOISE:
        return noise_bound(&operation->noise);
    case OP_TABLE:
        return lookup_bound(program->tables->pdata[operation->table], inputs);
    }
    return ANYTHING;
}

struct interval operation_bound(const struct program *program, const struct operation *operation,
                                const struct interval inputs[3])
{
    struct interval result = bound(program, operation, inputs);
    /* A cubic that has been rounded may be out of order by a bit. */
    return isnan(result.low) || isnan(result.high)
               ? ANYTHING
               : (struct interval){lesser(result.low, result.high), greater(result.low, result.high)};
}
