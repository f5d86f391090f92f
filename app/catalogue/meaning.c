#include "catalogue/meaning.h"

#include "base/csv.h"

enum { RANK_OF_MAIN_UCD = 1000, RANK_OF_UCD };

/* Names are plain, and the earlier wins. */
static const struct {
    const char *names, *ucd;
} known[MEANING_COUNT] = {
    [MEANS_ID] = {" id sourceid srcid objid objectid idx ", NULL},
    [MEANS_NAME] = {" name sourcename objectname designation source object ", "meta.id"},
    [MEANS_X] = {" x xcen xcentroid xpix xpixel ", NULL},
    [MEANS_Y] = {" y ycen ycentroid ypix ypixel ", NULL},
    [MEANS_Z] = {" channel chan zcen zcentroid zpix zpixel z ", NULL},
    [MEANS_X_MIN] = {" xmin ", NULL},
    [MEANS_X_MAX] = {" xmax ", NULL},
    [MEANS_Y_MIN] = {" ymin ", NULL},
    [MEANS_Y_MAX] = {" ymax ", NULL},
    [MEANS_Z_MIN] = {" zmin ", NULL},
    [MEANS_Z_MAX] = {" zmax ", NULL},
    [MEANS_RA] = {" ra radeg raicrs raj2000 ra2000 alphaj2000 rab1950 ra1950 rightascension ", "pos.eq.ra"},
    [MEANS_DEC] = {" dec de decdeg dedeg deicrs decicrs dej2000 decj2000 de2000 dec2000 deltaj2000 deb1950 decb1950 "
                   "de1950 dec1950 declination ",
                   "pos.eq.dec"},
    [MEANS_GALACTIC_LON] = {" glon galacticlongitude l ", "pos.galactic.lon"},
    [MEANS_GALACTIC_LAT] = {" glat galacticlatitude b ", "pos.galactic.lat"},
    [MEANS_FREQUENCY] = {" freq frequency freqhz freqmhz freqghz ", NULL},
    [MEANS_RADIO] = {" vrad vradio ", "spect.dopplerVeloc.radio"},
    [MEANS_OPTICAL] = {" vopt voptical cz ", "spect.dopplerVeloc.opt"},
    [MEANS_APPARENT] = {" vapp ", NULL},
    [MEANS_VELOCITY] = {" velocity vel velo vsys vcen vlsr vlsrk vhel vhelio vbary velkms vkms ", "spect.dopplerVeloc"},
    [MEANS_WAVELENGTH] = {" wavelength wave lambda ", NULL},
    [MEANS_REDSHIFT] = {" redshift zopt zspec ", "src.redshift"},
};

static int rank_of(enum meaning meaning, const char *plain_name, const char *ucd)
{
    int rank = csv_name_rank(known[meaning].names, plain_name);
    const char *wanted = known[meaning].ucd;
    if (rank >= 0 || !wanted || g_ascii_strncasecmp(ucd, wanted, strlen(wanted)) != 0)
        return rank;
    const char *rest = ucd + strlen(wanted);
    return strcmp(rest, ";meta.main") == 0 ? RANK_OF_MAIN_UCD : !*rest || *rest == ';' ? RANK_OF_UCD : -1;
}

struct search {
    struct meanings meanings;
    int ranks[MEANING_COUNT];
};

static struct search begin(void)
{
    struct search search = {0};
    memset(search.meanings.index, -1, sizeof search.meanings.index);
    return search;
}

static void offer(struct search *search, int index, const char *name, const char *ucd)
{
    g_autofree char *plain_name = csv_plain_name(name);
    for (enum meaning meaning = 0; meaning < MEANING_COUNT; meaning++) {
        int rank = rank_of(meaning, plain_name, ucd);
        if (rank >= 0 && (search->meanings.index[meaning] < 0 || rank < search->ranks[meaning])) {
            search->meanings.index[meaning] = index;
            search->ranks[meaning] = rank;
        }
    }
}

/* Beside sky positions alone, a column that is just z holds redshifts. */
static void settle_z(struct meanings *meanings, const struct table *table)
{
    int *index = meanings->index;
    if (index[MEANS_Z] < 0 || meanings_have_pair(meanings, MEANS_X))
        return;
    const struct column *column = table_column(table, index[MEANS_Z]);
    if (g_ascii_strcasecmp(column->name, "z") != 0 || *column->unit)
        return;
    index[MEANS_REDSHIFT] = index[MEANS_REDSHIFT] < 0 ? index[MEANS_Z] : index[MEANS_REDSHIFT];
    index[MEANS_Z] = -1;
}

struct meanings meanings_of_table(const struct table *table)
{
    struct search search = begin();
    for (int i = 0; i < table_column_count(table); i++)
        if (!*table_column(table, i)->array_size)
            offer(&search, i, table_column(table, i)->name, table_column(table, i)->ucd);
    settle_z(&search.meanings, table);
    return search.meanings;
}

struct meanings meanings_of_headings(const GPtrArray *headings)
{
    struct search search = begin();
    for (guint i = 0; i < headings->len; i++)
        offer(&search, (int)i, headings->pdata[i], "");
    return search.meanings;
}

bool meanings_have_position(const struct meanings *meanings)
{
    return meanings_have_pair(meanings, MEANS_RA) || meanings_have_pair(meanings, MEANS_GALACTIC_LON) ||
           meanings_have_pair(meanings, MEANS_X);
}

bool table_has_position(const struct table *table)
{
    struct meanings meanings = meanings_of_table(table);
    return meanings_have_position(&meanings);
}

bool meanings_refuse(struct error *err)
{
    return error_set(err, "no columns give a position: name them ra and dec, l and b, or x and y");
}
