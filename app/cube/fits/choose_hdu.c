#include "cube/fits/choose.h"

enum merit { NO_CUBE, COMPANION, UNKNOWN, SCIENCE };
enum { MAX_LISTING_BYTES = 600 };

static enum merit judge(const struct fits_hdu *hdu)
{
    static const char *const science[] = {"SCI", "DATA", "FLUX", "SCIENCE", NULL};
    static const char companions[] = "ERR|STAT|VAR|DQ|QUAL|MASK|WMAP|WEIGHT|WHT|NOISE|RMS|SIGMA|UNCERT|EXP|FLAG|BADPIX";
    struct fits_axes axes;
    struct error ignored;
    if (!fits_choose_axes(hdu, &axes, &ignored))
        return NO_CUBE;
    g_autofree char *name = g_ascii_strup(header_text(hdu->header, "EXTNAME"), -1);
    if (g_regex_match_simple(companions, name, G_REGEX_RAW, 0))
        return COMPANION;
    return hdu->index == 0 || g_strv_contains(science, name) ? SCIENCE : UNKNOWN;
}

static bool is_named(const struct fits_hdu *hdu, const char *wanted)
{
    guint64 number;
    if (g_ascii_string_to_unsigned(wanted, 10, 0, G_MAXUINT64, &number, NULL))
        return number == (guint64)hdu->index;
    const char *name = header_text(hdu->header, "EXTNAME");
    return g_ascii_strcasecmp(!*name && hdu->index == 0 ? "PRIMARY" : name, wanted) == 0;
}

static void list_hdu(GString *listing, const struct fits_hdu *hdu)
{
    if (listing->len > MAX_LISTING_BYTES)
        return;
    const char *name = header_text(hdu->header, "EXTNAME");
    g_string_append_printf(listing, "%sHDU %d%s%s is ", listing->len ? "; " : "", hdu->index, *name ? " " : "", name);
    if (!hdu->is_image || hdu->axis_count == 0) {
        g_string_append(listing, hdu->is_image ? "empty" : "a table");
        return;
    }
    int long_axes = 0;
    for (int axis = 0; axis < hdu->axis_count; axis++)
        long_axes += hdu->length[axis] != 1;
    g_string_append_printf(listing, "a %dD image of ", long_axes);
    for (int axis = 0; axis < hdu->axis_count; axis++)
        g_string_append_printf(listing, "%s%" G_GINT64_FORMAT, axis ? " x " : "", hdu->length[axis]);
}

static void inherit(struct header *header, const struct header *primary)
{
    static const char *const keys[] = {"OBJECT",   "TARGNAME", "BUNIT",   "RESTFRQ",  "RESTFREQ",
                                       "RESTWAV",  "SPECSYS",  "BMAJ",    "BMIN",     "BPA",
                                       "VITMODEL", "ORIGIN",   "CREATOR", "TELESCOP", "INSTRUME"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        header_inherit(header, primary, keys[i]);
}

struct search {
    const char *wanted;
    enum merit best;
    struct header *primary;
    GString *listing;
};

/* May take the HDU's header. */
static void consider(struct search *search, struct fits_hdu *hdu, struct fits_hdu *chosen)
{
    list_hdu(search->listing, hdu);
    if (hdu->index == 0)
        inherit(search->primary, hdu->header);
    enum merit merit = !search->wanted ? judge(hdu) : is_named(hdu, search->wanted) ? SCIENCE : NO_CUBE;
    if (merit <= search->best)
        return;
    search->best = merit;
    fits_hdu_clear(chosen);
    *chosen = *hdu;
    hdu->header = NULL;
    inherit(chosen->header, search->primary);
}

bool fits_choose_hdu(struct fits_file *file, const char *wanted, struct fits_hdu *chosen, struct error *err)
{
    g_autoptr(GString) listing = g_string_new(NULL);
    struct search search = {fits_is_automatic(wanted) ? NULL : wanted, NO_CUBE, header_create(), listing};
    struct fits_hdu hdu = {0};
    bool ok = true;
    while (search.best < SCIENCE && (ok = fits_hdu_next(file, &hdu, err)) && hdu.header)
        consider(&search, &hdu, chosen);
    fits_hdu_clear(&hdu);
    header_destroy(search.primary);
    /* Damage further on does not spoil a cube, but may hide the data of which it holds only the errors. */
    if (search.best > COMPANION || (ok && search.best == COMPANION))
        return true;
    if (!ok)
        return false;
    if (search.wanted)
        return error_set(err, "there is no HDU '%s': %s", wanted, listing->str);
    return error_set(err, "it holds no cube, which needs two sky axes and several channels: %s", listing->str);
}
